"""Scrolling by finger, with a slim bar."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QScroller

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
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
