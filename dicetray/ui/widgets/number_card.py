"""A character's card: all their numbers at once, in the order of their sheet."""

from collections.abc import Collection, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from dicetray.ui.style.lettering import LEFT, RIGHT, font, paint_text, text_width
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import discard
from dicetray.ui.widgets.scrolling import scroll_by_finger

_USUAL_EMS, _LEAST_EMS = 9.5, 6.5  # of a tile's width
_LARGEST = 1.3  # times the usual size of a tile and its words, on a card with room to spare
_TALLEST = 1.6  # times the least height of a tile


class NumberTile(Button):
    """One number on a card: its name, on two lines if need be, and its value."""

    value = ""

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        spare = min(self.height() / tap_size(self), self.width() / (_USUAL_EMS * em(self)))
        unit = em(self) * min(max(1, spare), _LARGEST)
        box = box.adjusted(0.3 * unit, 0, -0.3 * unit, 0)
        size = unit * (1.4 if len(self.value) <= 3 else 1.1)
        width = min(text_width(self.value, size, "bold") + 1, 0.55 * box.width())
        value_box = box.adjusted(box.width() - width, 0, 0, 0)
        paint_text(painter, value_box, self.value, size, ink, "bold", RIGHT, shrink=0.65)
        box.setRight(value_box.left() - 0.3 * unit)
        capitals = 2 if len(self.text()) == 2 else 1  # HP and AC are initials
        name = self.text()[:capitals].upper() + self.text()[capitals:100]
        if " " not in name or text_width(name, unit) <= box.width():
            paint_text(painter, box, name, unit, ink, align=LEFT, shrink=0.75)
            return
        size = 0.85 * unit
        for shift, line in zip((-0.55, 0.55), _two_lines(name, size, box.width()), strict=True):
            paint_text(
                painter, box.translated(0, shift * size), line, size, ink, align=LEFT, shrink=0.85
            )


def _two_lines(name: str, size: float, width: float) -> tuple[str, str]:
    """A name of several words on two lines. Its start and its end tell most, so both are kept."""
    words = name.split(" ")
    fitting = (n for n in range(1, len(words)) if text_width(" ".join(words[:n]), size) <= width)
    split = max(fitting, default=1)
    rest = " ".join(words[split:])
    smallest = QFontMetricsF(font(int(0.85 * size)))
    cut = Qt.TextElideMode.ElideRight if split > 1 else Qt.TextElideMode.ElideMiddle
    return " ".join(words[:split]), smallest.elidedText(rest, cut, width)


@guarded
class NumberCard(QScrollArea):
    """A tile for each number. The tiles narrow to fit, and scroll only when they can no more."""

    tapped = Signal(str)  # with the number's name

    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[str, NumberTile] = {}
        self._numbers: list[tuple[str, int | str]] = []
        self._grid = QWidget()
        self.setWidget(self._grid)
        self.setAccessibleName("Numbers")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll_by_finger(self)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def display(self, numbers: Sequence[tuple[str, int | str]], lit: Collection[str] = ()) -> None:
        """Show these numbers, with the ones named in `lit` switched on."""
        if list(numbers) != self._numbers:
            self._numbers = list(numbers)
            self._lay_tiles()
        for name, tile in self.tiles.items():
            tile.display(lit=name in lit).setAccessibleDescription(tile.value)

    def _lay_tiles(self) -> None:
        old, self.tiles = self.tiles, {}
        for name, value in self._numbers:
            tile = old.pop(name) if name in old else self._new_tile(name)
            tile.value = str(value).replace("-", "−") if isinstance(value, int) else value
            tile.update()
            if self.tiles:
                QWidget.setTabOrder(next(reversed(self.tiles.values())), tile)
            self.tiles[name] = tile
        for tile in old.values():
            discard(tile)
        self.updateGeometry()
        self._arrange()

    def heightForWidth(self, width: int) -> int:
        return max(1, self._rows(self._columns(width, _USUAL_EMS))) * tap_size(self)

    def sizeHint(self) -> QSize:
        width = ceil(5 * _USUAL_EMS * em(self))
        return QSize(width, self.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(tap_size(self), tap_size(self))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._arrange()
        return super().viewportEvent(event)

    def _new_tile(self, name: str) -> NumberTile:
        tile = NumberTile(name, partial(self.tapped.emit, name), ems=1)
        tile.setParent(self._grid)
        tile.show()
        return tile

    def _columns(self, width: int, ems: float) -> int:
        return max(1, int(width / (ems * em(self))))

    def _rows(self, columns: int) -> int:
        return ceil(len(self.tiles) / columns)

    def _arrange(self) -> None:
        # The whole width decides the columns, so that a scroll bar cannot change its own cause.
        least, height = tap_size(self), self.height()
        fewest = self._columns(self.width(), 1.2 * _USUAL_EMS)
        most = self._columns(self.width(), _LEAST_EMS)
        columns = next((n for n in range(fewest, most) if self._rows(n) * least <= height), most)
        rows, width = self._rows(columns), self.viewport().width()
        tall = max(least, min(height // max(1, rows), round(_TALLEST * least)))
        self._grid.resize(width, rows * tall)
        for place, tile in enumerate(self.tiles.values()):
            level, across = divmod(place, columns)
            left, right = (width * n // columns for n in (across, across + 1))
            tile.setGeometry(left, level * tall, right - left, tall)
