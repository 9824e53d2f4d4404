"""Rows that wrap or turn pages, so that nothing is clipped at any width."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QLayoutItem, QSizePolicy, QWidget

from dicetray.ui.parts.button import Button
from dicetray.ui.theme import target


def _box(
    direction: QBoxLayout.Direction, widgets: Sequence[QWidget], owner: QWidget | None
) -> QWidget:
    owner = owner or QWidget()
    layout = QBoxLayout(direction, owner)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)  # each control leaves its own margin, which can still be tapped
    for widget in widgets:
        layout.addWidget(widget)
    return owner


def row(*widgets: QWidget, into: QWidget | None = None) -> QWidget:
    return _box(QBoxLayout.Direction.LeftToRight, widgets, into)


def column(*widgets: QWidget, into: QWidget | None = None) -> QWidget:
    return _box(QBoxLayout.Direction.TopToBottom, widgets, into)


def flow(*widgets: QWidget, into: QWidget | None = None) -> QWidget:
    owner = into or QWidget()
    layout = _Flow(owner)
    for widget in widgets:
        layout.addWidget(widget)
    return owner


def add(owner: QWidget, widget: QWidget) -> None:
    """One more, at the end of a row, column or flow."""
    if layout := owner.layout():
        layout.addWidget(widget)


def spring() -> QWidget:
    widget = QWidget()
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return widget


def discard(widget: QWidget) -> None:
    """Safe even while the widget is handling the tap that caused it."""
    widget.hide()
    widget.deleteLater()


def _lines(widths: Sequence[int], room: int) -> list[list[int]]:
    """The places of the widths, broken into lines that fit."""
    lines: list[list[int]] = []
    used = room
    for place, width in enumerate(widths):
        if not lines or used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(place)
        used += width
    return lines


class _Flow(QLayout):
    """Left to right, then on to a new line. Expanding widgets share what a line has left."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> Any:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> Any:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return sum(height for _, height in self._broken(width))

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items if not item.isEmpty()]
        return QSize(sum(s.width() for s in sizes), max((s.height() for s in sizes), default=0))

    def minimumSize(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        y = rect.top()
        for items, height in self._broken(rect.width()):
            widths = [min(item.sizeHint().width(), rect.width()) for item in items]
            grows = [bool(item.expandingDirections() & Qt.Orientation.Horizontal) for item in items]
            extra, x = (rect.width() - sum(widths)) // max(1, sum(grows)), rect.left()
            for item, width, growing in zip(items, widths, grows, strict=True):
                item.setGeometry(QRect(x, y, width + extra * growing, height))
                x += width + extra * growing
            y += height

    def _broken(self, width: int) -> list[tuple[list[QLayoutItem], int]]:
        shown = [item for item in self._items if not item.isEmpty()]
        sizes = [item.sizeHint() for item in shown]
        return [
            ([shown[place] for place in line], max(0, *(sizes[place].height() for place in line)))
            for line in _lines([size.width() for size in sizes], width)
        ]


class Pager(QWidget):
    """A fixed number of lines for a list of any length; More turns the page."""

    def __init__(self, make: Callable[[Any], Button], lines: int = 1) -> None:
        super().__init__()
        self.items: dict[Any, Button] = {}
        self._make, self._lines, self._page = make, lines, 0
        self._more = Button("More", self._turn, look="quiet", ems=3.2)
        self._more.setParent(self)
        self._more.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def hold(self, keys: Sequence[Hashable]) -> None:
        """Have a button for each key, keeping those that it has."""
        if list(keys) != list(self.items):
            old, self.items = self.items, {}
            for key in keys:
                self.items[key] = old.pop(key) if key in old else self._make(key)
                self.items[key].setParent(self)
            for widget in old.values():
                discard(widget)
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(3 * target(self) if self.items else 0, self._lines * target(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _turn(self) -> None:
        self._page += 1
        self._arrange()

    def _arrange(self) -> None:
        widgets, room, tall = list(self.items.values()), self.width(), target(self)
        widths = [widget.sizeHint().width() for widget in widgets]
        paged = len(_lines(widths, room)) > self._lines
        room -= self._more.sizeHint().width() * paged
        lines = _lines(widths, room)
        pages = max(1, -(-len(lines) // self._lines))
        self._page %= pages
        self._more.dress(small=f"{self._page + 1} of {pages}").setVisible(paged)
        self._more.setGeometry(room, 0, self.width() - room, self._lines * tall)
        for number, line in enumerate(lines):
            page, level = divmod(number, self._lines)
            x = 0
            for place in line:
                widgets[place].setGeometry(x, level * tall, min(widths[place], room), tall)
                widgets[place].setVisible(page == self._page)
                x += widths[place]
