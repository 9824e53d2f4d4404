"""Which colour each person wears, without saying what the colours are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicetray.campaign.state import State


@dataclass(frozen=True)
class Tint:
    """Which colour someone wears: one of the roster's own, or else one of the strangers'."""

    own: bool
    number: int
    foe: bool = False


def tints(state: State, people: Sequence[int]) -> list[Tint]:
    """Each one's colour. Those who have left the round still count, so that none changes in it."""
    in_round = [entrant.who for entrant in state.countdown.entrants] if state.countdown else []
    everyone = {who: state.characters[who] for who in (*in_round, *people)}
    strangers = [who for who, one in everyone.items() if one.foe or not one.listed]
    return [
        Tint(False, strangers.index(who), not everyone[who].is_player)
        if who in strangers
        else Tint(True, everyone[who].colour)
        for who in people
    ]


def side_tints(state: State, sides: Mapping[str, int]) -> dict[str, Tint]:
    return dict(zip(sides, tints(state, list(sides.values())), strict=True))
