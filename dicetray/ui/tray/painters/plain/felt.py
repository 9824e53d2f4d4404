"""The empty tray: a wooden rim, felt and a pool of lamplight."""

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

from dicetray.physics.rotation import Floats
from dicetray.ui.style.shapes import mix, paint_plate, with_opacity
from dicetray.ui.tray.scene import Backdrop
from dicetray.ui.tray.surface import felt_in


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


def empty_tray(backdrop: Backdrop, ratio: float) -> QPixmap:
    size, em = QSize(backdrop.width, backdrop.height), backdrop.em
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(backdrop.ground))
    whole = QRectF(0, 0, backdrop.width, backdrop.height)
    felt = QRectF(*felt_in(backdrop.width, backdrop.height, em))
    corner = 0.55 * em
    with QPainter(picture) as painter:
        sheen = QLinearGradient(whole.topLeft(), whole.bottomRight())
        sheen.setColorAt(0, mix(backdrop.rim, "#ffd9a0", 0.2))
        sheen.setColorAt(1, mix(backdrop.rim, "black", 0.25))
        fill_rounded(painter, whole, corner + felt.left(), QBrush(sheen), QBrush(_wood()))
        edge = whole.adjusted(1, 1, -1, -1)
        paint_plate(painter, edge, corner + felt.left(), None, with_opacity("#ffe2b8", 0.22), 1.5)
        inlay = 0.3 * em
        around = felt.adjusted(-inlay, -inlay, inlay, inlay)
        paint_plate(painter, around, corner + inlay, None, with_opacity("#e8c070", 0.5), em / 16)

        lamp = QRadialGradient(QPointF(0.46, 0.4), 0.8)
        lamp.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        lamp.setColorAt(0, mix(backdrop.felt, "#b9ffd9", 0.02))
        lamp.setColorAt(0.45, mix(backdrop.felt, "#000810", 0.2))
        lamp.setColorAt(1, mix(backdrop.felt, "#000810", 0.68))
        fill_rounded(painter, felt, corner, QBrush(lamp), QBrush(_nap()))
        for step in range(10):  # the rim's shadow
            inset = (step + 0.5) * em / 14
            box = felt.adjusted(inset, inset, -inset, -inset)
            paint_plate(
                painter,
                box,
                corner,
                None,
                with_opacity("black", 0.55 * (1 - step / 10) ** 2),
                em / 14,
            )
    return picture


def fill_rounded(painter: QPainter, box: QRectF, corner: float, *brushes: QBrush) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for brush in brushes:
        painter.setBrush(brush)
        painter.drawRoundedRect(box, corner, corner)
