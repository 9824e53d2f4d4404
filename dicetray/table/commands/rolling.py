"""Commands that throw dice. The roll, and all that it changes, is one result."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.mechanics import Check, Choice, Roll, RuleError
from dicetray.table.log.check_json import pack_setup, to_json
from dicetray.table.log.entry import Entry
from dicetray.table.modes import mode_of, setup_of
from dicetray.table.state import LastRoll, Setup, State
from dicetray.table.table import Command, InTray, Result, Table

COPIED_HAND_OVER = "This window is not being saved, so it cannot take this roll."


def who_rolls(state: State, setup: Setup) -> tuple[int | None, dict[str, int]]:
    """Whose roll this set-up would be, and who would be on each side."""
    roller = (state.hand_over.who if state.hand_over else None) or setup.roller(state)
    return roller, setup.sides() or ({"a": roller} if roller else {})


def logged(
    table: Table,
    state: State,
    roll: Roll,
    sides: dict[str, int],
    roller: int | None = None,
    hidden: bool = False,
    setup: Setup | None = None,
) -> Result:
    """A new roll, in the log and in the tray."""
    before, proof, title = table.state, roll.check.proof(roll.answers), roll.check.title()
    if setup:
        proof, title = setup.worded(proof, before), " · ".join((title, *setup.notes(before)))
    entry = Entry(
        id=table.store.ids.stop,
        time=table.clock().isoformat(timespec="seconds"),
        who=state.characters[roller].name if roller else "",
        stakes=state.hand_over.stakes if state.hand_over else "",
        seeded=table.seed is not None,
        hidden=hidden,
        what=title,
        roller=roller,
        people=to_json(sides),
    ).holding(roll, table.forecast(roll.check), proof)
    if not hidden:
        state = replace(
            state, winnings=state.winnings.after_showing(entry.id, sides, entry.outcome)
        )
    mode = mode_of(state).rolls_in or state.mode
    last = LastRoll(entry.id, mode, pack_setup(setup_of(before)), before.countdown)
    return _thrown(replace(state, mode=mode, last=last), entry, roll, 0)


def rolled(table: Table, setup: Setup, hidden: bool = False) -> Result:
    """A new roll of a set-up, with what it changes at the table."""
    state = table.state
    roller, sides = who_rolls(state, setup)
    roll = setup.check(state).roll(table.source)
    state = setup.after_roll(state, roll, table.store.ids.stop)
    return logged(table, state, roll, sides, roller, hidden, setup)


def _thrown(state: State, entry: Entry, roll: Roll, first: int) -> Result:
    others = tuple(number for number in state.waiting if number != entry.id)
    waiting = (entry.id, *others) if isinstance(roll.step, Choice) else others
    hand_over = replace(state.hand_over, roll=entry.id) if state.hand_over else None
    state = replace(state, waiting=waiting, hand_over=hand_over)
    return Result(state, InTray(entry.id), entry, first)


@dataclass(frozen=True)
class RollSetUp(Command):
    """Roll what is set up."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    def run(self, table: Table) -> Result:
        state, hand_over = table.state, table.state.hand_over
        if table.hand_over_is_copy():
            raise RuleError(COPIED_HAND_OVER)
        if hand_over and (hand_over.roll or hand_over.backed_out):
            raise RuleError("There is one roll to a hand-over.")
        if table.waiting():
            raise RuleError("The door is waiting for a choice.")
        return rolled(table, setup_of(state), state.secret and mode_of(state).secret)


@dataclass(frozen=True)
class RollAside(Command):
    """Roll something that needs no set-up."""

    throws: ClassVar[bool] = True

    check: Check
    hidden: bool = False

    def run(self, table: Table) -> Result:
        return logged(table, table.state, self.check.roll(table.source), {}, hidden=self.hidden)


@dataclass(frozen=True)
class Choose(Command):
    """Answer the waiting choice, and play on."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    key: str

    def run(self, table: Table) -> Result:
        entry = table.waiting()
        if table.hand_over_is_copy():
            raise RuleError(COPIED_HAND_OVER)
        if not (entry and entry.roll) or (table.state.hand_over and entry != table.shown()):
            raise RuleError("No choice is waiting.")
        roll = entry.roll.choose(self.key, table.source)
        played = replace(entry, seeded=entry.seeded or table.seed is not None)
        proof, (first, *_) = roll.check.proof(roll.answers), entry.shown.proof.rows
        named_row = replace(
            proof.rows[0], label=first.label, detail=first.detail
        )  # as it was worded
        played = played.holding(
            roll, table.forecast(roll.check), replace(proof, rows=(named_row, *proof.rows[1:]))
        )
        return _thrown(table.state, played, roll, len(entry.roll.answers))
