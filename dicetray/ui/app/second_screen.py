"""The players' window: where it is, and keeping it in step with the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import ChangeSettings
from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.view.rolls import RollView, throws_of
from dicetray.campaign.view.table_view import room_view
from dicetray.physics.launch import Flick
from dicetray.ui.app.placement import fitted
from dicetray.ui.controller import Controller
from dicetray.ui.screens.players import PlayersScreen
from dicetray.ui.screens.players_picture import PlayersPicture
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.system.monitors import MonitorWatch, find_monitor
from dicetray.ui.widgets.notice import Notice

WINDOW = "window"  # in place of a monitor's name
_PICTURE_MS = 120  # after the GM's own frame


class SecondScreen(QObject):
    """Opens the players' screen where Settings says, and hides it while its monitor is away."""

    came_or_went = Signal()

    def __init__(
        self,
        gm: QWidget,
        controller: Controller,
        presenter: Callable[[], TrayPresenter],
        picture: PlayersPicture,
        notice: Notice,
    ) -> None:
        super().__init__(gm)
        self._gm, self._controller, self._presenter = gm, controller, presenter
        self._picture, self._notice = picture, notice
        self.screen: PlayersScreen | None = None
        self._wanted: int | str = ""
        self._set: str | None = None  # what Settings last said; None until the window is up
        self._watch: MonitorWatch | None = None
        self._cover: Recap | None = None
        self._soon = QTimer(self, singleShot=True, interval=_PICTURE_MS)
        self._soon.timeout.connect(self._take_picture)
        picture.blanked.connect(self._toggle_blank)
        picture.swapped.connect(self._swap)

    @property
    def is_open(self) -> bool:
        return self.screen is not None and self.screen.isVisible()

    @property
    def is_playing(self) -> bool:
        return self.screen is not None and self.screen.tray.act is not None

    def start(self, wanted: int | str | None = None) -> None:
        """Once the GM's window is up. `wanted` overrides Settings for this run."""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)  # at once, before Qt moves it over the GM's
        app.screenAdded.connect(self._offer, Qt.ConnectionType.QueuedConnection)
        self._gm.windowHandle().screenChanged.connect(self._put, Qt.ConnectionType.QueuedConnection)
        self._set = self._controller.state.settings.players_screen
        self._want(self._set if wanted is None else wanted)
        self._offer()

    def refresh(self) -> None:
        settings = self._controller.state.settings
        if self._set not in (None, settings.players_screen):
            self._set = settings.players_screen
            self._want(self._set)
        if self.screen and self.is_open:
            room = room_view(self._controller.campaign)
            self.screen.dress(settings, self.screen.blank, self._cover)
            if room:
                self.screen.display(room)
            self._soon.start()

    def cover(self, recap: Recap | None) -> None:
        """Show a recap in place of the table, or with None, the table again."""
        self._cover = recap
        self.refresh()

    def play(self, first: int, flick: Flick | None) -> RollView | None:
        """Play the throw if it is theirs to see, and return it as they see it."""
        campaign, screen = self._controller.campaign, self.screen
        entry, room = campaign.shown(), room_view(campaign) if self.is_open else None
        if not (screen and room and entry) or entry.hidden or screen.blank:
            return None
        screen.play(room, throws_of(room.table.roll, first), flick)
        return room.table.roll

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def _want(self, wanted: int | str) -> None:
        if self._watch:
            self._watch.deleteLater()
        self._wanted, self._watch = wanted, None
        if wanted not in ("", WINDOW):
            self._watch = MonitorWatch(wanted, self)
            self._watch.came.connect(self._put)
            self._watch.went.connect(self._put)
        self._put()
        if wanted != "" and not self.is_open:
            why = "has the GM's window on it" if find_monitor(wanted) else "is not there"
            self._notice.say(f"The players' screen is waiting: screen {wanted} {why}.")

    def _put(self) -> None:
        monitor = find_monitor(self._wanted) if self._watch else None
        if self._wanted != WINDOW and (not monitor or monitor is self._gm.screen()):
            self._hide()
            return
        screen = self.screen = self.screen or self._made()
        if monitor:
            if screen.screen() is not monitor:
                screen.setWindowState(Qt.WindowState.WindowNoState)
            screen.setScreen(monitor)
            screen.setGeometry(monitor.geometry())  # or it would fill the monitor that it was on
            screen.showFullScreen()
        elif screen.isFullScreen() or not screen.isVisible():
            screen.showNormal()
            screen.resize(960, 540)
        self._changed()

    def _made(self) -> PlayersScreen:
        screen = PlayersScreen(self._presenter(), self._controller.odds)
        screen.setWindowIcon(self._gm.windowIcon())
        screen.closed.connect(partial(self._choose, ""))
        self._gm.destroyed.connect(screen.deleteLater)
        return screen

    def _hide(self) -> None:
        if self.screen and self.is_open:
            self.screen.hide()
            self._changed()

    def _changed(self) -> None:
        self._controller.land()
        self._picture.setVisible(self.is_open)
        self.came_or_went.emit()

    def _unplugged(self, monitor: QScreen) -> None:
        if self.screen and self._watch and monitor is self._watch.screen:
            self._hide()

    def _choose(self, name: str) -> None:
        settings = replace(self._controller.state.settings, players_screen=name)
        self._controller.send(ChangeSettings(settings))
        if self._wanted != name:  # Settings had said so already, or the screen is handed over
            self._want(name)

    def _offer(self) -> None:
        state = self._controller.state
        spare = [one for one in QGuiApplication.screens() if one is not self._gm.screen()]
        if spare and self._wanted == "" and not (state.settings.screen_offered or state.hand_over):
            self._controller.send(ChangeSettings(replace(state.settings, screen_offered=True)))
            words = "There is a second screen. Show the players the dice on it?"
            self._notice.say(
                words, stay=True, undo=partial(self._choose, spare[0].name()), button="Use it"
            )

    def _toggle_blank(self) -> None:
        if self.screen:
            self._controller.land()
            self.screen.blank = not self.screen.blank
            self._picture.blank.dress(lit=self.screen.blank)
            self.refresh()

    def _swap(self) -> None:
        gm, screen = self._gm, self.screen
        if not screen:
            return
        if not self._watch:
            ours, theirs, full_screen = gm.geometry(), screen.geometry(), gm.isFullScreen()
            for window, place in ((gm, theirs), (screen, ours)):
                window.showNormal()  # one that fills a monitor cannot be moved
                window.setGeometry(place)
            if full_screen:
                gm.showFullScreen()
        elif monitor := self._watch.screen:
            left, full_screen = gm.screen().name(), gm.isFullScreen()
            screen.hide()
            gm.showNormal()
            gm.setScreen(monitor)
            gm.setGeometry(fitted(monitor.availableGeometry(), None))
            if full_screen:
                gm.showFullScreen()
            self._choose(left)

    def _take_picture(self) -> None:
        if self.screen and self.is_open:
            self._picture.display(self.screen)
