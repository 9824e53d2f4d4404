"""A bare pyqtgraph view: items are placed in pixels, and there is no zoom, menu or axis."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from dicetray.ui.guard import guarded
from dicetray.ui.theme import em, mix, plate, theme_of


@guarded
class Plot(pg.GraphicsView):  # type: ignore[misc]
    CARD = True  # whether it stands alone, on a card of its own

    def __init__(self, name: str) -> None:
        self._built = False
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.bars = pg.BarGraphItem(x0=[], y0=[], width=[], height=[])
        self.addItem(self.bars)
        self._built = True

    def arrange(self) -> None:
        """Place the items for the present size and theme."""

    def annotate(self, painter: QPainter) -> None:
        """Write over the items."""

    def touched(self, at: QPointF) -> None:
        """A finger is here."""

    def set_bars(self, boxes: Sequence[QRectF], colours: Sequence[str | QColor]) -> None:
        ink = theme_of(self).ink
        self.bars.setVisible(bool(boxes))
        if boxes:
            self.bars.setOpts(
                x0=[box.left() for box in boxes],
                y0=[box.top() for box in boxes],
                width=[box.width() for box in boxes],
                height=[box.height() for box in boxes],
                brushes=[QColor(colour) for colour in colours],
                pens=[mix(colour, ink, 0.4) for colour in colours],
            )
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        theme = theme_of(self)
        painter.fillRect(rect, QColor(theme.ground if self.CARD else theme.card))
        if self.CARD:
            box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            plate(painter, box, 0.7 * em(self), theme.card, theme.line)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        self.annotate(painter)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self._built:
            self.arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched(event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
