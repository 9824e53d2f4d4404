"""A calm line over the window, which never takes the keys."""

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dicetray.ui.style.lettering import CENTRE, text_width
from dicetray.ui.style.shapes import plate
from dicetray.ui.style.theme import em, target, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.label import Label

_PASSING_MS = 5000


@guarded
class Notice(Label):
    """A sentence on a card, which goes after a while or at a tap."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(size=1.05, align=CENTRE, wrap=True)
        self.setParent(parent)
        self.hide()
        self._timer = QTimer(self, singleShot=True, interval=_PASSING_MS)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, stay: bool = False) -> None:
        """With `stay`, until it is tapped."""
        self.setText(f"{text}\n(tap to close)" if stay else text)
        self.place()
        self.show()
        self.raise_()
        if stay:
            self._timer.stop()
        else:
            self._timer.start()

    def place(self) -> None:
        unit, room = em(self), self.window().width()
        width = min(round(text_width(self.text(), 1.05 * unit)) + 3 * unit, room * 9 // 10)
        height = max(target(self), self.heightForWidth(width) + unit // 2)
        self.setGeometry((room - width) // 2, target(self) + unit, width, height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            plate(painter, box, em(self) / 2, theme.card, theme.accent, 2)
        super().paintEvent(event)
