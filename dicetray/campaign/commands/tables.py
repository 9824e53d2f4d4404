"""Commands that keep random tables."""

from dataclasses import replace

from dicetray.campaign.campaign import Edit
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.request import NO_GAME, TABLE, Request
from dicetray.campaign.state import KeptTable, State
from dicetray.mechanics import RuleError
from dicetray.mechanics.tables import RandomTable, read_table
from dicetray.mechanics.tables.table import join_cells
from dicetray.mechanics.words import clip, short_name, tidy

MAX_TABLES = 200


class KeepTable(Deletion):
    """Read a table and keep it, in place of the one that is being edited and of no other."""

    name: str
    text: str
    column: int | None = None
    editing: str = ""

    def describe_loss(self, state: State) -> str:
        old = state.table(self.editing)
        return f"Changed the table {short_name(old.name)}." if old else ""

    def apply(self, state: State) -> State:
        table, old = read_table(self.text, self.column), state.table(self.editing)
        name = tidy(self.name) or (old.name if old else usual_name(table, state))
        if (other := state.table(name)) and other is not old:
            raise RuleError(
                f"There is already a table called {short_name(other.name)}: use another name."
            )
        others = tuple(one for one in state.tables if one is not old)
        if len(others) >= MAX_TABLES:
            raise RuleError(f"At most {MAX_TABLES} tables can be kept.")
        new = KeptTable(name, self.text, table, open=bool(old and old.open))
        tables = tuple(sorted((*others, new), key=lambda one: one.name.casefold()))
        state = replace(state, tables=tables)
        return _with_table_renamed(state, old.name, name) if old else state


def _with_table_renamed(state: State, old: str, new: str) -> State:
    """The state with all that named a table following it to its new name."""

    def follow(request: Request) -> Request:
        named_it = (request.game, request.roll, request.text("table")) == (NO_GAME, TABLE, old)
        return request.with_choices({"table": new}) if named_it else request

    dungeons = (
        replace(one, table=new) if one.table == old else one for one in state.expedition.dungeons
    )
    return replace(
        state,
        expedition=replace(state.expedition, dungeons=tuple(dungeons)),
        request=follow(state.request),
        public_request=follow(state.public_request),
        habits=replace(state.habits, last=tuple(map(follow, state.habits.last))),
        kept=tuple(replace(one, request=follow(one.request)) for one in state.kept),
    )


def usual_name(table: RandomTable, state: State) -> str:
    """A table's title or heading, with a number if another table has that name."""
    heading = table.headings[(table.column or 1) - 1] if table.headings else ""
    stem = join_cells((table.title, heading)) if table.column else table.title or heading
    stem = clip(stem, 60) or "Table"
    names = (f"{stem} {n}" if n > 1 else stem for n in range(1, MAX_TABLES + 2))
    return next(name for name in names if not state.table(name))


class ForgetTable(Deletion):
    """Delete a table."""

    name: str

    def describe_loss(self, state: State) -> str:
        return f"Forgot the table {short_name(self.name)}."

    def apply(self, state: State) -> State:
        return replace(state, tables=tuple(one for one in state.tables if one.name != self.name))


class OpenTableToPlayers(Edit):
    """Let the players see all of a table's rows, or only each row that is rolled."""

    name: str
    open: bool

    def apply(self, state: State) -> State:
        tables = (
            replace(one, open=self.open) if one.name == self.name else one for one in state.tables
        )
        return replace(state, tables=tuple(tables))
