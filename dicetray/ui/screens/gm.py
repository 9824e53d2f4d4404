"""The GM's screen: modes above, the tray with its odds and the log, and the controls below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, Signal
from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import GoTo, SetView
from dicetray.campaign.modes import MODES, mode_of
from dicetray.campaign.view import TableView, ThrowView
from dicetray.mechanics.forecast import Bar
from dicetray.physics.throw import Flick
from dicetray.ui.link import Link
from dicetray.ui.log.roll_list import RollList
from dicetray.ui.modes.panel import Page
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.control_bar import ControlBar
from dicetray.ui.screens.countdown_strip import CountdownStrip
from dicetray.ui.screens.encounters import encounter_follow_up
from dicetray.ui.screens.face_pad import FacePad
from dicetray.ui.screens.players_picture import PlayersPicture
from dicetray.ui.screens.roll_actions import RollActions
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.sheets.characters import CharactersSheet
from dicetray.ui.sheets.hand_over import HandOverSheet
from dicetray.ui.sheets.help import ManualSheet
from dicetray.ui.sheets.tables import TablesSheet
from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, row, settle_layouts


@guarded
class GmScreen(QWidget):
    """All the controls, around the GM's view of the table."""

    flicked = Signal(Flick)

    def __init__(
        self,
        link: Link,
        presenter: TrayPresenter,
        rolls: RollList,
        source: OddsSource,
        settings: Callable[[], object],
        log: Callable[[], object],
    ) -> None:
        super().__init__()
        self._link, self._source = link, source
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.tabs = {
            key: Button(mode.label, partial(link.send, GoTo(key)), key=str(n), look="tab")
            for n, (key, mode) in enumerate(((k, m) for k, m in MODES.items() if m.tab), 1)
        }
        players = Button(
            "Players", lambda: CharactersSheet(link).open(), key="Ctrl+P", look="quiet"
        )
        self._tables = Button("Tables", lambda: TablesSheet(link).open(), key="Ctrl+T", look="tab")
        sheets = row(
            Button("Log", log, key="Ctrl+L", look="quiet"),
            players,
            Button("Foes", lambda: CharactersSheet(link, True).open(), key="Ctrl+F", look="quiet"),
            Button("Settings", settings, key="Ctrl+,", look="quiet"),
            Button("Help", lambda: ManualSheet(link).open(), key="F1", look="quiet"),
        )
        self._modes = Flow(*self.tabs.values(), self._tables, end=sheets)
        self.rolls, self.strip = rolls, CountdownStrip(link)
        self.controls, self.choice = ControlBar(link), ChoiceBar(link.send)
        hand_over = Button("Hand over", lambda: HandOverSheet(link).open(), key="H")
        self._choosing = row(self.choice, hand_over.dress(small="the choice"))
        self.roll_actions = RollActions(link, self.tray)
        self.pad, self.picture = FacePad(link.send), PlayersPicture()
        self._mode = ""
        self.page: Page | None = None  # in place of the tray, in a mode that has one
        for part in (
            self._modes,
            self.tray,
            self.odds,
            self.rolls,
            self.strip,
            self.controls,
            self._choosing,
            self.pad,
            self.picture,
        ):
            part.setParent(self)
        self.tray.tapped.connect(self._tapped)
        self.tray.flicked.connect(self._flicked)
        self.odds.picked.connect(self._picked)
        self.odds.viewed.connect(lambda view: link.send(SetView(view)))

    def display(self, view: TableView, parts: Part) -> None:
        had_round = not self.strip.isHidden()
        if parts & Part.MODE:
            self._show_mode()
        if parts & self.strip.SHOWS:
            self.strip.refresh()
        self.controls.refresh(parts)
        self.choice.display(view.choice)
        self._choosing.setVisible(bool(view.choice))
        self.controls.setVisible(not (view.choice or view.pad))
        self.pad.display(view.pad)
        self.pad.setEnabled(True)
        self.rolls.display(view, parts)
        follow_up = encounter_follow_up(self._link, view) or self.controls.panel.follow_up(view)
        self.roll_actions.display(view, follow_up)
        if parts & Part.MODE or had_round == self.strip.isHidden():
            self._place()
        if self.page:
            self.page.refresh()
        else:
            self.presenter.display(view, self.controls.panel.hint())

    def play(
        self, view: TableView, throw: ThrowView, flick: Flick | None, leader: Tray | None
    ) -> None:
        if self._mode != self._link.state().mode:  # the roll has moved to a mode with a tray
            self._show_mode()
            self.controls.refresh(Part.MODE)
            self._place()
            settle_layouts()
        self.roll_actions.put_away()
        self.pad.setEnabled(False)
        self.presenter.play(view, throw, flick, leader)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return super().event(event)

    def _tapped(self) -> None:
        Field.finish_typing(self)
        self._link.land()

    def _flicked(self, flick: Flick) -> None:
        if Field.finish_typing(self):
            self.flicked.emit(flick)

    def _picked(self, bar: Bar) -> None:
        if view := self.presenter.view:
            self.controls.panel.pick(bar, view.roll)

    def _show_mode(self) -> None:
        mode = mode_of(self._link.state())
        self._mode = mode.key
        for key, tab in self.tabs.items():
            tab.dress(lit=key == (mode.rolls_in or mode.key))
        self._tables.dress(lit=not any(tab.lit for tab in self.tabs.values()))
        if self.page:
            self.page.hide()
        self.page = self.controls.panel.page(self._source)
        if self.page:
            self.page.setParent(self)
            self.page.show()
        for part in (self.tray, self.odds, self.rolls):
            part.setVisible(not self.page)
        if self.page:
            self.page.raise_()

    def _place(self) -> None:
        unit = em(self)
        gap = unit // 3
        rest = self.rect().adjusted(gap, 0, -gap, -gap)

        def tall(widget: QWidget) -> int:
            return max(widget.heightForWidth(rest.width()), widget.sizeHint().height())

        self._modes.setGeometry(rest.left(), 0, rest.width(), tall(self._modes))
        rest.setTop(self._modes.height())
        bar = QRect(rest)
        bar.setTop(rest.bottom() + 1 - tall(self.controls))
        self.controls.setGeometry(bar)
        self._choosing.setGeometry(bar)
        self.pad.setGeometry(bar)
        rest.setBottom(bar.top() - gap)
        if not self.strip.isHidden():
            self.strip.setGeometry(rest.left(), rest.top(), rest.width(), tall(self.strip))
            rest.setTop(self.strip.geometry().bottom() + gap // 2)
        rest.adjust(gap // 2, 0, -gap // 2, 0)
        if self.page:
            self.page.setGeometry(rest)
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
            below = min(below, height * 2 // 5)
            self.tray.setGeometry(x, y, width, height - below - gap)
            self.odds.setGeometry(x, y + height - below, odds, below)
            self.rolls.setGeometry(x + odds + gap, y + height - below, width - odds - gap, below)
        if not self.picture.isHidden():
            rolls = self.rolls.geometry()
            high = max(target(self), min(2 * target(self), rolls.height() - target(self)))
            self.picture.setGeometry(rolls.x(), rolls.y(), rolls.width(), high)
            self.rolls.setGeometry(rolls.adjusted(0, min(high + gap // 2, rolls.height()), 0, 0))
        self.roll_actions.place()
