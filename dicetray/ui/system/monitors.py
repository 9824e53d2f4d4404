"""Finding a monitor by its number or name, as monitors come and go."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def spare_monitors(window: QWidget) -> list[QScreen]:
    """The monitors that show no part of the window's own.

    Monitors that overlap count as one: X11 and Wayland list a TV that mirrors a laptop separately.
    """
    own = window.screen().geometry()
    return [one for one in QGuiApplication.screens() if not one.geometry().intersects(own)]


def find_monitor(wanted: int | str) -> QScreen | None:
    """The monitor with this number, counted from 0, or this name (such as HDMI-1) in any case."""
    screens = QGuiApplication.screens()
    if isinstance(wanted, int):
        return screens[wanted] if 0 <= wanted < len(screens) else None
    return next((one for one in screens if one.name().casefold() == wanted.casefold()), None)


class MonitorWatch(QObject):
    """Follows one monitor, which may not be plugged in yet."""

    came = Signal(QScreen)

    def __init__(self, wanted: int | str, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted, self.screen = wanted, find_monitor(wanted)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Queued, so that Qt has finished its own moving of windows.
        app.screenAdded.connect(self._look, Qt.ConnectionType.QueuedConnection)
        app.screenRemoved.connect(self._look, Qt.ConnectionType.QueuedConnection)

    def _look(self) -> None:
        before, self.screen = self.screen, find_monitor(self.wanted)
        if self.screen and self.screen is not before:
            self.came.emit(self.screen)
