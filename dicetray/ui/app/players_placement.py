"""Where the players' window is: on its own monitor, in an ordinary window, or out of sight."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from dicetray.ui.app.moving import can_place_windows, move_window
from dicetray.ui.app.placement import fit_window
from dicetray.ui.system.monitors import find_monitor, spare_monitors

WINDOW = "window"  # in place of a monitor's name
_LONGEST_SWAP_MS = 4000
_CANNOT_MOVE = "This desktop would not move the window. Drag it to the other screen."


class PlayersPlacement(QObject):
    """Shows the players' window where it is wanted, but never on a monitor that the GM is using."""

    changed = Signal()  # the window was shown or hidden
    swapped = Signal(str)  # the name of the monitor that the GM has left to the players
    said = Signal(str)  # a sentence for the GM

    def __init__(self, gm: QWidget, make_window: Callable[[], QWidget]) -> None:
        super().__init__(gm)
        self.wanted: int | str = ""  # a monitor's number or name, `WINDOW`, or empty for none
        self._gm, self._make_window = gm, make_window
        self._window: QWidget | None = None
        self._monitor: QScreen | None = None  # the one that the window fills
        self._area: QRect | None = None  # where that monitor was, when the window was put on it
        self._left = ""  # during a swap, the name of the monitor that the GM is leaving
        self._swapping = QTimer(self, singleShot=True, interval=_LONGEST_SWAP_MS)
        self._swapping.timeout.connect(self._give_up_swap)

    @property
    def is_open(self) -> bool:
        return self._window is not None and self._window.isVisible()

    def start(self) -> None:
        """Follow the monitors and the GM's window, which must have been shown by now."""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for monitor in app.screens():
            self._follow(monitor)
        app.screenAdded.connect(self._follow)
        app.screenRemoved.connect(self._unplug)
        for signal in (app.screenAdded, app.screenRemoved, self._gm.windowHandle().screenChanged):
            # Queued, so that Qt has finished its own moving of windows.
            signal.connect(self._place, Qt.ConnectionType.QueuedConnection)

    def stop(self) -> None:
        """Close the window for good, as the program ends."""
        self.wanted = ""
        self._swapping.stop()
        if self._window:
            self._window.close()

    def want(self, wanted: int | str) -> None:
        """Show the window there from now on, and say so if it has to wait."""
        self.wanted = wanted
        self._swapping.stop()
        self._place()
        if wanted != "" and not self.is_open:
            monitor = find_monitor(wanted)
            why = "shows the GM's window" if monitor else "is not there"
            self.said.emit(f"The players' screen is waiting: screen {wanted} {why}.")

    def swap(self) -> None:
        """Exchange the places of the GM's window and the players'."""
        gm, window, monitor = self._gm, self._window, self._monitor
        if monitor:
            self._left = gm.screen().name()
            self._swapping.start()
            self._hide()
            move_window(gm, monitor, fit_window(monitor.availableGeometry(), None))
            self._place()
        elif window and can_place_windows():
            ours, theirs = (gm.screen(), gm.geometry()), (window.screen(), window.geometry())
            move_window(gm, *theirs)
            move_window(window, *ours)
        else:
            self.said.emit(_CANNOT_MOVE)

    def _follow(self, monitor: QScreen) -> None:
        monitor.geometryChanged.connect(self._place)  # it may begin or cease to mirror another

    def _unplug(self, monitor: QScreen) -> None:
        if monitor is self._monitor:
            self._hide()  # at once, before Qt moves the window over the GM's

    def _place(self) -> None:
        if self._swapping.isActive():
            if self._gm.screen().name() != self._left:
                self._swapping.stop()
                self.swapped.emit(self._left)
            return
        monitor = None if self.wanted in ("", WINDOW) else find_monitor(self.wanted)
        if self.wanted == WINDOW or monitor in spare_monitors(self._gm):
            self._show(monitor)
        else:
            self._hide()

    def _give_up_swap(self) -> None:
        self._place()
        self.said.emit(_CANNOT_MOVE)

    def _show(self, monitor: QScreen | None) -> None:
        area = monitor.geometry() if monitor else None
        if self.is_open and monitor is self._monitor and area == self._area:
            return
        window = self._window = self._window or self._make_window()
        self._monitor, self._area = monitor, area
        window.close()
        window.setWindowState(Qt.WindowState.WindowNoState)
        if monitor:
            window.setScreen(monitor)
            window.setGeometry(monitor.geometry())  # or it would fill the monitor that it was on
            window.showFullScreen()
        else:
            window.resize(960, 540)
            window.show()
        self.changed.emit()

    def _hide(self) -> None:
        """Close the window. Its native one goes too, so no desktop has to move it full screen."""
        self._monitor = None
        if self._window and self.is_open:
            self._window.close()
            self.changed.emit()
