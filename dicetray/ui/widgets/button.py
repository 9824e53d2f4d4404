"""The one button. It paints itself, so that its words stay plain text and scale with the window."""

from collections.abc import Callable
from typing import ClassVar, Literal

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy

from dicetray.ui.style.lettering import paint_text, text_width
from dicetray.ui.style.shapes import mix, paint_plate, with_opacity
from dicetray.ui.style.theme import INK_ON_GOLD, em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.field import Field

Look = Literal["plain", "main", "primary", "quiet", "tab", "large", "huge", "huge-primary"]
_SIZES = {
    "main": 1.25,
    "primary": 1.25,
    "tab": 1.05,
    "large": 1.7,
    "huge": 2.0,
    "huge-primary": 2.0,
}


def width_for(text: str, small: str, marks: int, unit: int, size: float) -> float:
    """What a button needs for its words, with room for so many dots and menu marks."""
    words = max(text_width(text, size, "bold"), text_width(small, 0.78 * unit))
    return min(words, 12 * unit) + (1.4 + marks) * unit


@guarded
class Button(QPushButton):
    """A button with words, and perhaps a dot of colour and a line of small print."""

    acting: ClassVar["Button | None"] = None  # whose action is running, for a sheet to open beside

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        key: str = "",
        look: Look = "plain",
        name: str = "",
        ems: float = 0,
    ) -> None:
        """`key` presses it whenever it is in view. `ems` fixes its width, whatever its words."""
        super().__init__(text)
        self.key, self.look, self.ems = key, look, ems
        self.lit, self.colour, self.small = False, "", ""
        self.menu_mark = False
        self._tapped_at = -1e9
        self.setShortcut("")  # an ampersand in a name is not a shortcut
        self._name = name
        self.setAccessibleName(name or text)  # Qt's own would drop an ampersand
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.toggled.connect(self._toggled)
        if action:
            self.clicked.connect(lambda: self._act(action))

    def _act(self, action: Callable[[], object]) -> None:
        Button.acting = self
        try:
            action()
        finally:
            Button.acting = None

    def display(
        self, text: str | None = None, *, lit: bool | None = None, colour: str = "", small: str = ""
    ) -> "Button":
        """Set its words, whether it is the chosen one, a dot of colour, and small print.

        A button that is ever told whether it is lit is a toggle to a screen reader.
        """
        text = self.text() if text is None else text
        if lit is not None:
            self.setCheckable(True)
        lit = bool(lit)
        if (text, lit, colour, small) != (self.text(), self.lit, self.colour, self.small):
            if (text, colour, small) != (self.text(), self.colour, self.small) and not self.ems:
                self.updateGeometry()
            self.lit, self.colour, self.small = lit, colour, small
            self.setText(text)
            self.setShortcut("")
            self.setChecked(lit)
            self.setAccessibleName(self._name or text)
            said = "" if text in self.accessibleName() else text
            self.setAccessibleDescription(f"{said} {small}".strip())
            self.update()
        return self

    def nextCheckState(self) -> None:
        """Only `display` lights it, once the campaign has agreed."""

    def _toggled(self, checked: bool) -> None:
        """A screen reader toggles a button without pressing it."""
        if checked != self.lit:
            self.setChecked(self.lit)
            self.click()

    def set_gold(self, gold: bool) -> None:
        """Make one of the main buttons the gold one, or plain again."""
        look: Look = "primary" if gold else "main"
        if look != self.look:
            self.look = look
            self.update()

    def growing(self) -> "Button":
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        return self

    def sizeHint(self) -> QSize:
        unit, least, marks = em(self), tap_size(self), bool(self.colour) + self.menu_mark
        width = self.ems * unit or width_for(self.text(), self.small, marks, unit, self._size())
        return QSize(max(least, round(width)), least)

    def minimumSizeHint(self) -> QSize:
        return QSize(tap_size(self), tap_size(self))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tapped_at = event.timestamp()
        if Field.finish_typing(self):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Count a second tap only on the button that took the first.

        Another may have appeared under the finger. A huge button answers a choice, so it takes one.
        """
        again = 0 <= event.timestamp() - self._tapped_at <= QApplication.doubleClickInterval()
        if again and not self.look.startswith("huge"):
            self.mousePressEvent(event)

    def set_enabled(self, allowed: bool) -> None:
        """Enable or disable it. Qt would pass its focus on, perhaps to a field that eats keys."""
        if self.hasFocus() and not allowed:
            self.window().setFocus()
        self.setEnabled(allowed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the focused button, which leaves Space to roll the dice."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif not event.isAutoRepeat():
            self.click()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def press_by_key(self) -> None:
        self.click()

    def let_go(self) -> None:
        """Come up without a click."""
        self.setDown(False)

    def face(self) -> QRectF:
        """What is painted: a little less than what can be tapped."""
        gap = round(em(self) / 7) + 0.5
        return QRectF(self.rect()).adjusted(gap, gap, -gap, -gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit, box = theme_of(self), em(self), self.face()
        has_plate, fill, ink, edge = True, theme.button, theme.ink, theme.line
        if self.look.endswith("primary"):
            fill, ink, edge = theme.highlight, INK_ON_GOLD, theme.accent
        elif self.lit and self.look != "tab":  # in reverse, as gold is for the next thing to do
            fill, ink, edge = theme.chosen, theme.ground, theme.chosen
        elif self.look in ("quiet", "tab"):
            has_plate, fill = self.isDown(), theme.ground
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if has_plate:
                pressed = mix(fill, theme.ink, 0.22) if self.isDown() else fill
                paint_plate(painter, box, 0.45 * unit, pressed, edge)
            if self.look == "tab":
                ink = theme.ink if self.lit else theme.muted
                if self.lit:
                    line = QRectF(
                        box.left() + unit / 2, box.bottom() - unit / 4, box.width() - unit, unit / 6
                    )
                    paint_plate(painter, line, unit / 12, ink)
            if self.hasFocus():
                paint_plate(painter, box, 0.45 * unit, None, theme.ink, unit / 7)
            self.paint_words(painter, box.adjusted(0.2 * unit, 0, -0.2 * unit, 0), ink)

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        unit, size = em(self), self._size()
        if self.colour:
            dot = QRectF(
                box.left() + 0.3 * unit, box.center().y() - 0.4 * unit, 0.8 * unit, 0.8 * unit
            )
            paint_plate(painter, dot, 0.4 * unit, self.colour, with_opacity(ink, 0.7))
            box.setLeft(dot.right() + 0.1 * unit)
        if self.menu_mark:
            at, arm = QPointF(box.right() - 0.55 * unit, box.center().y() + unit / 6), unit / 4.5
            painter.setPen(QPen(QColor(ink), unit / 10))
            painter.drawPolyline([at - QPointF(arm, arm), at, at + QPointF(arm, -arm)])
            box.setRight(box.right() - 0.85 * unit)
        if self.small:
            size = min(size, 0.46 * box.height())  # so that both lines fit
            little = max(0.78 * unit, 0.6 * size)
            under = box.translated(0, 0.53 * size)
            paint_text(painter, under, self.small, little, with_opacity(ink, 0.85), shrink=0.7)
            box.translate(0, -0.52 * little)
        least = 0.4 if self.look.startswith("huge") else 0.75  # a choice's price is never cut off
        paint_text(painter, box, self.text(), size, ink, "bold", shrink=least)

    def _size(self) -> float:
        return em(self) * (1.35 if self.text() in ("+", "−") else _SIZES.get(self.look, 1.0))


class ArrowButton(Button):
    """A button that is an arrow, pointing left or right."""

    def __init__(self, action: Callable[[], object], *, key: str, name: str) -> None:
        super().__init__("", action, key=key, name=name, look="quiet", ems=1)
        self._way = 1

    def point(self, right: bool) -> None:
        self._way = 1 if right else -1
        self.update()

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        arm, middle = 0.42 * em(self), box.center()
        tip, back = middle + QPointF(1.8 * arm * self._way, 0), -arm * self._way
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(ink), arm / 2.6, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(middle * 2 - tip, tip)
        painter.drawPolyline([tip + QPointF(back, -arm), tip, tip + QPointF(back, arm)])


def mark_as_menu(button: Button) -> Button:
    """Mark a button that opens a sheet of choices."""
    button.menu_mark = True
    return button


@guarded
class HoldButton(Button):
    """A button that is held down, by a finger or its key.

    Its action, if it has one, comes only after an unbroken hold, which fills the button.
    """

    HOLD_MS = 1200

    def __init__(self, text: str, action: Callable[[], object] | None = None, *, key: str) -> None:
        super().__init__(text, key=key)
        self._fill = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=self.HOLD_MS)
        self._fill.valueChanged.connect(self.update)
        if action:
            self.pressed.connect(self._fill.start)
            self.released.connect(self._fill.stop)
            self._fill.finished.connect(action)

    def press_by_key(self) -> None:
        self.setDown(True)
        self.pressed.emit()

    def let_go(self) -> None:
        if self.isDown():
            self.setDown(False)
            self.released.emit()

    def hideEvent(self, event: object) -> None:
        self.let_go()

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        if self._fill.state() == QVariantAnimation.State.Running:
            filled = self.face()
            filled.setWidth(filled.width() * self._fill.currentValue())
            paint_plate(painter, filled, 0.45 * em(self), with_opacity(theme_of(self).accent, 0.6))
        super().paint_words(painter, box, ink)
