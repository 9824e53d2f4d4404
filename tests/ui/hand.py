"""A hand on a touch screen."""

from functools import cache

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

touch_screen = cache(QTest.createTouchDevice)


class Hand:
    """Fingers by number, as touch events through the window."""

    def __init__(self, seat):
        self.seat, self.down = seat, {}

    def _send(self, what, finger, at):
        events = QTest.touchEvent(self.seat.window.windowHandle(), touch_screen(), False)
        for other in self.down.keys() - {finger}:
            events.move(other, self.down[other])
        getattr(events, what)(finger, at).commit()
        self.down[finger] = at
        self.seat.settle()

    def press(self, where, finger=0, after=1.0):
        """On a point, a widget, or the button with these words."""
        self.seat.now += after
        where = self.seat.button(where) if isinstance(where, str) else where
        self._send("press", finger, where if isinstance(where, QPoint) else self.seat.point(where))

    def slide(self, x, y, finger=0):
        start = self.down[finger]
        for step in range(1, 11):
            self.seat.now += 0.02
            self._send("move", finger, start + QPoint(x, y) * step / 10)

    def lift(self, *fingers):
        for finger in fingers or (0,):
            self._send("release", finger, self.down[finger])
            del self.down[finger]

    def tap(self, *places, finger=0, after=1.0):
        for where in places:
            self.press(where, finger, after)
            self.lift(finger)
