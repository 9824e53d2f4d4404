"""The GM's small picture of the players' screen."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row


@guarded
class _Picture(QWidget):
    """A copy of another window, in its own proportions."""

    picture: QPixmap | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            size = self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawPixmap(QRect(QPoint(), size), self.picture)
                frame = QRectF(0.5, 0.5, size.width() - 1, size.height() - 1)
                paint_plate(painter, frame, 2, None, theme_of(self).muted)


class PlayersPicture(QWidget):
    """What the players see, with Blank. It hides while they have no screen."""

    blanked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._picture = _Picture()
        self._picture.setAccessibleName("What the players see")
        self._picture.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.blank = Button("Blank", self.blanked.emit, key="Ctrl+B", ems=5)
        row(self._picture, self.blank, into=self)
        self.hide()

    def display(self, window: QWidget) -> None:
        width = round(min(window.width() / 2, max(self.width(), 200) * self.devicePixelRatioF()))
        smoothly = Qt.TransformationMode.SmoothTransformation
        self._picture.picture = window.grab().scaledToWidth(width, smoothly)
        self._picture.update()
