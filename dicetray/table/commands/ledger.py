"""Commands that pay and spend."""

from dataclasses import dataclass, replace

from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import named
from dicetray.table.commands.undo import Deletion
from dicetray.table.ledger import MAX_ROOMS, MAX_SPEND, Bounty, Ledger, Line
from dicetray.table.state import State
from dicetray.table.table import Edit


@dataclass(frozen=True)
class SetBounty(Edit):
    """Say how many rooms are unpaid, and what each earns."""

    rooms: int
    rate: int

    def apply(self, state: State) -> State:
        return replace(state, bounty=Bounty(self.rooms, self.rate))


@dataclass(frozen=True)
class PayForMap(Edit):
    """Share the bounty among those who are here."""

    def apply(self, state: State) -> State:
        bounty, people = state.bounty, state.characters.here()
        if not bounty.rooms:
            raise RuleError("No rooms have been mapped since the last payout.")
        if not people:
            raise RuleError("Nobody is here to be paid: mark who is here under Players.")
        line = Line(people, state.ledger.share(bounty, len(people)), bounty.rooms, bounty.rate)
        ledger = Ledger((*state.ledger.lines, line))
        return replace(state, bounty=replace(bounty, rooms=0), ledger=ledger)


@dataclass(frozen=True)
class Spend(Edit):
    """Turn someone's cash into XP."""

    who: int
    amount: int

    def apply(self, state: State) -> State:
        require_range("The amount", self.amount, 1, MAX_SPEND)
        if self.amount > (cash := state.ledger.cash(self.who)):
            name = named(state.characters[self.who].name)
            raise RuleError(f"{name} has {cash:,} sp, and cannot spend {self.amount:,}.")
        return replace(state, ledger=Ledger((*state.ledger.lines, Line((self.who,), -self.amount))))


@dataclass(frozen=True)
class CancelLine(Deletion):
    """Take a line out of the ledger. A payout's rooms wait to be paid for again."""

    place: int

    def said(self, state: State) -> str:
        return f"Took back: {state.ledger.lines[self.place].words(state.characters)}."

    def apply(self, state: State) -> State:
        lines = list(state.ledger.lines)
        line = lines.pop(self.place)
        ledger, rooms = Ledger(tuple(lines)), state.bounty.rooms + line.rooms
        if rooms > MAX_ROOMS:
            raise RuleError(f"That would leave over {MAX_ROOMS} rooms unpaid: pay for some first.")
        for who in line.people:
            if ledger.cash(who) < 0:
                name = named(state.characters[who].name)
                raise RuleError(f"{name} has spent some of that: take back the spending first.")
        if ledger.remainder < 0:
            raise RuleError("A later payout used its remainder: take that one back first.")
        return replace(state, bounty=replace(state.bounty, rooms=rooms), ledger=ledger)
