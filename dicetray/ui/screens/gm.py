"""The GM's screen: games and trackers above, the tray with its odds, and the controls below."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Signal
from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.following import KeepDie
from dicetray.campaign.commands.setting_up import SetView
from dicetray.campaign.request import DICE, TABLE
from dicetray.campaign.rounds import count_of
from dicetray.campaign.view import ScreenView, ThrowView
from dicetray.mechanics.forecast import Bar
from dicetray.mechanics.proof import Piece
from dicetray.physics.launch import Flick
from dicetray.ui.link import Link
from dicetray.ui.log.roll_list import RollList
from dicetray.ui.panels.panel import shows_extras
from dicetray.ui.screens.card import Card
from dicetray.ui.screens.control_bar import ControlBar
from dicetray.ui.screens.face_pad import FacePad
from dicetray.ui.screens.players_picture import PlayersPicture
from dicetray.ui.screens.readings import Readings
from dicetray.ui.screens.roll_actions import RollActions
from dicetray.ui.screens.top_bar import TopBar
from dicetray.ui.screens.trackers import DungeonStrip, EncounterStrip, FightStrip
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field

_WHAT_DP_IS = "DP is a side's dice pool: more is stronger. Tap one for each side, then Roll"
_HOW_TO_ROLL = "Press Roll, or flick across the felt"


@guarded
class GmScreen(QWidget):
    """All the controls, around the GM's view of the campaign."""

    flicked = Signal(Flick)

    def __init__(
        self,
        link: Link,
        presenter: TrayPresenter,
        rolls: RollList,
        public_line: Callable[[int], str],
        menu: Callable[[], object],
        log: Callable[[], object],
    ) -> None:
        super().__init__()
        self._link, self.rolls = link, rolls
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.top = TopBar(link, log, menu)
        self.fight, self.encounter = FightStrip(link), EncounterStrip(link)
        self.dungeon = DungeonStrip(link)
        self.card = Card(link)
        self.controls = ControlBar(link, self.card.open_or_close)
        self.roll_actions = RollActions(link, self.tray, public_line)
        self.readings = Readings(link, self.tray)
        self.pad, self.picture = FacePad(link.send), PlayersPicture()
        self.gold: Button | None = None  # the next thing to do, which Space does
        self._strips = (self.fight, self.encounter, self.dungeon)
        panes = (self.tray, self.card, self.odds, self.rolls, self.picture)
        for part in (self.top, *self._strips, *panes, self.controls, self.pad):
            part.setParent(self)

        self.tray.tapped.connect(self._finish_and_land)
        self.tray.piece_tapped.connect(self._keep_die)
        self.tray.flicked.connect(self._pass_on_flick)
        self.odds.picked.connect(self._pick_bar)
        self.odds.viewed.connect(lambda view: link.send(SetView(view)))

    def display(self, view: ScreenView, parts: Part) -> None:
        were_hidden = [one.isHidden() for one in self._strips]
        self.top.display()
        self.fight.display(view)
        self.encounter.display(view)
        self.dungeon.display(
            view, in_the_way=not (self.fight.isHidden() and self.encounter.isHidden())
        )
        self.controls.setVisible(not view.pad)
        self.controls.display(view)
        self.pad.display(view.pad)
        self.pad.setEnabled(True)
        self.card.display(view.set_up)
        if view.pad or (view.roll.entry and parts & Part.TRAY):
            self.card.put_away()
        self.rolls.display(view, parts)
        self.roll_actions.display(view)
        self.readings.display(view)
        self.odds.offer_views(shows_extras(self._link.state(), self))
        self._make_gold(self._next_thing(view))
        if were_hidden != [one.isHidden() for one in self._strips]:
            self._place()
        request = self._link.state().request
        is_new = request.roll == "Test" and not self.rolls.log.ids
        self.presenter.display(
            view, _WHAT_DP_IS if is_new and "dp" in request.choices else _HOW_TO_ROLL
        )

    def fit_to_window(self) -> None:
        """Show more or less, since the window's size has changed."""
        if (view := self.presenter.view) and self.isVisible() and not self.tray.timeline:
            self.top.display()
            self.odds.offer_views(shows_extras(self._link.state(), self))
            self.controls.display(view)

    def play(
        self, view: ScreenView, throw: ThrowView, flick: Flick | None, leader: Tray | None
    ) -> None:
        self.card.put_away()
        self.roll_actions.put_away()
        self.pad.setEnabled(False)
        self.presenter.play(view, throw, flick, leader)

    def press_what_follows(self) -> None:
        """Press what the roll or the encounter leads to, or else Keep."""
        self._link.land()
        actions, encounter = self.roll_actions, self.encounter
        buttons = (*actions.follows, encounter.what_comes, encounter.fight, actions.keep)
        if button := next((one for one in buttons if one.isVisible() and one.isEnabled()), None):
            button.click()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return super().event(event)

    def _next_thing(self, view: ScreenView) -> Button | None:
        """The one gold button. A choice and the pad have their own."""
        state, fight = self._link.state(), count_of(self._link.state())
        if view.choice or view.pad:
            return None
        if follow := self.roll_actions.urgent_button():
            return follow
        if view.set_up or (not state.request.game and state.request.roll in (DICE, TABLE)):
            return self.controls.roll
        if not self.encounter.isHidden():
            return self.encounter.fight if self.encounter.is_known else self.encounter.what_comes
        if fight and not self.fight.end.isHidden():
            return self.fight.end
        if fight:
            return self.fight.next if view.roll.entry or not fight.up else self.controls.roll
        return self.dungeon.next if state.visit.is_under_way else self.controls.roll

    def _make_gold(self, button: Button | None) -> None:
        for one in filter(None, (self.gold, button)):
            one.set_gold(one is button)
        self.gold = button

    def _finish_and_land(self) -> None:
        Field.finish_typing(self)
        self._link.land()

    def _keep_die(self, piece: Piece) -> None:
        self._finish_and_land()
        if (view := self.presenter.view) and view.roll.entry and not view.roll.blank:
            self._link.send(KeepDie(piece))

    def _pass_on_flick(self, flick: Flick) -> None:
        if Field.finish_typing(self):
            self.flicked.emit(flick)

    def _pick_bar(self, bar: Bar) -> None:
        if view := self.presenter.view:
            self.controls.panel.pick(bar, view.roll)

    def _place(self) -> None:
        unit, line = em(self), tap_size(self)
        gap = unit // 3
        rest = self.rect().adjusted(gap, 0, -gap, -gap)
        for part in (self.top, *(one for one in self._strips if not one.isHidden())):
            self._put_on_top(part, rest, line)
        bar = QRect(rest)
        bar.setTop(rest.bottom() + 1 - self.controls.height_at(rest.width()))
        self.controls.setGeometry(bar)
        self.pad.setGeometry(bar)
        rest.setBottom(bar.top() - gap)
        rest.adjust(gap // 2, gap // 2, -gap // 2, 0)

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
            high = max(line, min(2 * line, rolls.height() - 5 * line // 2))
            self.picture.setGeometry(rolls.x(), rolls.y(), rolls.width(), high)
            self.rolls.setGeometry(rolls.adjusted(0, min(high + gap // 2, rolls.height()), 0, 0))
        self.card.setGeometry(self.tray.geometry())
        self.roll_actions.place()
        self.readings.place()

    @staticmethod
    def _put_on_top(part: QWidget, rest: QRect, tall: int) -> None:
        part.setGeometry(rest.left(), rest.top(), rest.width(), tall)
        rest.setTop(rest.top() + tall)
