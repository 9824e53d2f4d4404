"""The GM's screen: modes above, the tray with its odds and the log, and the controls below."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect
from PySide6.QtWidgets import QWidget

from dicetray.physics.throw import Flick
from dicetray.table.setup import MODES
from dicetray.ui.controller import Controller
from dicetray.ui.log.roll_list import RollList
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.control_bar import ControlBar
from dicetray.ui.screens.countdown_strip import CountdownStrip
from dicetray.ui.screens.roll_actions import RollActions
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.sheets.naming import HandOverSheet
from dicetray.ui.sheets.players import PlayersSheet
from dicetray.ui.sheets.settings import SettingsSheet
from dicetray.ui.style.theme import em
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, row, spring

if TYPE_CHECKING:
    from dicetray.ui.charts.compare_page import ComparePage


@guarded
class GmScreen(QWidget):
    def __init__(self, play: Controller, toggle_full_screen: Callable[[], None]) -> None:
        super().__init__()
        self._play = play
        self._arrangement: object = None
        self.tabs = {
            mode: Button(mode.capitalize(), partial(play.set_up, mode=mode), key=str(n), look="tab")
            for n, mode in enumerate(MODES, 1)
        }
        players = Button("Players", lambda: PlayersSheet(play).open(), key="Ctrl+P", look="quiet")
        settings = Button(
            "Settings",
            lambda: SettingsSheet(play, toggle_full_screen).open(),
            key="Ctrl+,",
            look="quiet",
        )
        self._modes = Flow(*self.tabs.values(), spring(), players, settings)
        play.taking_off.connect(self._show_mode)  # Compare makes way for the tray
        self.director = TrayPresenter(play, for_gm=True)
        self.tray, self.odds = self.director.tray, self.director.odds
        self.rolls, self.strip = RollList(play), CountdownStrip(play)
        self.deck, self.choice = ControlBar(play), ChoiceBar(play)
        hand_over = Button("Hand over", lambda: HandOverSheet(play).open(), key="H")
        self._choosing = row(self.choice, hand_over.dress(small="the choice"))
        self.roll_actions = RollActions(play, self.director)
        self.compare: ComparePage | None = None
        for part in (
            self._modes,
            self.tray,
            self.odds,
            self.rolls,
            self.strip,
            self.deck,
            self._choosing,
        ):
            part.setParent(self)
        self.tray.tapped.connect(self._tapped)
        self.tray.flicked.connect(self._flicked)
        self.odds.picked.connect(lambda bar: self.deck.panel.pick(bar))
        self.odds.viewed.connect(partial(play.act, play.table.set_view))

    def refresh(self) -> None:
        self._show_mode()
        self.strip.refresh()
        self.deck.refresh()
        choosing = self.choice.refresh()
        self._choosing.setVisible(choosing)
        self.deck.setVisible(not choosing)
        self.rolls.refresh()
        self.roll_actions.refresh(picked=self.rolls.picked is not None)
        if (
            arrangement := (self._play.state.setup.mode, self.strip.isHidden())
        ) != self._arrangement:
            self._arrangement = arrangement
            self._place()
        if self.compare and not self.compare.isHidden():
            self.compare.refresh()
        else:
            self.director.hint = self.deck.panel.hint()
            self.director.refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return super().event(event)

    def _tapped(self) -> None:
        Field.finish_typing(self)
        self._play.land()

    def _flicked(self, flick: Flick) -> None:
        if Field.finish_typing(self):
            self._play.roll(flick)

    def _show_mode(self) -> None:
        mode = self._play.state.setup.mode
        for name, tab in self.tabs.items():
            tab.dress(lit=name == mode)
        if mode == "compare" and not self.compare:
            from dicetray.ui.charts.compare_page import ComparePage  # it brings pyqtgraph

            self.compare = ComparePage(self._play)
            self.compare.setParent(self)
        if self.compare:
            self.compare.setVisible(mode == "compare")
        for part in (self.tray, self.odds, self.rolls):
            part.setVisible(mode != "compare")

    def _place(self) -> None:
        unit = em(self)
        gap = unit // 3
        rest = self.rect().adjusted(gap, 0, -gap, -gap)

        def tall(widget: QWidget) -> int:
            return max(widget.heightForWidth(rest.width()), widget.sizeHint().height())

        self._modes.setGeometry(rest.left(), 0, rest.width(), tall(self._modes))
        rest.setTop(self._modes.height())
        deck = QRect(rest)
        deck.setTop(rest.bottom() + 1 - tall(self.deck))
        self.deck.setGeometry(deck)
        self._choosing.setGeometry(deck)
        rest.setBottom(deck.top() - gap)
        if not self.strip.isHidden():
            self.strip.setGeometry(rest.left(), rest.top(), rest.width(), tall(self.strip))
            rest.setTop(self.strip.geometry().bottom() + gap // 2)
        rest.adjust(gap // 2, 0, -gap // 2, 0)
        if self.compare:
            self.compare.setGeometry(rest)
        x, y, width, height = rest.x(), rest.y(), rest.width(), rest.height()
        if self.width() >= self.height():
            side = max(20 * unit, round(0.315 * width))
            odds = max(min(height - 3 * unit, 15 * unit), round(0.63 * height))
            self.tray.setGeometry(x, y, width - side - gap, height)
            self.odds.setGeometry(x + width - side, y, side, odds)
            self.rolls.setGeometry(
                x + width - side, y + odds + gap // 2, side, height - odds - gap // 2
            )
        else:
            below, odds = max(15 * unit, round(0.34 * height)), round(0.54 * width)
            below = min(below, height // 2)
            self.tray.setGeometry(x, y, width, height - below - gap)
            self.odds.setGeometry(x, y + height - below, odds, below)
            self.rolls.setGeometry(x + odds + gap, y + height - below, width - odds - gap, below)
        self.roll_actions.place()
