"""Commands that pay and spend."""

from dataclasses import dataclass, replace

from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import named
from dicetray.table.commands.undo import Deletion
from dicetray.table.ledger import MAX_ROOMS, MAX_SPEND, Bounty, Ledger, Line
from dicetray.table.state import State
from dicetray.table.table import Command, Edit, Result, Table


@dataclass(frozen=True)
class SetBounty(Edit):
    """Say how many rooms are unpaid, and what each earns."""

    rooms: int
    rate: int

    def apply(self, state: State) -> State:
        expedition = state.expedition.mapping(self.rooms - state.bounty.rooms)
        return replace(state, bounty=Bounty(self.rooms, self.rate), expedition=expedition)


def _entered(table: Table, line: Line) -> State:
    lines = (*table.state.ledger.lines, replace(line, time=table.clock().replace(microsecond=0)))
    return replace(table.state, ledger=Ledger(lines))


def _shared(table: Table, rooms: int = 0, rate: int = 0, treasure: int = 0) -> State:
    if not (people := table.state.characters.here()):
        raise RuleError("Nobody is here to be paid: mark who is here under Players.")
    each = table.state.ledger.share(rooms * rate + treasure, len(people))
    return _entered(table, Line(people, each, rooms, rate, treasure))


@dataclass(frozen=True)
class PayForMap(Command):
    """Share the bounty among those who are here."""

    def run(self, table: Table) -> Result:
        bounty = table.state.bounty
        if not bounty.rooms:
            raise RuleError("No rooms have been mapped since the last payout.")
        state = _shared(table, bounty.rooms, bounty.rate)
        return Result(replace(state, bounty=replace(bounty, rooms=0)))


@dataclass(frozen=True)
class ShareTreasure(Command):
    """Share what was brought home among those who are here."""

    amount: int

    def run(self, table: Table) -> Result:
        require_range("The amount", self.amount, 1, MAX_SPEND)
        state = _shared(table, treasure=self.amount)
        return Result(state, said=f"{state.ledger.lines[-1].words(state.characters)}.")


@dataclass(frozen=True)
class Spend(Command):
    """Turn someone's cash into XP."""

    who: int
    amount: int

    def run(self, table: Table) -> Result:
        require_range("The amount", self.amount, 1, MAX_SPEND)
        if self.amount > (cash := table.state.ledger.cash(self.who)):
            name = named(table.state.characters[self.who].name)
            raise RuleError(f"{name} has {cash:,} sp, and cannot spend {self.amount:,}.")
        return Result(_entered(table, Line((self.who,), -self.amount)))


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
