"""The bowl that chips are drawn from."""

from functools import lru_cache
from math import ceil, floor

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap, QRadialGradient

from dicetray.physics.rotation import about
from dicetray.ui.tray.painters import DrawDice
from dicetray.ui.tray.painters.plain.dice import draw_glow, draw_still
from dicetray.ui.tray.painters.plain.felt import fill_rounded
from dicetray.ui.tray.pose import Pose
from dicetray.ui.tray.scene import Bowl

BOWL_REACH = 1.55  # with its shadow, in radii


def draw_bowl(painter: QPainter, bowl: Bowl, draw: DrawDice) -> None:
    half = ceil(BOWL_REACH * bowl.radius)
    left, top = floor(bowl.x) - half, floor(bowl.y) - half
    within = replace(bowl, x=bowl.x - left, y=bowl.y - top)
    ratio = painter.device().devicePixelRatio()
    painter.drawPixmap(left, top, _picture(within, 2 * half, ratio, draw))


@lru_cache(maxsize=2)
def _picture(bowl: Bowl, side: int, ratio: float, draw: DrawDice) -> QPixmap:
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _draw(painter, bowl, draw)
    return picture


def _draw(painter: QPainter, bowl: Bowl, draw: DrawDice) -> None:
    centre, radius = QPointF(bowl.x, bowl.y), bowl.radius
    painter.setOpacity(0.7)
    draw_glow(painter, bowl.x + radius / 14, bowl.y + radius / 8, 1.35 * radius, "black")
    painter.setOpacity(1)
    for share, towards, near, far in (
        (1, -0.5, "#a8703c", "#3d220e"),
        (0.87, 0.45, "#6b401d", "#170c04"),
    ):
        turned = QRadialGradient(centre + QPointF(towards, towards) * radius, 1.6 * radius)
        turned.setColorAt(0, QColor(near))
        turned.setColorAt(1, QColor(far))
        size = share * radius
        fill_rounded(
            painter, QRectF(bowl.x - size, bowl.y - size, 2 * size, 2 * size), size, QBrush(turned)
        )
    for number in range(17, -1, -1):  # a sunflower's spiral makes an even heap
        out, angle = 0.135 * radius * number**0.5, 2.4 * number
        way = number % 5  # chips that lie the same way share one picture
        lying = about((np.cos(2.4 * way), np.sin(2.4 * way), 3), way)
        x, y = bowl.x + out * np.cos(angle), bowl.y + out * np.sin(angle)
        draw_still(painter, bowl.chip, Pose(x, y, 0.26 * radius, lying), draw=draw)
