"""Which colour each person wears, without saying what the colours are."""

from collections.abc import Mapping

from msgspec import Struct

from dicetray.campaign.characters import Character
from dicetray.campaign.state import State


class Tint(Struct, frozen=True):
    """Someone's colour: a player's own, or else one of those for foes and stand-ins."""

    own: bool
    number: int
    foe: bool = False


def tint_of(character: Character) -> Tint:
    """The one colour that someone has everywhere."""
    known = character.listed or character.removed
    number = character.colour if known else 0 if character.is_stand_in else character.id
    return Tint(known and character.is_player, number, not character.is_player)


def side_tints(state: State, sides: Mapping[str, int]) -> dict[str, Tint]:
    """Each side's tint. Where foes roll, "a" is for their wins and "b" for their failures."""
    tints = {side: tint_of(state.characters[who]) for side, who in sides.items()}
    rollers = [tint for side, tint in tints.items() if side == "a" or side.isdigit()]
    if rollers and all(tint.foe for tint in rollers):
        return {"a": rollers[0], "b": tints.get("b1", Tint(False, 0)), **tints}
    return tints
