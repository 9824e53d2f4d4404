"""Places to type."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import read_number
from dicetray.ui.style.lettering import font, paint_text
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded


@guarded
class Field(QLineEdit):
    """A line to type in."""

    SIZE = 1.1  # of its type, in ems

    def __init__(self, name: str, hint: str = "", ems: float = 12) -> None:
        super().__init__()
        self.ems = ems
        self._fresh = False  # whether a key has gone down since it took the focus
        self.setFrame(False)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        clear = QPalette()
        clear.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(clear)

    @staticmethod
    def finish_typing(near: QWidget) -> bool:
        """Commit whatever field has the focus. Returns False if its text is refused."""
        focused = near.window().focusWidget()
        if not isinstance(focused, Field):
            return True
        accepted = focused.commit()
        near.window().setFocus()
        return accepted

    def commit(self) -> bool:
        return True

    def unit(self) -> int:
        parent = self.parentWidget()
        return em(parent or self)

    def rescale(self) -> None:
        """Set the font again, since a field's own does not follow the window's."""
        self.setFont(font(self.SIZE * self.unit(), "bold"))
        self.setTextMargins(self.unit() // 2, 0, self.unit() // 2, 0)

    def sizeHint(self) -> QSize:
        least = tap_size(self.parentWidget() or self)
        return QSize(max(least, round(self.ems * self.unit())), least)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.rescale()
        elif event.type() == QEvent.Type.FocusIn:
            self._fresh = False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._fresh |= not event.isAutoRepeat()
        if event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable():
            event.ignore()  # it is for the notice
        elif self._fresh:  # and not the key that opened its sheet, still held
            super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = theme_of(self), self.unit()
        gap = round(unit / 7) + 0.5
        with QPainter(self) as painter:
            box = QRectF(self.rect()).adjusted(gap, gap, -gap, -gap)
            edge = theme.accent if self.hasFocus() else theme.line
            paint_plate(painter, box, 0.45 * unit, theme.card, edge, 1 + self.hasFocus())
            self.paint_under(painter, box)
        super().paintEvent(event)

    def paint_under(self, painter: QPainter, box: QRectF) -> None:
        pass


@guarded
class NumberField(Field):
    """A field for a number, which takes effect as it is typed. A bad one changes nothing."""

    SIZE = 1.3

    def __init__(
        self,
        name: str,
        limits: tuple[int, int],
        change: Callable[[int], object],
        say: Callable[[str], object],
        caption: str = "",
    ) -> None:
        super().__init__(name, ems=4.4 if caption else 3.1)
        self.value, self.limits, self.caption = limits[0], limits, caption
        self._change, self._say = change, say
        self._before: int | None = None  # the value when typing began
        # Gives a way to undo what half-typed numbers did, if changing the value back would not.
        self.checkpoint: Callable[[], Callable[[], object]] | None = None
        self._go_back: Callable[[], object] | None = None
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.textEdited.connect(self._apply_typing)

    def display(self, value: int) -> None:
        self.value = value
        if self._before is None:
            self.setText(str(value))

    def commit(self) -> bool:
        before, self._before = self._before, None
        if before is None:
            return True
        try:
            accepted = self._change(self._read()) is not False
        except RuleError as error:
            self._say(str(error))
            accepted = False
        if not accepted and self._go_back:
            self._go_back()
        elif not accepted and before != self.value:
            self._change(before)
        self.display(self.value)
        return accepted

    def rescale(self) -> None:
        super().rescale()
        self.setTextMargins(0, 0, 0, round(0.75 * self.unit()) if self.caption else 0)

    def paint_under(self, painter: QPainter, box: QRectF) -> None:
        unit = self.unit()
        under = QRectF(box.left(), box.center().y() + 0.22 * unit, box.width(), 0.9 * unit)
        paint_text(painter, under, self.caption, 0.75 * unit, theme_of(self).muted, shrink=0.8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            # Space goes on to roll, but never with a number that was refused.
            event.setAccepted(not self.commit() or event.key() != Qt.Key.Key_Space)
            self.window().setFocus()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: object) -> None:
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)

    def _read(self) -> int:
        return read_number(self.accessibleName(), self.text(), *self.limits)

    def _apply_typing(self) -> None:
        if self._before is None:
            self._before, self._go_back = self.value, self.checkpoint and self.checkpoint()
        try:
            self._change(self._read())
        except RuleError:
            return  # it may be half typed; `commit` has the last word
