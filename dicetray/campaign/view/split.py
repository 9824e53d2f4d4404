"""Someone's successes, as a choice of what to spend them on."""

from msgspec import Struct

from dicetray.campaign.state import State
from dicetray.campaign.winnings import Use
from dicetray.mechanics.words import short_name


class Share(Struct, frozen=True):
    """One thing that successes can buy, and how many are spent on it."""

    label: str
    use: Use
    ally: int | None
    spent: int


class Split(Struct, frozen=True):
    """How one winner's successes are split so far."""

    who: int
    name: str
    unspent: int
    shares: tuple[Share, ...]


def split_of(state: State, who: int) -> Split | None:
    """Their successes and what those can buy; None if they have none."""
    characters, lots = state.characters, state.winnings.to_split(state.standing, who)
    if not lots:
        return None
    winner = characters[who]
    side = characters.present_ids() if winner.is_player else state.scene.ids()
    friends = [characters[one] for one in side]
    uses: list[tuple[str, Use, int | None]] = [("A fact", "fact", None), ("+1 DP", "dp", None)]
    uses += [(f"{short_name(one.name)} +1", "dp", one.id) for one in friends if one.id != who]

    def spent(use: Use, ally: int | None) -> int:
        return sum(lot.successes for lot in lots if lot.ally == ally and (ally or lot.use == use))

    shares = tuple(Share(label, use, ally, spent(use, ally)) for label, use, ally in uses)
    return Split(who, winner.name, spent("unspent", None), shares)
