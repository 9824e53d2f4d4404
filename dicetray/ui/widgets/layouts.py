"""Rows and columns, and a row that wraps so that nothing is clipped at any width."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from dicetray.ui.system.guard import guarded

ARRANGE_ON = (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show)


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


def add(owner: QWidget, widget: QWidget) -> None:
    """Add a widget at the end of a row or column."""
    if layout := owner.layout():
        layout.addWidget(widget)


def spacer() -> QWidget:
    widget = QWidget()
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return widget


def settle_layouts() -> None:
    """Finish all pending layout, so that a half-arranged window is never painted.

    A change of size climbs only one widget for each pass of the event loop.
    """
    for _ in range(6):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def discard(widget: QWidget) -> None:
    """Delete a widget. This is safe even while it is handling a tap."""
    widget.hide()
    widget.deleteLater()


def break_lines(widths: Sequence[int], room: int) -> list[list[int]]:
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


def _grows(widget: QWidget) -> bool:
    return widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding


@guarded
class Flow(QWidget):
    """A row that wraps. Expanding widgets share what a line has left, and `end` keeps to the right.

    A widget rather than a QLayout, whose items PySide goes on using after Qt has deleted them.
    """

    def __init__(self, *widgets: QWidget, end: QWidget | None = None) -> None:
        super().__init__()
        self._widgets, self._end = (*widgets, end) if end else widgets, end
        self._sizes: list[tuple[QWidget, QSize]] = []  # kept, as Qt asks for them many times over
        for widget in self._widgets:
            widget.setParent(self)
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return sum(max(size.height() for _, size in line) for line in self._lines(width))

    def sizeHint(self) -> QSize:
        sizes = [size for _, size in self._shown_sizes()]
        return QSize(sum(s.width() for s in sizes), max((s.height() for s in sizes), default=0))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show, QEvent.Type.FontChange):
            self._sizes = []
            self.updateGeometry()
        if event.type() in ARRANGE_ON:
            self._arrange()
        return super().event(event)

    def _shown_sizes(self) -> list[tuple[QWidget, QSize]]:
        if not self._sizes:
            # Until it is first shown, a widget counts as hidden though nobody has hidden it.
            told = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
            self._sizes = [
                (one, one.sizeHint().expandedTo(one.minimumSize()))
                for one in self._widgets
                if not (one.isHidden() and one.testAttribute(told))
            ]
        return self._sizes

    def _lines(self, width: int) -> list[list[tuple[QWidget, QSize]]]:
        shown = self._shown_sizes()
        widths = [size.width() for _, size in shown]
        lines = break_lines(widths, width)
        if len(lines) > 1 and all(map(_grows, self._widgets)):  # even lines, with no orphan
            even = break_lines(widths, min(width, sum(widths) // len(lines) + max(widths) * 3 // 4))
            lines = even if len(even) == len(lines) else lines
        return [[shown[place] for place in line] for line in lines]

    def _arrange(self) -> None:
        y = 0
        for line in self._lines(self.width()):
            x, height = 0, max(size.height() for _, size in line)
            spare = max(0, self.width() - sum(size.width() for _, size in line))
            extra = spare // max(1, sum(_grows(widget) for widget, _ in line))
            for widget, size in line:
                width = min(size.width(), self.width()) + extra * _grows(widget)
                widget.setGeometry(
                    self.width() - width if widget is self._end else x, y, width, height
                )
                x += width
            y += height
