"""The panels for a random table, and for the portal or a wandering check."""

from functools import partial

from dicetray.campaign.commands.setting_up import SetChoice, SetRequest
from dicetray.campaign.commands.tables import OpenTableToPlayers
from dicetray.campaign.request import table_request
from dicetray.campaign.state import KeptTable
from dicetray.campaign.view import ScreenView
from dicetray.mechanics.tables import MAX_MODIFIER
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import Panel, Rows, back_button, shelf
from dicetray.ui.sheets.dungeons import open_dungeons
from dicetray.ui.sheets.table_paste import TablePasteSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow
from dicetray.ui.widgets.pickers import Stepper
from dicetray.ui.widgets.shelf import Item


class TablePanel(Panel):
    """The tables, a modifier for the one that is chosen, and whether the players see its rows."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.tables = shelf(link, "Tables")
        limits = -MAX_MODIFIER, MAX_MODIFIER
        self.modifier = Stepper("Modifier", limits, self._set_modifier, link.say, keys="AQ")
        self.modifier.field.checkpoint = link.checkpoint
        self.edit = Button("Edit", lambda: TablePasteSheet(link, self._table()).open())
        self.open = Button("Show all rows", self._toggle_open)
        self._buttons = Flow(back_button(link), self.modifier, self.edit, self.open)
        self.adopt(self.tables, self._buttons)

    def display(self, view: ScreenView) -> None:
        state, kept, send = self.link.state(), self._table(), self.link.send
        self.modifier.display(state.request.number("modifier") or 0)
        self.edit.set_enabled(kept is not None)
        self.open.display(lit=bool(kept and kept.open), small="to the players").set_enabled(
            bool(kept)
        )
        self.tables.display(
            [
                Item(
                    one.name,
                    one.name,
                    partial(send, SetRequest(table_request(one.name))),
                    "",
                    one.table.dice.name,
                    one is kept,
                )
                for one in state.tables
            ]
        )

    def arrange(self, rows: Rows) -> None:
        self.tables.setGeometry(rows.top)
        _place_low(self._buttons, rows)

    def _table(self) -> KeptTable | None:
        state = self.link.state()
        return state.table(state.request.text("table"))

    def _set_modifier(self, modifier: int) -> bool:
        return self.link.send(SetChoice("modifier", modifier))

    def _toggle_open(self) -> None:
        if kept := self._table():
            self.link.send(OpenTableToPlayers(kept.name, not kept.open))


class DungeonPanel(Panel):
    """The portal and a wandering check have no inputs: only the list of dungeons, and Back."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._buttons = Flow(
            back_button(link),
            Button("Dungeons", partial(open_dungeons, link)),
        )
        self.adopt(self._buttons)

    def display(self, view: ScreenView) -> None:
        """Nothing here changes."""

    def arrange(self, rows: Rows) -> None:
        _place_low(self._buttons, rows)


def _place_low(buttons: Flow, rows: Rows) -> None:
    """Put buttons on the bottom row if they fit it, so that Back is in one place in every panel."""
    fits = buttons.heightForWidth(rows.bottom.width()) <= rows.bottom.height()
    buttons.setGeometry(rows.bottom if fits else rows.middle.united(rows.bottom))
