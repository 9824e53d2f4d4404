"""The random tables, listed to be rolled on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.tables import (
    RollTable,
    ShowTable,
)
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.state import KeptTable
from dicetray.mechanics.words import count
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.sheets.table_paste import TablePasteSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row, spring


class TablesSheet(Sheet):
    """Every table, to roll on at once or to look at. `encounter` is a roll that asks for one."""

    SHOWS = Part.TABLES
    WIDTH = 38
    PAGE = 8

    def __init__(self, link: Link, encounter: Entry | None = None) -> None:
        super().__init__(link, "What comes?" if encounter else "Tables")
        self._encounter = encounter

    def body(self) -> list[QWidget]:
        empty = note(
            "Paste any random table, from a book, a blog or a spreadsheet, and roll on it here."
        )
        return self.paged(self.link.state().tables, self._line) or [empty]

    def foot(self) -> list[QWidget]:
        paste = Button(
            "Paste a table", lambda: TablePasteSheet(self.link, then=self._reopen).open()
        )
        return [row(spring(), paste)]

    def _reopen(self) -> None:
        TablesSheet(self.link, self._encounter).open()

    def _line(self, kept: KeptTable) -> QWidget:
        def sending(command: Command) -> Callable[[], None]:
            return self.then_close(partial(self.link.send, command))

        asked, name = self._encounter is not None, kept.name
        hidden = bool(self._encounter and self._encounter.hidden)
        about = f"{kept.table.dice.name} · {count(len(kept.table.rows), 'row')}"
        return row(
            Button(name, sending(ShowTable(name))).dress(small=about).growing(),
            Button(
                "Private",
                sending(RollTable(name, True, asked)),
                name=f"Roll {name} privately",
                ems=5.5,
            ),
            Button(
                "Roll",
                sending(RollTable(name, hidden, asked)),
                name=f"Roll {name}",
                look="primary",
                ems=5.5,
            ),
        )
