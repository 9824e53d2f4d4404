"""Table mode: one of the random tables, with its bars. It is reached from their list."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import KeptTable, Setup, State
from dicetray.mechanics import Check, RuleError
from dicetray.mechanics.tables import TableRoll


@dataclass(frozen=True)
class TableSetup(Setup):
    """Which table is rolled on, and what is added to the roll."""

    key: ClassVar[str] = "table"

    name: str = ""
    modifier: int = 0

    def check(self, state: State) -> TableRoll:
        if not (kept := state.table(self.name)):
            raise RuleError("Choose a table under Tables, or paste one there.")
        return TableRoll(kept.table, kept.name, self.modifier)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, TableRoll)
        kept = KeptTable(check.name or check.table.title or "Table", "", check.table)
        return replace(state, tables=(*state.tables, kept)).with_setup(
            cls(kept.name, check.modifier)
        )


TABLE = Mode("table", "Table", TableSetup, (TableRoll,), secret=True, tab=False)
