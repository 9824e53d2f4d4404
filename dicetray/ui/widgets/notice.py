"""A calm line over the window, which never takes the focus."""

from collections.abc import Callable, Iterator
from itertools import chain

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from dicetray.ui.style.lettering import CENTRE, text_width
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.key_names import native_name
from dicetray.ui.system.screen_reader import announce
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label

_PASSING_MS, _UNDO_MS = 5000, 15_000
_LOOK_MS = 150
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
        self.undo = Button("Undo", self._undo, key="Ctrl+Z", ems=5.5)
        for part in (self._words, self.undo):
            part.setParent(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.close_up)
        self._ground: Callable[[], QWidget] = lambda: parent
        # Buttons come and go under it, and Qt has no one signal for that.
        self._looking = QTimer(self, interval=_LOOK_MS)
        self._looking.timeout.connect(self._step_aside)

    def lie_over(self, ground: Callable[[], QWidget]) -> None:
        """Keep to the top of this widget, such as the felt, while it is shown and not covered."""
        self._ground = ground

    def text(self) -> str:
        return self._words.text()

    def say(
        self,
        text: str,
        stay: bool = False,
        undo: Callable[[], object] | None = None,
        button: str = "Undo",
    ) -> None:
        """Show the text for a while, or with `stay` until a tap. `button` labels `undo`."""
        self.undo.display(button)
        self._stays, self._undoing = stay, undo
        self._words.setText(text + _TO_CLOSE if stay else text)
        self.undo.setVisible(bool(undo))
        self.show()
        self.place()
        self.raise_()
        self._looking.start()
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
            self.place()

    def close_up(self) -> None:
        if self.undo.hasFocus():
            self.window().setFocus()
        self.hide()

    def place(self) -> None:
        """Take the best place that covers no button or field, off its ground if need be."""
        if self.isHidden():
            return
        room, taken = self._room(), self._controls()
        places = chain(self._places(room), self._places(self.window().rect()))
        clear = (one for one in places if not taken.intersects(one))
        self.setGeometry(next(clear, None) or next(self._places(room)))
        gap, beside = em(self) // 3, self._button_width()
        words = self.width() - beside
        self._words.setGeometry(0, 0, words, self.height())
        self.undo.setGeometry(words, gap, beside - gap, self.height() - 2 * gap)

    def _step_aside(self) -> None:
        if self.isHidden():
            self._looking.stop()
        elif self._controls().intersects(self.geometry()):
            self.place()

    def _layers(self) -> list[QWidget]:
        """What can be reached under the notice: a sheet if one fills the screen, or else all."""
        screen = self.window()
        shown = [
            one
            for one in screen.children()
            if isinstance(one, QWidget) and one is not self and not one.isHidden()
        ]
        return [one for one in shown if one.geometry() == screen.rect()][-1:] or shown

    def _controls(self) -> QRegion:
        """The parts of the screen that are taken by buttons and fields."""
        screen, taken = self.window(), QRegion()
        for layer in self._layers():
            for one in (layer, *layer.findChildren(QWidget)):
                if isinstance(one, QAbstractButton | QLineEdit) and one.isVisible():
                    taken += one.visibleRegion().translated(one.mapTo(screen, QPoint()))
        return taken

    def _room(self) -> QRect:
        screen, ground = self.window(), self._ground()
        reached = any(one is ground or one.isAncestorOf(ground) for one in self._layers())
        if reached and ground.isVisibleTo(screen):
            rim = em(self)
            return QRect(ground.mapTo(screen, QPoint()), ground.size()).adjusted(rim, rim, -rim, 0)
        return screen.rect()

    def _places(self, room: QRect) -> Iterator[QRect]:
        """The places to try in this room, best first: wide, then high, then central."""
        unit, beside = em(self), self._button_width()
        one_line = round(text_width(self.text(), 1.05 * unit)) + 3 * unit + beside
        widest = min(one_line, room.width())
        for width in range(widest, min(widest, 8 * unit + beside) - 1, -3 * unit):
            words = self._words.heightForWidth(width - beside) + unit // 2
            height = max(tap_size(self) + 2 * (unit // 3) * bool(beside), words)
            middle, last = room.left() + (room.width() - width) // 2, room.right() + 1 - width
            lefts = sorted(
                {middle, *range(room.left(), last + 1, unit)}, key=lambda x: abs(x - middle)
            )
            tops = range(room.top(), max(room.top(), room.bottom() - height) + 1, unit // 2)
            yield from (QRect(left, top, width, height) for top in tops for left in lefts)

    def _button_width(self) -> int:
        return self.undo.sizeHint().width() + em(self) // 3 if self._undoing else 0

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
            paint_plate(painter, box, em(self) / 2, theme.card, theme.accent, 2)
