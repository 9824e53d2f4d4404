"""What a roll changes at the table. The change is stored with the roll, as one transaction."""

from dataclasses import replace

from dicetray.mechanics import Choice, Contest, Initiative
from dicetray.mechanics.countdown import Countdown, Entrant
from dicetray.mechanics.initiative import Latecomer
from dicetray.mechanics.steps import values
from dicetray.table.entry import Entry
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
                replace(won, spent_in=entry.id) if won.name in names else won
                for won in state.winnings
                if won.spent_in is None
            )
            state = replace(state, winnings=kept, setup=replace(state.setup, carry=(False, False)))
            return after_showing(state, entry)
        case Initiative(parties, draw=draw) as check:
            numbers = zip(parties, check.numbers(roll.answers), strict=True)
            entrants = tuple(Entrant(party.name, own) for party, own in numbers)
            return replace(state, countdown=Countdown(draw, entrants))
        case Latecomer(party) if state.countdown:
            others = tuple(other for other in state.setup.parties if other.name != party.name)
            return replace(
                state,
                countdown=state.countdown.join(party.name, values(roll.answers[0])),
                setup=replace(state.setup, parties=(*others, party)),
            )
    return state


def after_showing(state: State, entry: Entry) -> State:
    """A contest's winner has its successes in hand, once everyone may know of them."""
    check, successes = entry.roll.check, entry.roll.outcome
    if entry.hidden or entry.struck or not isinstance(check, Contest) or not successes:
        return state
    name = check.names[int(successes) < 0]
    if any(won.name == name and won.won_in > entry.id for won in state.winnings):
        return state
    others = tuple(won for won in state.winnings if won.name != name or won.spent_in)
    return replace(state, winnings=(*others, Winnings(name, abs(int(successes)), entry.id)))


def after_striking(state: State, entry: Entry) -> State:
    winnings = tuple(
        replace(won, spent_in=None) if won.spent_in == entry.id else won
        for won in state.winnings
        if won.won_in != entry.id
    )
    waiting = None if state.waiting == entry.id else state.waiting
    return replace(state, winnings=winnings, waiting=waiting)
