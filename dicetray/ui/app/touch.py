"""Touch for a whole window.

Qt and Windows make a mouse of the first finger only, and Windows holds its press back until the
finger lifts. So the window takes the touch events itself, and follows each finger on its own.

The size of a touch is never used to tell a palm: Qt gives 8×8 for every touch on Wayland, and on
X11 a fingertip can be reported as large as a hand. A resting hand presses nothing because it stays
down too long, or lands in several places at once.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QEventPoint, QInputDevice, QMouseEvent, QTouchEvent
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.ui.app.fingers import SLIP, Finger, finger_at
from dicetray.ui.system.guard import guarded

_BRUSH, _TOGETHER = 3, 0.3  # so many fingers, landing within so many seconds
_TOUCH_SCREEN = QInputDevice.DeviceType.TouchScreen


@guarded
class Touch(QObject):
    """Follows each finger on a window, and ignores a hand that brushes it."""

    def __init__(self, window: QWidget, clock: Callable[[], float]) -> None:
        super().__init__(window)
        self.in_use = False  # whether the last press was a finger's, and not a key's or a mouse's
        self._window, self._clock = window, clock
        self._fingers: dict[int, Finger] = {}
        self._last_tap: tuple[QPointF, float] | None = None

    def listen(self) -> None:
        """Start following touches. Call it at each showing, which may make a new native window."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent) and event.deviceType() == _TOUCH_SCREEN:
            self.in_use = True
            self._follow(event)
            event.accept()
            return True
        if isinstance(event, QMouseEvent) and event.deviceType() == _TOUCH_SCREEN:
            return True  # the system's echo of a finger
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress):
            self.in_use = False
        return False

    def _follow(self, event: QTouchEvent) -> None:
        if event.type() in (QEvent.Type.TouchBegin, QEvent.Type.TouchCancel):
            self._cancel(*self._fingers.values())
            self._fingers.clear()
        now = self._clock()
        # Copied first: a tap may open a dialog, whose events reuse these points.
        points = [
            (one.id(), one.state(), self._window.mapFromGlobal(one.globalPosition()))
            for one in event.points()
        ]
        for number, state, at in points:
            if state == QEventPoint.State.Pressed:
                self._land(number, at, now)
            elif finger := self._fingers.get(number):
                finger.move(at, now)
                if state == QEventPoint.State.Released:
                    del self._fingers[number]
                    if finger.lift(at, now):
                        self._last_tap = at, now

    def _land(self, number: int, at: QPointF, now: float) -> None:
        finger = finger_at(self._window, at, now, self._is_second_tap(at, now))
        self._cancel(*(one for one in self._fingers.values() if one.widget is finger.widget))
        self._fingers[number] = finger
        together = [one for one in self._fingers.values() if now - one.landed <= _TOGETHER]
        if len(together) >= _BRUSH:
            self._cancel(*together)
        else:
            finger.begin()

    def _is_second_tap(self, at: QPointF, now: float) -> bool:
        last, self._last_tap = self._last_tap, None
        soon = QApplication.doubleClickInterval() / 1000
        return bool(last and (at - last[0]).manhattanLength() <= SLIP and now - last[1] <= soon)

    @staticmethod
    def _cancel(*fingers: Finger) -> None:
        for finger in fingers:
            finger.cancel()
