"""Table mode's controls."""

from dataclasses import replace
from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.commands.tables import ShowTable
from dicetray.campaign.modes.table import TableSetup
from dicetray.mechanics.tables import MAX_MODIFIER
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.table_paste import TablePasteSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pager import Item, Pager
from dicetray.ui.widgets.pickers import Stepper


class TablePanel(Panel):
    """The tables, and a modifier for the one that is chosen."""

    SHOWS = Part.SETUPS | Part.TABLES

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.tables = Pager(lines=2)
        self.modifier = Stepper(
            "Modifier", (-MAX_MODIFIER, MAX_MODIFIER), self._set, link.say, keys="AQ"
        )
        self.modifier.field.checkpoint = link.checkpoint
        self.edit = Button("Edit", self._edit)
        row(self.modifier, self.edit, into=self.options)
        row(self.tables, into=self)

    def refresh(self) -> None:
        state = self.link.state()
        setup = state.setup(TableSetup)
        self.modifier.display(setup.modifier)
        self.edit.allow(state.table(setup.name) is not None)
        self.tables.hold(
            [
                Item(
                    one.name,
                    one.name,
                    partial(self.link.send, ShowTable(one.name)),
                    small=one.table.dice.name,
                    lit=one.name == setup.name,
                )
                for one in state.tables
            ]
        )

    def _set(self, modifier: int) -> bool:
        return self.link.send(
            SetUp(replace(self.link.state().setup(TableSetup), modifier=modifier))
        )

    def _edit(self) -> None:
        state = self.link.state()
        TablePasteSheet(self.link, state.table(state.setup(TableSetup).name)).open()
