"""Commands about rolls that have been made."""

from dataclasses import dataclass, replace

from dicetray.table.table import Command, InTray, Result, Table


@dataclass(frozen=True)
class Pick(Command):
    """Lay a roll from the log in the tray, or put it away if it was picked already."""

    number: int

    def run(self, table: Table) -> Result:
        again = table.tray.picked and table.tray.roll == self.number
        return Result(table.state, InTray() if again else InTray(self.number, picked=True))


@dataclass(frozen=True)
class Peek(Command):
    """Start or stop looking at the hidden roll in the tray."""

    looking: bool

    def run(self, table: Table) -> Result:
        return Result(table.state, replace(table.tray, peeking=self.looking))


@dataclass(frozen=True)
class Reveal(Command):
    """Show the hidden roll in the tray to everyone, for good."""

    def run(self, table: Table) -> Result:
        state, entry = table.state, table.shown()
        if not (entry and entry.hidden):
            return Result(state)
        winnings = state.winnings.after_showing(entry.id, entry.sides, entry.outcome)
        return Result(replace(state, winnings=winnings), entry=replace(entry, hidden=False))


@dataclass(frozen=True)
class Strike(Command):
    """Strike a roll through, or lift the stroke. Its successes and its open choice go with it."""

    number: int

    def run(self, table: Table) -> Result:
        state, entry = table.state, table.entry(self.number)
        if not entry:
            return Result(state)
        entry = replace(entry, struck=not entry.struck)
        waiting = tuple(number for number in state.waiting if number != entry.id)
        if entry.outcome is None and not entry.struck:
            waiting = (entry.id, *waiting)
        winnings = state.winnings.after_striking(entry.id, entry.struck)
        return Result(replace(state, winnings=winnings, waiting=waiting), entry=entry)
