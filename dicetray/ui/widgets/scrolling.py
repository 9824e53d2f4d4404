"""Scrolling by finger, with a slim bar."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QPlainTextEdit,
    QScroller,
    QScrollerProperties,
    QWidget,
)
from shiboken6 import isValid

_BY_FINGER = "scrollsByFinger"
_BAR = """
QScrollBar { width: 12px; background: transparent; }
QScrollBar::handle { background: #7d878d; border-radius: 3px; margin: 2px 1px 2px 5px;
                     min-height: 48px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


def scroll_by_finger(area: QAbstractScrollArea) -> None:
    area.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.verticalScrollBar().setStyleSheet(_BAR)
    area.viewport().setProperty(_BY_FINGER, True)


def scrolls_by_finger(viewport: QWidget) -> bool:
    return bool(viewport.property(_BY_FINGER))


class Drag:
    """One finger's pull on a list, which coasts on when it lifts."""

    def __init__(self, viewport: QWidget, at: QPointF, now: float) -> None:
        self._scroller = scroller = QScroller.scroller(viewport)
        self.caught = scroller.state() == QScroller.State.Scrolling  # it landed to stop the list
        self.moving = False
        area = viewport.parentWidget()
        # Plain text scrolls by lines, and all else by pixels.
        self._step = area.fontMetrics().lineSpacing() if isinstance(area, QPlainTextEdit) else 1
        properties, metric = scroller.scrollerProperties(), QScrollerProperties.ScrollMetric
        properties.setScrollMetric(metric.DragStartDistance, 0.0)
        properties.setScrollMetric(metric.OvershootDragDistanceFactor, 0.0)
        properties.setScrollMetric(metric.OvershootScrollDistanceFactor, 0.0)
        scroller.setScrollerProperties(properties)
        scroller.stop()
        self._tell(QScroller.Input.InputPress, at, now)

    def move(self, at: QPointF, now: float) -> None:
        self.moving = True
        self._tell(QScroller.Input.InputMove, at, now)

    def release(self, at: QPointF, now: float) -> None:
        if self.moving:
            self._tell(QScroller.Input.InputRelease, at, now)
        else:
            self.stop()

    def stop(self) -> None:
        if isValid(self._scroller):
            self._scroller.stop()

    def _tell(self, what: QScroller.Input, at: QPointF, now: float) -> None:
        if isValid(self._scroller):
            self._scroller.handleInput(what, QPointF(0, at.y() / self._step), round(1000 * now))
