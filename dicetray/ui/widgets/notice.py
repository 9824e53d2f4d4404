"""A calm line over the window, which never takes the focus."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dicetray.ui.style.lettering import CENTRE, text_width
from dicetray.ui.style.shapes import plate
from dicetray.ui.style.theme import em, target, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.key_names import native_name
from dicetray.ui.system.screen_reader import announce
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label

_PASSING_MS, _UNDO_MS = 5000, 15_000
_TO_CLOSE = "\n(tap to close)"


@guarded
class Notice(QWidget):
    """A sentence on a card, perhaps with Undo, which goes after a while or at a tap."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._home, self._stays = parent, False
        self._undoing: Callable[[], object] | None = None
        self._words = Label(size=1.05, align=CENTRE, wrap=True)
        self.undo = Button("Undo", self._undo, key="Ctrl+Z", look="primary", ems=5.5)
        for part in (self._words, self.undo):
            part.setParent(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.close_up)

    def text(self) -> str:
        return self._words.text()

    def say(
        self,
        text: str,
        stay: bool = False,
        undo: Callable[[], object] | None = None,
        button: str = "Undo",
    ) -> None:
        """With `stay`, until it is tapped. `button` names an action that is not an undoing."""
        self.undo.dress(button)
        self._stays, self._undoing = stay, undo
        self._words.setText(text + _TO_CLOSE if stay else text)
        self.undo.setVisible(bool(undo))
        self.place()
        self.show()
        self.raise_()
        if stay:
            self._timer.stop()
        else:
            self._timer.start(_UNDO_MS if undo else _PASSING_MS)
        how = "undoes it" if button == "Undo" else f"is {button}"
        announce(self._home, f"{text} {native_name(self.undo.key)} {how}." if undo else text)

    def add(self, text: str) -> None:
        """Say it until it is tapped, after anything else that is waiting to be read."""
        waiting = self._stays and not self.isHidden()
        self.say(self.text().removesuffix(_TO_CLOSE) + f"\n{text}" if waiting else text, stay=True)

    def withdraw(self, text: str) -> None:
        """Close it, if this is all that it says."""
        if self.text() == text + _TO_CLOSE:
            self.close_up()

    def lay_on(self, screen: QWidget) -> None:
        """Move to another screen, and turn with it. What was said in passing does not follow."""
        if screen is not self.parentWidget():
            follows = self._stays and not self.isHidden()
            self.close_up()
            self.setParent(screen)
            self.setVisible(follows)

    def close_up(self) -> None:
        if self.undo.hasFocus():
            self.window().setFocus()
        self.hide()

    def place(self) -> None:
        unit, room = em(self), self.window().width()
        gap, button = unit // 3, self.undo.sizeHint()
        beside = button.width() + gap if self._undoing else 0
        width = round(text_width(self.text(), 1.05 * unit)) + 3 * unit + beside
        width = min(width, room * 9 // 10)
        words = self._words.heightForWidth(width - beside) + unit // 2
        height = max(target(self) + 2 * gap * bool(beside), words)
        self.setGeometry((room - width) // 2, target(self) + unit, width, height)
        self._words.setGeometry(0, 0, width - beside, height)
        self.undo.setGeometry(width - beside, gap, button.width(), height - 2 * gap)

    def _undo(self) -> None:
        undoing, self._undoing = self._undoing, None
        self.close_up()
        if undoing:
            undoing()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close_up()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second tap on whatever raised it must not close it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            plate(painter, box, em(self) / 2, theme.card, theme.accent, 2)
