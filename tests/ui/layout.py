"""What must be true of any screen or sheet, at any size."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLineEdit


def assert_fits(seat):
    """Every control has a name, is 48 pixels each way, and is neither clipped nor covered."""
    layer = seat.window.sheet or seat.face
    fields = [field for field in layer.findChildren(QLineEdit) if field.isVisibleTo(layer)]
    boxes = {}
    for control in seat.buttons() + fields:
        name = control.accessibleName() or control.text()
        assert name and min(control.width(), control.height()) >= 48, name
        if seat.window.sheet and seat.window.sheet._scroll.isAncestorOf(control):
            assert control.mapTo(layer, control.rect().topRight()).x() < layer.width(), name
            continue
        parent = control.parentWidget()
        while parent is not layer.parentWidget():
            assert parent.rect().contains(QRect(control.mapTo(parent, QPoint()), control.size())), (
                name
            )
            parent = parent.parentWidget()
        boxes[control] = QRect(control.mapTo(layer, QPoint()), control.size())
    for one, other in combinations(boxes, 2):
        assert not boxes[one].intersects(boxes[other]), (one.text(), other.text())
