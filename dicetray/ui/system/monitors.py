"""Finding a monitor by its number or name, as monitors come and go."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen


def find_monitor(wanted: int | str) -> QScreen | None:
    """Numbers count from 0. A name, such as HDMI-1, matches in any case."""
    screens = QGuiApplication.screens()
    if isinstance(wanted, int):
        return screens[wanted] if 0 <= wanted < len(screens) else None
    return next((one for one in screens if one.name().casefold() == wanted.casefold()), None)


class MonitorWatch(QObject):
    """Follows one monitor, which may not be plugged in yet."""

    came = Signal(QScreen)
    went = Signal()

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
        if self.screen is before:
            return
        if self.screen:
            self.came.emit(self.screen)
        else:
            self.went.emit()
