"""What one finger does: tap, hold, scroll or flick. Widgets get it as mouse events."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from dicetray.ui.style.theme import MIN_TAP_SIZE, em
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.rotated_view import LONGEST_PRESS, RotatedView
from dicetray.ui.widgets.scrolling import Drag, scrolls_by_finger

SLIP = MIN_TAP_SIZE  # a finger that moves further, in pixels, is not tapping
_PRESS, _RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease


def _widget_and_parents(widget: QWidget | None) -> Iterator[QWidget]:
    while widget:
        yield widget
        widget = widget.parentWidget()


def _widget_at(window: QWidget, at: QPointF) -> QWidget:
    widget = window.childAt(at) or window
    if isinstance(view := widget.parentWidget(), RotatedView):
        return view.face.childAt(view.to_face(view.mapFrom(window, at))) or view.face
    return widget


def finger_at(window: QWidget, at: QPointF, now: float, second_tap: bool) -> "Finger":
    """A finger of the kind that the widget under it calls for."""
    widget = _widget_at(window, at)
    kind = Finger
    if isinstance(widget, Button):
        kind = _Holding if isinstance(widget, HoldButton) or widget.autoRepeat() else Finger
    elif any(isinstance(one, Tray) for one in _widget_and_parents(widget)):
        kind = _Flicking
    return kind(window, widget, at, now, second_tap)


class Finger:
    """A finger that taps when it lifts, unless it has scrolled, slid away or lain at rest."""

    def __init__(
        self, window: QWidget, widget: QWidget, at: QPointF, now: float, second_tap: bool
    ) -> None:
        self.widget, self.landed = widget, now
        self._window, self._start, self._second_tap = window, at, second_tap
        self._live = False
        self._drag: Drag | None = None

    def begin(self) -> None:
        if area := next(filter(scrolls_by_finger, _widget_and_parents(self.widget)), None):
            self._drag = Drag(area, self._start, self.landed)
        self._live = self.widget.isEnabled() and not (self._drag and self._drag.caught)
        if self._live:
            self._press()

    def move(self, at: QPointF, now: float) -> None:
        moved = at - self._start
        if self._drag and (self._drag.moving or abs(moved.y()) > 0.75 * em(self._window)):
            self._let_go()
            self._drag.move(at, now)
        elif self._live and self._has_strayed(at):
            self._let_go()

    def lift(self, at: QPointF, now: float) -> bool:
        """End the touch, and return whether it was a tap."""
        tapped = self._live and self._is_still_on_widget() and now - self.landed <= LONGEST_PRESS
        if self._drag:
            self._drag.release(at, now)
        self._let_go()
        if tapped:
            self._tap(at)
        return tapped

    def cancel(self) -> None:
        self._let_go()
        if self._drag:
            self._drag.stop()
            self._drag = None

    def _press(self) -> None:
        if isinstance(self.widget, Button):
            self.widget.setDown(True)
            QTimer.singleShot(round(1000 * LONGEST_PRESS), self.widget, lambda: self._let_go())

    def _tap(self, at: QPointF) -> None:
        for one in _widget_and_parents(self.widget):
            if one.focusPolicy() & Qt.FocusPolicy.ClickFocus:
                one.setFocus(Qt.FocusReason.MouseFocusReason)
                break
        self._send(QEvent.Type.MouseButtonDblClick if self._second_tap else _PRESS, self._start)
        self._send(_RELEASE, self._start)

    def _has_strayed(self, at: QPointF) -> bool:
        return (at - self._start).manhattanLength() > SLIP

    def _is_still_on_widget(self) -> bool:
        """Whether its widget is still under it. Another finger may have opened a sheet there."""
        return _widget_at(self._window, self._start) is self.widget

    def _let_go(self) -> None:
        live, self._live = self._live, False
        if live and isinstance(self.widget, Button) and isValid(self.widget):
            self.widget.let_go()

    def _local(self, at: QPointF) -> QPointF:
        top = self.widget.window()
        if top is not self._window:
            view = next(one for one in self._window.findChildren(RotatedView) if one.face is top)
            at = view.to_face(view.mapFrom(self._window, at))
        return self.widget.mapFrom(top, at)

    def _send(self, kind: QEvent.Type, at: QPointF) -> None:
        if not isValid(self.widget):
            return
        left, local = Qt.MouseButton.LeftButton, self._local(at)
        held = Qt.MouseButton.NoButton if kind == _RELEASE else left
        event = QMouseEvent(
            kind, local, self.widget.mapToGlobal(local), left, held, Qt.KeyboardModifier.NoModifier
        )
        event.setTimestamp(round(1000 * self.landed))
        QApplication.sendEvent(self.widget, event)


class _Holding(Finger):
    """A finger on a button that does something for as long as it is down."""

    widget: Button

    def _press(self) -> None:
        if not Field.finish_typing(self.widget):
            self._live = False
        elif isinstance(self.widget, HoldButton):
            self.widget.press_by_key()
        else:
            self.widget.setDown(True)

    def _tap(self, at: QPointF) -> None:
        if not isinstance(self.widget, HoldButton):
            super()._tap(at)


class _Flicking(Finger):
    """A finger on the felt, where the tray itself tells a flick from a tap."""

    def _press(self) -> None:
        self._send(_PRESS, self._start)

    def _tap(self, at: QPointF) -> None:
        self._send(_RELEASE, at)

    def _has_strayed(self, at: QPointF) -> bool:
        return False
