"""Commands that keep random tables, and roll on them."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, InTray, Result
from dicetray.campaign.commands.rolling import logged
from dicetray.campaign.commands.setting_up import in_mode
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.modes.table import TABLE, TableSetup
from dicetray.campaign.state import KeptTable, State
from dicetray.mechanics import RuleError
from dicetray.mechanics.tables import RandomTable, read_table
from dicetray.mechanics.tables.table import joined
from dicetray.mechanics.words import clipped, named, tidy

MAX_TABLES = 200
ENCOUNTER = "Encounter"  # the stakes of a roll for what comes


@dataclass(frozen=True)
class KeepTable(Deletion):
    """Read a table and keep it, in place of the one being edited or any of the same name."""

    name: str
    text: str
    column: int | None = None
    editing: str = ""

    def said(self, state: State) -> str:
        old = state.table(self.editing) or state.table(self._kept(state).name)
        return f"Replaced the table {named(old.name)}." if old else ""

    def apply(self, state: State) -> State:
        new, expedition = self._kept(state), state.expedition
        gone = state.table(new.name), state.table(self.editing)
        others = tuple(one for one in state.tables if one not in gone)
        if len(others) >= MAX_TABLES:
            raise RuleError(f"At most {MAX_TABLES} tables can be kept.")
        for dungeon in expedition.dungeons:
            if self.editing and dungeon.table == self.editing:
                expedition = expedition.with_dungeon(replace(dungeon, table=new.name))
        tables = tuple(sorted((*others, new), key=lambda one: one.name.casefold()))
        setup = state.setup(TableSetup)
        state = replace(state, tables=tables, expedition=expedition)
        return (
            state.with_setup(replace(setup, name=new.name)) if setup.name == self.editing else state
        )

    def _kept(self, state: State) -> KeptTable:
        table = read_table(self.text, self.column)
        name = tidy(self.name) or usual_name(table, state)
        return KeptTable(name, self.text, table)


def usual_name(table: RandomTable, state: State) -> str:
    """Its title or heading, with a number if another table has that name."""
    heading = table.headings[(table.column or 1) - 1] if table.headings else ""
    stem = joined((table.title, heading)) if table.column else table.title or heading
    stem = clipped(stem, 60) or "Table"
    names = (f"{stem} {n}" if n > 1 else stem for n in range(1, MAX_TABLES + 2))
    return next(name for name in names if not state.table(name))


@dataclass(frozen=True)
class ForgetTable(Deletion):
    """Delete a table."""

    name: str

    def said(self, state: State) -> str:
        return f"Forgot the table {named(self.name)}."

    def apply(self, state: State) -> State:
        return replace(state, tables=tuple(one for one in state.tables if one.name != self.name))


@dataclass(frozen=True)
class ShowTable(Command):
    """Go to a table's own mode, to read its odds or add a modifier."""

    name: str

    def run(self, campaign: Campaign) -> Result:
        state, said = in_mode(campaign.state.with_setup(TableSetup(self.name)), TABLE.key)
        return Result(state, InTray(), said=said)


@dataclass(frozen=True)
class RollTable(Command):
    """Roll on a table, without leaving the mode. While Secret is on, it is hidden too."""

    name: str
    hidden: bool = False
    encounter: bool = False  # whether it says what comes; then the table becomes the dungeon's

    def run(self, campaign: Campaign) -> Result:
        state, expedition = campaign.state, campaign.state.expedition
        roll = TableSetup(self.name).check(state).roll(campaign.source)
        if self.encounter and expedition.place:
            here = replace(expedition.dungeon(expedition.place), table=self.name)
            state = replace(state, expedition=expedition.with_dungeon(here))
        stakes = ENCOUNTER if self.encounter else ""
        return logged(campaign, state, roll, {}, hidden=self.hidden or state.secret, stakes=stakes)
