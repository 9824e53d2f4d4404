"""Moving a window that is already shown, in the way that each desktop allows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.ui.system.guard import guarded

_LONGEST_EXIT_MS = 2000


def can_place_windows() -> bool:
    """Whether a window can be put at a chosen place. On Wayland it can only fill a monitor."""
    return not QGuiApplication.platformName().startswith("wayland")


def move_window(window: QWidget, monitor: QScreen, place: QRect) -> None:
    """Put the window at this place on this monitor. One that filled its monitor fills the new one.

    The move may finish after this returns, and the desktop may refuse it.
    """
    full_screen, maximised = window.isFullScreen(), window.isMaximized()

    def arrive() -> None:
        if not isValid(monitor):  # it was unplugged meanwhile
            return
        window.setScreen(monitor)
        window.setGeometry(place)
        if full_screen or not can_place_windows():
            window.showFullScreen()
        elif maximised:
            window.showMaximized()

    window.showNormal()  # one that fills a monitor cannot be moved
    if full_screen and QGuiApplication.platformName().startswith(("cocoa", "wayland")):
        _FullScreenExit(window, arrive)
    else:
        arrive()


@guarded
class _FullScreenExit(QObject):
    """Calls a function once the desktop reports that a window has left full screen.

    macOS and Wayland do that some time after they are asked, and a move before then is lost.
    """

    def __init__(self, window: QWidget, then: Callable[[], None]) -> None:
        super().__init__(window)
        self._handle, self._then = window.windowHandle(), then
        self._timer = QTimer(self, singleShot=True, interval=_LONGEST_EXIT_MS)
        self._timer.timeout.connect(self._finish)
        self._timer.start()
        self._handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        reported = event.type() == QEvent.Type.WindowStateChange
        if reported and not self._handle.windowStates() & Qt.WindowState.WindowFullScreen:
            self._timer.start(0)
        return False

    def _finish(self) -> None:
        self._handle.removeEventFilter(self)
        self.deleteLater()
        self._then()
