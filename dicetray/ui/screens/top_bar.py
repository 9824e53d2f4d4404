"""The top of the GM's screen: a tab for each game, and the ways to everything else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import OpenOwnRoll, PickGame
from dicetray.campaign.request import DICE, TABLE
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import shows_extras
from dicetray.ui.sheets.characters import CharactersSheet
from dicetray.ui.sheets.games import GamesSheet
from dicetray.ui.sheets.tables import TablesSheet
from dicetray.ui.style.theme import tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import discard


@guarded
class TopBar(QWidget):
    """One line. Tabs that do not fit are under More games, but the one in play always shows."""

    def __init__(self, link: Link, log: Callable[[], object], menu: Callable[[], object]) -> None:
        super().__init__()
        self._link = link
        self.tabs: dict[str, Button] = {}
        self._shown: object = None  # all that the bar was last built from
        self.games = Button("More games", lambda: GamesSheet(link).open(), key="Ctrl+G", look="tab")
        self.dice = Button("Dice", partial(link.send, OpenOwnRoll(DICE)), key="5", look="tab")
        self.tables = Button("Tables", lambda: TablesSheet(link).open(), key="Ctrl+T", look="tab")
        self._right = (
            self.dice,
            self.tables,
            Button("Log", log, key="Ctrl+L", look="tab"),
            Button("People", lambda: CharactersSheet(link).open(), key="Ctrl+P", look="tab"),
            Button("Menu", menu, key="F10", look="tab"),
        )
        for button in (self.games, *self._right):
            button.setParent(self)

    def display(self) -> None:
        state, old = self._link.state(), self.tabs
        request = state.request
        own_roll = "" if request.game else request.roll
        shown = own_roll, request.in_game.game, state.tabs, state.games, shows_extras(state, self)
        if shown == self._shown:
            return
        self._shown, self.tabs = shown, {}
        for key in dict.fromkeys((*state.tabs, request.in_game.game)):
            if game := state.game(key):
                tab = old.pop(key, None) or Button(
                    "", partial(self._link.send, PickGame(key)), look="tab"
                )
                self.tabs[key] = tab.display(game.name, lit=key == request.game)
                if tab.parent() is not self:
                    tab.setParent(self)
        for tab in old.values():
            discard(tab)
        self.dice.display(lit=not request.game and request.roll == DICE)
        self.tables.display(lit=not request.game and request.roll == TABLE)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        tall, right = tap_size(self), self.width()
        for button in reversed(self._right):
            right -= button.sizeHint().width()
            button.setGeometry(right, 0, button.sizeHint().width(), tall)
        in_play = self.tabs.get(self._link.state().request.in_game.game)
        shown = [*self.tabs.values(), self.games]
        wanted = shows_extras(self._link.state(), self)
        # More games is in the menu too, so it is the last to go.
        for spare in [one for one in reversed(shown[:-1]) if one is not in_play] + [self.games]:
            if not wanted or sum(one.sizeHint().width() for one in shown) > right:
                shown.remove(spare)
        x = 0
        for button in (*self.tabs.values(), self.games):
            button.setVisible(button in shown)
            if button in shown:
                button.setGeometry(x, 0, min(button.sizeHint().width(), right - x), tall)
                x += button.width()
