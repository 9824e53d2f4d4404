"""The actions that are still to come in a round, as each audience may know them."""

from collections.abc import Callable

from msgspec import Struct

from dicetray.campaign.fight import Entrant
from dicetray.campaign.rounds import Count, count_of
from dicetray.campaign.state import State
from dicetray.campaign.view.colours import Tint, tint_of


class Turn(Struct, frozen=True):
    """An action that is still to come."""

    number: int | None  # None if it is hidden
    name: str
    tint: Tint
    is_up: bool = False


def gms_turns(state: State, with_secrets: bool) -> tuple[Turn, ...] | None:
    """The GM's count, or None outside a fight. Without secrets, a secret draw is not listed."""
    if not (count := count_of(state)):
        return None
    secret = frozenset[int]() if with_secrets else state.standing.secret
    return _turns(state, count, lambda one: count.round.roll in secret or one.roll in secret)


def players_turns(state: State) -> tuple[Turn, ...] | None:
    """The count of the last open round, or None if there is none. Veiled foes are not listed."""
    count = count_of(state, with_secrets=False)
    return _turns(state, count, lambda one: state.is_veiled(one.who)) if count else None


def _turns(state: State, count: Count, is_hidden: Callable[[Entrant], bool]) -> tuple[Turn, ...]:
    """A hidden entrant's action is told only once it is up, and never its number."""
    turns = []
    for action in count.left:
        entrant = count.round.entrants[action.entrant]
        is_up = action == count.round.acting
        if is_up or not is_hidden(entrant):
            character = state.characters[entrant.who]
            number = None if is_hidden(entrant) else count.round.count(action)
            turns.append(Turn(number, character.name, tint_of(character), is_up))
    return tuple(turns)
