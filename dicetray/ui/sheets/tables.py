"""The random tables, listed to be rolled on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.exploring import RollWhatComes
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.request import table_request
from dicetray.campaign.state import KeptTable
from dicetray.mechanics.words import count
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.sheets.table_paste import TablePasteSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row, spacer


class TablesSheet(Sheet):
    """Every table, to roll on at once or to look at."""

    SHOWS = Part.TABLES
    WIDTH = 38
    PAGE = 8

    def __init__(self, link: Link, for_encounter: bool = False) -> None:
        super().__init__(link, "What comes?" if for_encounter else "Tables")
        self._for_encounter = for_encounter

    def body(self) -> list[QWidget]:
        empty = note(
            "Paste any random table, from a book, a blog or a spreadsheet, and roll on it here."
        )
        return self.paged(self.link.state().tables, self._line) or [empty]

    def foot(self) -> list[QWidget]:
        paste = Button(
            "Paste a table", lambda: TablePasteSheet(self.link, then=self._reopen).open()
        )
        return [row(spacer(), paste)]

    def _reopen(self) -> None:
        TablesSheet(self.link, self._for_encounter).open()

    def _line(self, kept: KeptTable) -> QWidget:
        def sending(command: Command) -> Callable[[], None]:
            return self.then_close(partial(self.link.send, command))

        def roll(secret: bool) -> Command:
            if self._for_encounter:
                return RollWhatComes(kept.name, secret)
            return RollRequest(table_request(kept.name, secret))

        name, about = kept.name, f"{kept.table.dice.name} · {count(len(kept.table.rows), 'row')}"
        # An encounter is waiting for its answer, so there is no table to open and look at.
        pick = roll(False) if self._for_encounter else SetRequest(table_request(name))
        return row(
            Button(name, sending(pick)).display(small=about).growing(),
            Button("Secret", sending(roll(True)), name=f"Roll {name} in secret", ems=5.5),
            Button("Roll", sending(roll(False)), name=f"Roll {name}", look="main", ems=5.5),
        )
