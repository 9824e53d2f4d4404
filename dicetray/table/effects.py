"""What a roll changes at the table. The change is stored with the roll, as one transaction."""

from dataclasses import replace

from dicetray.mechanics import Choice, Contest, Initiative
from dicetray.mechanics.initiative.countdown import Countdown, Entrant
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.steps import values
from dicetray.table.log.entry import Entry
from dicetray.table.state import State, Winnings


def after_roll(state: State, entry: Entry) -> State:
    roll = entry.roll
    if isinstance(roll.step, Choice):
        state = replace(state, waiting=entry.id)
    elif state.waiting == entry.id:
        state = replace(state, waiting=None)
    if state.hand_over:
        state = replace(state, hand_over=replace(state.hand_over, roll=entry.id))
    match roll.check:
        case Contest(names=names):
            kept = tuple(
                replace(won, spent_in=entry.id, refunded=False) if won.name in names else won
                for won in state.winnings
                if won.in_hand or won.name not in names
            )
            state = replace(state, winnings=kept, setup=replace(state.setup, carry=(False, False)))
            return after_showing(state, entry)
        case Initiative(parties, draw=draw) as check:
            numbers = zip(parties, check.numbers(roll.answers), strict=True)
            entrants = tuple(Entrant(party.name, own) for party, own in numbers)
            new, old = Countdown(draw, entrants), state.countdown
            return replace(state, countdown=old.followed_by(new) if old else new)
        case Latecomer(party) if state.countdown:
            return replace(
                state,
                countdown=state.countdown.join(party.name, values(roll.answers[0])),
                setup=replace(state.setup, parties=state.setup.parties_with(party)),
            )
    return state


def after_showing(state: State, entry: Entry) -> State:
    """A contest's winner has its successes in hand, once everyone may know of them."""
    check, successes = entry.roll.check, entry.roll.outcome
    if entry.hidden or not isinstance(check, Contest) or not successes:
        return state
    name = check.names[int(successes) < 0]
    if any(won.name == name and won.in_hand and won.won_in > entry.id for won in state.winnings):
        return state
    new = Winnings(name, abs(int(successes)), entry.id, void=entry.struck)
    others = (won for won in state.winnings if not _replaces(new, won))
    return replace(state, winnings=(*others, new))


def _replaces(new: Winnings, old: Winnings) -> bool:
    """Wins do not pile up. Those that the new win's own roll spent stay, in case it is struck."""
    return old.name == new.name and not new.void and old.spent_in != new.won_in


def after_striking(state: State, entry: Entry) -> State:
    """Lifting the stroke undoes what the stroke did, unless play has moved on."""
    winnings = tuple(
        replace(
            won,
            void=entry.struck if won.won_in == entry.id else won.void,
            refunded=entry.struck if won.spent_in == entry.id else won.refunded,
        )
        for won in state.winnings
    )
    waiting = state.waiting
    if waiting in (None, entry.id) and isinstance(entry.roll.step, Choice):
        waiting = None if entry.struck else entry.id
    return replace(state, winnings=winnings, waiting=waiting)
