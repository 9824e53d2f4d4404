"""The controls under the tray: the request's panel, and the ways to roll it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.hand_over import HandToPlayer, usual_player
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetSecret
from dicetray.campaign.request import DICE, TABLE
from dicetray.campaign.view import ScreenView
from dicetray.ui.link import Link
from dicetray.ui.panels.dice import DicePanel
from dicetray.ui.panels.game import GamePanel
from dicetray.ui.panels.panel import Panel, Rows
from dicetray.ui.panels.table import DungeonPanel, TablePanel
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.sheets.hand_over import HandOverSheet
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button

_NARROW = 54  # ems; below this, the people and the inputs each have two lines
_OWN_PANELS: dict[str, Callable[[Link], Panel]] = {DICE: DicePanel, TABLE: TablePanel}


@guarded
class ControlBar(QWidget):
    """Everything under the tray. Its height and its right-hand corner never change in play."""

    def __init__(self, link: Link, open_card: Callable[[str], object]) -> None:
        super().__init__()
        self._link = link
        self.game = GamePanel(link, open_card)
        self.panel: Panel = self.game
        self._panels: dict[Callable[[Link], Panel], Panel] = {}
        self.secret = Button("Secret", self._toggle_secret, key="Shift+S")
        self.hand = Button("Hand", self._hand_over, key="Shift+H", name="Hand over")
        self.roll = Button("Roll", partial(link.send, RollRequest()), key="Return", look="main")
        self.choice = ChoiceBar(link.send)
        for part in (self.game, self.secret, self.hand, self.roll, self.choice):
            part.setParent(self)

    def height_at(self, width: int) -> int:
        return (5 if width < _NARROW * em(self) else 3) * tap_size(self)

    def display(self, view: ScreenView) -> None:
        state, panel = self._link.state(), self._panel_for_request()
        if panel is not self.panel:
            self.panel.hide()
            self.panel = panel
            panel.lower()
            panel.show()
        self.choice.display(view.choice)
        self.secret.display(lit=state.request.secret).setVisible(not view.choice)
        self.roll.display("Roll in secret" if state.request.secret else "Roll")
        self.roll.setVisible(not view.choice)
        self.roll.set_enabled(not view.roll.why)  # the felt says what is missing
        player = state.characters[who] if (who := usual_player(state)) else None
        self.hand.display(small=f"to {player.name}" if player and player.listed else "over")
        panel.display(view)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _panel_for_request(self) -> Panel:
        """A panel other than the games' is built when first needed, to keep the start quick."""
        request = self._link.state().request
        if request.game:
            return self.game
        make = _OWN_PANELS.get(request.roll, DungeonPanel)
        if make not in self._panels:
            self._panels[make] = make(self._link)
            self._panels[make].setParent(self)
        return self._panels[make]

    def _toggle_secret(self) -> None:
        self._link.send(SetSecret(not self._link.state().request.secret))

    def _hand_over(self) -> None:
        state = self._link.state()
        if (who := usual_player(state)) and state.characters[who].listed:
            self._link.send(HandToPlayer())
        else:
            HandOverSheet(self._link).open()

    def _place(self) -> None:
        line, unit, width = tap_size(self), em(self), self.width()
        tall = (self.height() - line) // 2
        corner = max(2 * line, round(9.6 * unit))
        left = width - corner
        middle, bottom = (
            QRect(0, tall, left - unit // 2, line),
            QRect(0, tall + line, left - unit // 2, tall),
        )
        self.panel.setGeometry(self.rect())
        self.panel.arrange(Rows(QRect(0, 0, width, tall), middle, bottom))
        self.secret.setGeometry(left, tall, corner // 2, line)
        self.hand.setGeometry(left + corner // 2, tall, corner - corner // 2, line)
        self.roll.setGeometry(left, bottom.top(), corner, tall)
        # The answers keep clear of Roll, where a finger has just been.
        self.choice.setGeometry(0, tall, left, line + tall)
