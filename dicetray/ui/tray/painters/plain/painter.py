"""Drawing a scene item by item, and knowing how far each item reaches."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPixmap, QRegion

from dicetray.ui.style.lettering import CENTRE, LEFT, RIGHT, paint_paragraph, paint_text
from dicetray.ui.style.shapes import paint_plate, with_opacity
from dicetray.ui.tray.painters import DrawDice
from dicetray.ui.tray.painters.plain.bowl import BOWL_REACH, draw_bowl
from dicetray.ui.tray.painters.plain.dice import STILL_REACH, draw_glow, draw_moving, draw_still
from dicetray.ui.tray.painters.plain.felt import empty_tray
from dicetray.ui.tray.painters.plain.lights import draw_rays, draw_ripple, draw_spark
from dicetray.ui.tray.scene import (
    Backdrop,
    Bowl,
    Glow,
    Item,
    Line,
    Moving,
    Paragraph,
    Plate,
    Rays,
    Ripple,
    Scene,
    Spark,
    Still,
)
from dicetray.ui.tray.surface import Box

_ALIGN = {
    "left": LEFT,
    "centre": CENTRE,
    "right": RIGHT,
    "top-right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop,
}
_MOST_PATCHES = 24  # beyond this, clipping to each costs more than it saves


class PlainPainter:
    """A `Painter` that uses QPainter, over a kept picture of the empty tray.

    With another way to draw the dice, it is the shaded painter too.
    """

    def __init__(self, dice: DrawDice = draw_moving) -> None:
        self._dice = dice
        self._empty = QPixmap()
        self._empty_of: tuple[Backdrop, float] | None = None

    def paint(self, device: QPaintDevice, scene: Scene, region: QRegion) -> None:
        wanted = scene.backdrop, device.devicePixelRatioF()
        if wanted != self._empty_of:
            self._empty = QPixmap()  # or two would be in memory at once
            self._empty, self._empty_of = empty_tray(*wanted), wanted
        whole = region == QRegion(0, 0, scene.backdrop.width, scene.backdrop.height)
        with QPainter(device) as painter:
            painter.drawPixmap(0, 0, self._empty)
            for item in scene.items:
                if whole or region.intersects(_bounds(item, scene.backdrop)):
                    _draw(painter, item, self._dice)

    def changed(self, before: Scene, after: Scene) -> QRegion:
        backdrop = after.backdrop
        whole = QRegion(0, 0, backdrop.width, backdrop.height)
        if before.backdrop != backdrop:
            return whole
        old, new = dict.fromkeys(before.items), dict.fromkeys(after.items)
        different = old.keys() ^ new.keys()
        if len(different) > _MOST_PATCHES:
            return whole
        if [one for one in old if one in new] != [one for one in new if one in old]:
            return whole  # the same things, stacked another way
        region = QRegion()
        for item in different:
            region = region.united(_bounds(item, backdrop))
        return region


def _draw(painter: QPainter, item: Item, dice: DrawDice) -> None:
    match item:
        case Still():
            draw_still(painter, item.body, item.pose, item.dim, dice)
        case Line():
            colour, align = with_opacity(item.colour, item.opacity), _ALIGN[item.align]
            box = QRectF(*item.box)
            paint_text(painter, box, item.text, item.size, colour, item.style, align, item.shrink)
        case Paragraph():
            box, align = QRectF(*item.box), _ALIGN[item.align]
            paint_paragraph(painter, box, item.text, item.size, item.colour, item.style, align)
        case Moving():
            dice(painter, item.placed)
        case Glow():
            painter.setOpacity(item.opacity)
            draw_glow(painter, item.x, item.y, item.reach, item.colour)
            painter.setOpacity(1)
        case Spark():
            draw_spark(painter, item)
        case Ripple():
            draw_ripple(painter, item)
        case Rays():
            draw_rays(painter, item)
        case Plate():
            fill = with_opacity(item.fill, item.opacity) if item.fill else None
            paint_plate(painter, QRectF(*item.box), item.corner, fill, item.edge, item.thickness)
        case Bowl():
            draw_bowl(painter, item, dice)


def _bounds(item: Item, backdrop: Backdrop) -> QRect:
    """A rectangle outside which the item leaves no mark."""
    match item:
        case Still():
            return _rect(Box.around(item.pose.x, item.pose.y, STILL_REACH * item.pose.radius), 0)
        case Line():  # accents and tails reach out of the box
            return _rect(item.box, item.size)
        case Paragraph():
            return _rect(item.box, 0)
        case Rays():
            return _rect(item.within, 0)
        case Glow() | Spark() | Ripple():
            return _rect(Box.around(item.x, item.y, 1.05 * item.reach), 0)
        case Plate():
            return _rect(item.box, item.thickness)
        case Bowl():
            return _rect(Box.around(item.x, item.y, BOWL_REACH * item.radius), 0)
        case Moving():
            return QRect(0, 0, backdrop.width, backdrop.height)


def _rect(box: Box, spare: float) -> QRect:
    spare += 3  # for rounding and soft edges
    left, top, width, height = box
    width, height = int(max(width, 0) + 2 * spare), int(max(height, 0) + 2 * spare)
    return QRect(int(left - spare), int(top - spare), width, height)
