"""A bare pyqtgraph view: items are placed in pixels, and there is no zoom, menu or axis."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from dicetray.ui.style.shapes import mix, paint_card
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded

_EVERYWHERE = QRectF(0, 0, 20_000, 20_000)


@guarded
class _BarsOfOneColour(pg.BarGraphItem):  # type: ignore[misc]
    """Rectangles that share a brush and a pen."""

    def __init__(self) -> None:
        super().__init__(x0=[0], y0=[0], width=[0], height=[0])
        self._colours = ("", "")

    def lay(self, boxes: Sequence[QRectF], colour: str, ink: str) -> None:
        x, y, width, height = np.array([box.getRect() for box in boxes]).T
        changed, self._colours = self._colours != (colour, ink), (colour, ink)
        look = {"brush": QColor(colour), "pen": mix(colour, ink, 0.4)} if changed else {}
        self.setOpts(x0=x, y0=y, width=width, height=height, **look)

    def boundingRect(self) -> QRectF:
        """A rectangle that covers any view. The true bounds cost more to find than they save."""
        return _EVERYWHERE


@guarded
class Plot(pg.GraphicsView):  # type: ignore[misc]
    """The base of every chart, which places its own items and writes its own labels."""

    CARD = True  # whether it stands alone, on a card of its own

    def __init__(self, name: str) -> None:
        self._built = False
        self.waiting = ""  # said while there is nothing to draw
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self._bars: list[_BarsOfOneColour] = []
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._built = True

    def arrange(self) -> None:
        """Place the items for the present size and theme."""

    def annotate(self, painter: QPainter) -> None:
        """Write over the items."""

    def handle_tap(self, at: QPointF) -> None:
        """React to a tap at this point of the chart."""

    def set_bars(self, boxes: Sequence[QRectF], colours: Sequence[str]) -> None:
        """Show these bars, as one item for each colour: a brush for each bar is much slower."""
        ink, wanted = theme_of(self).ink, list(dict.fromkeys(colours))
        while len(self._bars) < len(wanted):
            self._bars.append(_BarsOfOneColour())
            self.addItem(self._bars[-1])
        for place, item in enumerate(self._bars):
            item.setVisible(place < len(wanted))
        for item, colour in zip(self._bars, wanted, strict=False):
            own = [box for box, its in zip(boxes, colours, strict=True) if its == colour]
            item.lay(own, colour, ink)
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        theme = theme_of(self)
        painter.fillRect(rect, QColor(theme.ground if self.CARD else theme.card))
        if self.CARD:
            paint_card(painter, self)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        self.annotate(painter)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self._built:
            self.resetCachedContent()  # pyqtgraph keeps a picture of the background
            self.arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.handle_tap(event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
