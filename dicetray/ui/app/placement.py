"""Where the window opens: on which monitor, how large, and where it was last time."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, QSettings, QSize, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from dicetray.ui.app.moving import move_window
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.monitors import MonitorWatch
from dicetray.ui.widgets.notice import Notice

_FRAME = QMargins(0, 32, 0, 0)  # a title bar, whose true size is not known until it is shown
USUAL = QSize(1280, 720)


def least_size(now: QSize) -> QSize:
    """The least size for a window of this shape. A narrow one must be taller, for its rows.

    The lowest fits a 1080p screen at 200%, less its taskbar and a title bar.
    """
    return QSize(600, 600 if now.width() < 960 and now.height() <= 600 else 460)


def fit_window(free: QRect, last: QRect | None) -> QRect:
    """The window's place in a monitor's free area: as near to the last one as there is room for."""
    room = free.marginsRemoved(_FRAME)
    size = last.size() if last else USUAL.expandedTo(room.size() * 0.75)
    place = QRect(room.topLeft(), size.boundedTo(room.size()))
    place.moveCenter(last.center() if last and free.intersects(last) else room.center())
    place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
    place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    return place


@guarded
class Placement(QObject):
    """Opens a window where it was last time, which it keeps in a file apart from the campaign."""

    def __init__(self, window: QWidget, file: Path, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._notice = window, notice
        self._settings = QSettings(str(file), QSettings.Format.IniFormat, self)
        # A table screen is more often switched off than closed.
        self._save_timer = QTimer(self, singleShot=True, interval=1000)
        self._save_timer.timeout.connect(self._save)

    def open(self, monitor: int | str | None, full_screen: bool) -> None:
        window, last = self._window, self._last_place()
        watch = None if monitor is None else MonitorWatch(monitor, self)
        usual = (last and QGuiApplication.screenAt(last.center())) or window.screen()
        maximised = self._settings.value("maximised") in (True, "true")
        self._show_on((watch and watch.screen) or usual, full_screen, maximised)
        window.installEventFilter(self)
        if watch:
            watch.came.connect(self._move_to)
            if not watch.screen:
                words = f"There is no screen {monitor}. The window will move when it comes."
                self._notice.add(words)
                watch.came.connect(lambda: self._notice.withdraw(words))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._save_timer.start()
        elif event.type() == QEvent.Type.Close:
            self._save()
        return False

    def _last_place(self) -> QRect | None:
        place = self._settings.value("place")
        return place if isinstance(place, QRect) and place.isValid() else None

    def _save(self) -> None:
        window = self._window
        if not window.isFullScreen():
            self._settings.setValue("place", window.normalGeometry())
            self._settings.setValue("maximised", window.isMaximized())
            self._settings.sync()

    def _move_to(self, screen: QScreen) -> None:
        move_window(
            self._window, screen, fit_window(screen.availableGeometry(), self._last_place())
        )

    def _show_on(self, screen: QScreen, full_screen: bool, maximised: bool) -> None:
        window = self._window
        window.setScreen(screen)
        window.setGeometry(fit_window(screen.availableGeometry(), self._last_place()))
        if full_screen:
            window.showFullScreen()
        elif maximised:
            window.showMaximized()
        else:
            window.show()
