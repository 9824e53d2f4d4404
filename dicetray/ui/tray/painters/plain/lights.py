"""Sparks, ripples and rays."""

from functools import lru_cache
from math import degrees

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QRadialGradient

from dicetray.ui.style.shapes import mix, with_opacity
from dicetray.ui.tray.scene import Rays, Ripple, Spark
from dicetray.ui.tray.surface import Box

_STAR_PIXELS, _BEAM_PIXELS = 96, 320


def draw_spark(painter: QPainter, spark: Spark) -> None:
    star = _star(spark.colour)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(QRectF(*Box.around(spark.x, spark.y, spark.reach)), star, star.rect())


def draw_ripple(painter: QPainter, ripple: Ripple) -> None:
    ring = QPainterPath()
    for edge in (ripple.reach - ripple.width, ripple.reach):
        ring.addEllipse(QPointF(ripple.x, ripple.y), edge, edge)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(ring, with_opacity(ripple.colour, ripple.opacity))


def draw_rays(painter: QPainter, rays: Rays) -> None:
    painter.save()
    painter.setClipRect(QRectF(*rays.within), Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setOpacity(rays.opacity)
    painter.translate(rays.x, rays.y)
    painter.rotate(degrees(rays.turn))
    painter.drawImage(QRectF(*Box.around(0, 0, rays.reach)), _beams(rays.colour))
    painter.restore()


@lru_cache(maxsize=2)
def _beams(colour: str) -> QImage:
    """A picture of soft, uneven beams of light."""
    y, x = np.mgrid[-1 : 1 : _BEAM_PIXELS * 1j, -1 : 1 : _BEAM_PIXELS * 1j].astype(np.float32)
    turn, near = np.arctan2(y, x), np.maximum(1 - np.hypot(x, y), 0)
    beams = (0.5 + 0.3 * np.sin(13 * turn) + 0.2 * np.sin(29 * turn + 1)) ** 3
    alpha = np.minimum(1.3 * beams * near**2 + 0.8 * near**7, 1)
    pixels = (255 * alpha).astype(np.uint32) << 24 | QColor(colour).rgb() & 0xFFFFFF
    image = QImage(pixels.data, _BEAM_PIXELS, _BEAM_PIXELS, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@lru_cache(maxsize=4)
def _star(colour: str) -> QPixmap:
    picture = QPixmap(_STAR_PIXELS, _STAR_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    star = QPainterPath(QPointF(0, -1))
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        star.quadTo(0, 0, x, y)
    halo, core = QRadialGradient(0, 0, 0.8), QRadialGradient(0, 0, 0.7)
    halo.setStops(
        [
            (0, with_opacity(colour, 0.8)),
            (0.4, with_opacity(colour, 0.25)),
            (1, with_opacity(colour, 0)),
        ]
    )
    core.setStops([(0, mix(colour, "white", 0.95)), (1, mix(colour, "white", 0.1))])
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(-1, -1, 2, 2)
        painter.fillRect(QRectF(-1, -1, 2, 2), halo)
        painter.fillPath(star, core)
    return picture
