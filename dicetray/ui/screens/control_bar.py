"""The controls under the tray: the mode's panel, saved rolls, and the ways to roll."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.table import edits
from dicetray.table.setup import SECRET_MODES
from dicetray.ui.controller import Controller
from dicetray.ui.modes.contest import ContestPanel
from dicetray.ui.modes.delve import DelvePanel
from dicetray.ui.modes.dice import DicePanel
from dicetray.ui.modes.initiative import InitiativePanel
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.pool_builder import DoorPanel, SkillPanel
from dicetray.ui.sheets.naming import HandOverSheet, SaveSheet
from dicetray.ui.style.side_colours import own_colours
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow, Pager, add, column, row

PANELS: dict[str, type[Panel]] = {
    "contest": ContestPanel,
    "skill": SkillPanel,
    "door": DoorPanel,
    "initiative": InitiativePanel,
    "dice": DicePanel,
    "compare": ContestPanel,
    "delve": DelvePanel,
}


class ControlBar(QWidget):
    def __init__(self, play: Controller) -> None:
        super().__init__()
        self._play = play
        self._panels: dict[type[Panel], Panel] = {}
        self._options, self._holder = row(), column()
        self.saved = Pager(self._saved_button)
        self.secret = Button(
            "Secret", lambda: play.set_up(secret=not play.state.setup.secret), key="Shift+S"
        )
        self.roll = Button("", play.roll, key="Space", look="primary", ems=9.5)
        save = Button("Save", lambda: SaveSheet(play).open(), key="Ctrl+S", look="quiet")
        hand_over = Button("Hand over", lambda: HandOverSheet(play).open(), key="H")
        actions = row(save, self.secret, hand_over, self.roll)
        column(Flow(self._options, self.saved, actions), self._holder, into=self)

    @property
    def panel(self) -> Panel:
        """Built when its mode is first visited, to keep the start quick."""
        kind = PANELS[self._play.state.setup.mode]
        if kind not in self._panels:
            self._panels[kind] = panel = kind(self._play)
            add(self._options, panel.options)
            add(self._holder, panel)
        return self._panels[kind]

    def refresh(self) -> None:
        state, current = self._play.state, self.panel
        for panel in sorted(self._panels.values(), key=lambda panel: panel is current):
            panel.setVisible(panel is current)
            panel.options.setVisible(panel is current)
        current.refresh()
        can_hide = state.setup.mode in SECRET_MODES
        self.secret.dress(lit=state.setup.secret).setVisible(can_hide)
        self.roll.dress(
            "Roll in secret" if can_hide and state.setup.secret else current.roll_words()
        )
        self.saved.hold([(one.name, one.player) for one in state.saved])
        colours = own_colours(state)
        for (_, player), button in self.saved.items.items():
            button.dress(colour=colours.get(player, ""), small=player)

    def _saved_button(self, key: tuple[str, str]) -> Button:
        return Button(key[0], partial(self._recall, key))

    def _recall(self, key: tuple[str, str]) -> None:
        saved = next(one for one in self._play.state.saved if (one.name, one.player) == key)
        self._play.act(self._play.table.show, None)
        self._play.edit(edits.recall_roll, saved)
