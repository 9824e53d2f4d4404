"""All the art of one body, side by side in one picture."""

from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from dicetray.ui.tray.bodies import Art
from dicetray.ui.tray.painters.plain.engraving import inlay


def grid_for(seats: int) -> tuple[int, int]:
    """The numbers of columns and rows in the atlas."""
    columns = ceil(seats**0.5)
    return columns, ceil(seats / columns)


def atlas(arts: tuple[Art | None, ...], body_colour: str) -> QImage:
    """One picture of all a die's faces, in the order of its seats, as premultiplied RGBA."""
    cell = 160 if len(arts) > 6 else 320
    columns, rows = grid_for(len(arts))
    image = QImage(columns * cell, rows * cell, QImage.Format.Format_RGBA8888_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        for seat, art in enumerate(arts):
            if art:
                row, column = divmod(seat, columns)
                painter.drawImage(column * cell, row * cell, inlay(art, body_colour, cell))
    # Declared as straight alpha, or Qt would undo the premultiplying that filtering needs.
    image.reinterpretAsFormat(QImage.Format.Format_RGBA8888)
    return image
