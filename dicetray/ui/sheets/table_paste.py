"""The sheet in which a random table is pasted or edited."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.tables import ForgetTable, KeepTable, usual_name
from dicetray.campaign.state import KeptTable
from dicetray.mechanics import RuleError
from dicetray.mechanics.tables import RandomTable, TableRoll, read_table
from dicetray.mechanics.words import count, percent, short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.paste import PasteSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.shelf import Item, Shelf

_EXAMPLE = "2d6  Encounter\n2-5  2d4 goblins\n6-8  Nothing\n9-12  An ogre"


class TablePasteSheet(PasteSheet):
    """One table's text, with its dice, rows and chances shown before it is kept."""

    def __init__(
        self, link: Link, editing: KeptTable | None = None, then: Callable[[], object] | None = None
    ) -> None:
        title = f"Edit {short_name(editing.name)}" if editing else "Paste a table"
        super().__init__(link, title, _EXAMPLE, editing.text if editing else "")
        self._editing, self._then = editing.name if editing else "", then
        self._column = editing.table.column if editing else None
        self.name, self.columns = Field("The table's name", "A name"), Shelf()
        self.name.setText(self._editing)

    def foot(self) -> list[QWidget]:
        forget = Button(
            "Forget", self.then_close(partial(self.link.send, ForgetTable(self._editing)))
        )
        return [row(self.name, self.columns, *[forget] * bool(self._editing)), *super().foot()]

    def read(self, text: str) -> tuple[str, list[str]]:
        table = self._read_picked_column(text)
        self.name.setPlaceholderText(usual_name(table, self.link.state()))
        odds = TableRoll(table).odds()
        lines = [
            f"{one.label}  ·  {percent(odds.get(n, Fraction(0)), 1)}  ·  {one.text}"
            for n, one in enumerate(table.rows, 1)
        ]
        region = f", for {short_name(table.column_heading)}" if table.region_cells else ""
        return f"{count(len(lines), 'row')} on {table.dice.name}{region}", lines

    def keep(self, text: str) -> bool:
        if kept := self.link.send(KeepTable(self.name.text(), text, self._column, self._editing)):
            (self._then or self.dismiss)()
        return kept

    def _read_picked_column(self, text: str) -> RandomTable:
        """Read the table. If only the picked column is at fault, the others stay on offer."""
        self.columns.display([])
        try:
            table = read_table(text, self._column)
        except RuleError:
            if self._column is None:
                raise
            table = read_table(text)
            if len(table.headings) > 1 and self._column <= len(table.headings):
                self._offer_columns(table)
                raise
            self._column = None  # it was picked for some other text
        self._offer_columns(table)
        return table

    def _offer_columns(self, table: RandomTable) -> None:
        """Show a button for each column. A table of regions has none for all at once."""
        picked = self._column or table.column
        choices: list[tuple[int | None, str]] = (
            [] if table.region_cells else [(None, "All columns")]
        )
        choices += [(n, words or f"Column {n}") for n, words in enumerate(table.headings, 1)]
        if len(table.headings) > 1:
            self.columns.display(
                [Item(n, words, partial(self._pick, n), lit=n == picked) for n, words in choices]
            )

    def _pick(self, column: int | None) -> None:
        self._column = column
        self.read_again()
