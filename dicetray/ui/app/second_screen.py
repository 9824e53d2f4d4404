"""The players' window, kept in step with the campaign."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import ChangeSettings
from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.view import RollView, room_view, throws_of
from dicetray.physics.launch import Flick
from dicetray.ui.app.players_placement import WINDOW, PlayersPlacement
from dicetray.ui.controller import Controller
from dicetray.ui.screens.players import PlayersScreen
from dicetray.ui.screens.players_picture import PlayersPicture
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.system.monitors import spare_monitors
from dicetray.ui.widgets.notice import Notice

__all__ = ["WINDOW", "SecondScreen"]

_PICTURE_MS = 120  # after the GM's own frame


class SecondScreen(QObject):
    """Opens the players' screen where Settings says, and gives it what the players may see."""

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
        self._setting: str | None = None  # what Settings last said; None until the window is up
        self._recap: Recap | None = None
        self._picture_timer = QTimer(self, singleShot=True, interval=_PICTURE_MS)
        self._picture_timer.timeout.connect(self._take_picture)
        picture.blanked.connect(self._toggle_blank)
        self._placement = PlayersPlacement(gm, self._make_screen)
        self._placement.changed.connect(self._changed)
        self._placement.swapped.connect(self._choose)
        self._placement.said.connect(notice.say)

    @property
    def is_open(self) -> bool:
        return self._placement.is_open

    @property
    def is_playing(self) -> bool:
        return self.screen is not None and self.screen.tray.act is not None

    def start(self, wanted: int | str | None = None) -> None:
        """Open it, once the GM's window is up. `wanted` overrides Settings for this run."""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._offer, Qt.ConnectionType.QueuedConnection)
        self._placement.start()
        self._setting = self._controller.state.settings.players_screen
        self._placement.want(self._setting if wanted is None else wanted)
        self._offer()

    def refresh(self) -> None:
        settings = self._controller.state.settings
        if self._setting not in (None, settings.players_screen):
            self._setting = settings.players_screen
            self._placement.want(self._setting)
        if self.screen and self.is_open:
            self._picture.blank.display(lit=settings.blank)
            self.screen.display(room_view(self._controller.campaign), self._recap)
            self._picture_timer.start()

    def show_recap(self, recap: Recap | None) -> None:
        """Show a recap in place of the game, or with None, the game again."""
        self._recap = recap
        self.refresh()

    def play(self, first: int, flick: Flick | None) -> RollView | None:
        """Play the throw if it is theirs to see, and return it as they see it."""
        campaign, screen = self._controller.campaign, self.screen
        entry = campaign.shown()
        if not (screen and self.is_open and entry) or entry.hidden or screen.blank:
            return None
        room = room_view(campaign)
        screen.play(room, throws_of(room.screen.roll, first), flick)
        return room.screen.roll

    def swap(self) -> None:
        """Exchange the GM's monitor and the players', if they have a screen."""
        if self.is_open:
            self._placement.swap()

    def close(self) -> None:
        self._placement.stop()

    def _make_screen(self) -> PlayersScreen:
        screen = self.screen = PlayersScreen(self._presenter(), self._controller.odds)
        screen.setWindowIcon(self._gm.windowIcon())
        screen.closed.connect(partial(self._choose, ""))
        self._gm.destroyed.connect(screen.deleteLater)
        return screen

    def _changed(self) -> None:
        self._controller.land()
        self._picture.setVisible(self.is_open)
        self.came_or_went.emit()

    def _choose(self, name: str) -> None:
        settings = replace(self._controller.state.settings, players_screen=name)
        self._controller.send(ChangeSettings(settings))
        # Nothing has changed if Settings said so already, or if the screen is handed over.
        if self._placement.wanted != name:
            self._placement.want(name)

    def _offer(self) -> None:
        state = self._controller.state
        spare = spare_monitors(self._gm) if self._placement.wanted == "" else []
        if spare and not (state.settings.screen_offered or state.hand_over):
            self._controller.send(ChangeSettings(replace(state.settings, screen_offered=True)))
            words = "There is a second screen. Show the players the dice on it?"
            self._notice.say(
                words, stay=True, undo=partial(self._choose, spare[0].name()), button="Use it"
            )

    def _toggle_blank(self) -> None:
        settings = self._controller.state.settings
        self._controller.send(ChangeSettings(replace(settings, blank=not settings.blank)))

    def _take_picture(self) -> None:
        if self.screen and self.is_open:
            self._picture.display(self.screen)
