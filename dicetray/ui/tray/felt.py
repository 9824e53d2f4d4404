"""The empty tray: a wooden rim, felt and a pool of lamplight. And the bowl of chips."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPixmap,
    QRadialGradient,
)

from dicetray.physics.rotation import Floats, about
from dicetray.ui.style.shapes import faded, mix, plate
from dicetray.ui.style.theme import Theme
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.drawing import draw_glow, draw_still
from dicetray.ui.tray.projection import Pose


def felt_in(size: QSize, em: int) -> QRectF:
    rim = round(0.85 * em)
    return QRectF(0, 0, size.width(), size.height()).adjusted(rim, rim, -rim, -rim)


def _grain(noise: Floats, strength: float) -> QImage:
    """Specks of black and white, to lay over a colour."""
    alpha = np.clip(np.abs(noise) * strength, 0, 255).astype(np.uint32)
    pixels = np.where(noise > 0, alpha // 2 * 0x01010101, alpha << 24).astype(np.uint32)
    height, width = noise.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


@cache
def _nap() -> QImage:
    noise = np.random.default_rng(1).normal(size=(192, 192))
    return _grain(noise + np.roll(noise, (1, 1), (0, 1)) * 0.6, 7)


@cache
def _wood() -> QImage:
    random = np.random.default_rng(2)
    along = np.linspace(0, 2 * np.pi, 512, endpoint=False)
    waves = np.sin(along + random.uniform(0, 7, (64, 1))) * random.normal(size=(64, 1))
    return _grain(waves + random.normal(size=(64, 1)) * 0.6, 20)


def empty_tray(size: QSize, ratio: float, em: int, theme: Theme) -> QPixmap:
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(theme.ground))
    whole, felt = QRectF(0, 0, size.width(), size.height()), felt_in(size, em)
    corner = 0.55 * em
    with QPainter(picture) as painter:
        sheen = QLinearGradient(whole.topLeft(), whole.bottomRight())
        sheen.setColorAt(0, mix(theme.rim, "#ffd9a0", 0.2))
        sheen.setColorAt(1, mix(theme.rim, "black", 0.25))
        _fill(painter, whole, corner + felt.left(), QBrush(sheen), QBrush(_wood()))
        edge = whole.adjusted(1, 1, -1, -1)
        plate(painter, edge, corner + felt.left(), None, faded("#ffe2b8", 0.22), 1.5)
        inlay = 0.3 * em
        around = felt.adjusted(-inlay, -inlay, inlay, inlay)
        plate(painter, around, corner + inlay, None, faded("#e8c070", 0.5), em / 16)

        lamp = QRadialGradient(QPointF(0.46, 0.4), 0.8)
        lamp.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        lamp.setColorAt(0, mix(theme.felt, "#b9ffd9", 0.09))
        lamp.setColorAt(0.45, QColor(theme.felt))
        lamp.setColorAt(1, mix(theme.felt, "black", 0.55))
        _fill(painter, felt, corner, QBrush(lamp), QBrush(_nap()))
        for step in range(10):  # the rim's shadow
            inset = (step + 0.5) * em / 14
            box = felt.adjusted(inset, inset, -inset, -inset)
            plate(painter, box, corner, None, faded("black", 0.55 * (1 - step / 10) ** 2), em / 14)
    return picture


def _fill(painter: QPainter, box: QRectF, corner: float, *brushes: QBrush) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for brush in brushes:
        painter.setBrush(brush)
        painter.drawRoundedRect(box, corner, corner)


def draw_bowl(painter: QPainter, bowl: Pose, chip: Body) -> None:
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
        _fill(
            painter, QRectF(bowl.x - size, bowl.y - size, 2 * size, 2 * size), size, QBrush(turned)
        )
    for number in range(17, -1, -1):  # a sunflower's spiral makes an even heap
        out, angle = 0.135 * radius * number**0.5, 2.4 * number
        lying = about((np.cos(angle), np.sin(angle), 3), number % 5)
        x, y = bowl.x + out * np.cos(angle), bowl.y + out * np.sin(angle)
        draw_still(painter, chip, Pose(x, y, 0.26 * radius, lying))
