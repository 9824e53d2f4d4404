"""Sparks, ripples and rays."""

from functools import lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QRadialGradient

from dicetray.ui.style.shapes import faded, mix
from dicetray.ui.tray.scene import Rays, Ripple, Spark
from dicetray.ui.tray.surface import Box

_RAYS = 18
_STAR_PIXELS = 96


def draw_spark(painter: QPainter, spark: Spark) -> None:
    star = _star(spark.colour)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(QRectF(*Box.around(spark.x, spark.y, spark.reach)), star, star.rect())


def draw_ripple(painter: QPainter, ripple: Ripple) -> None:
    ring = QPainterPath()
    for edge in (ripple.reach - ripple.width, ripple.reach):
        ring.addEllipse(QPointF(ripple.x, ripple.y), edge, edge)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(ring, faded(ripple.colour, ripple.opacity))


def draw_rays(painter: QPainter, rays: Rays) -> None:
    centre, fan = QPointF(rays.x, rays.y), QPainterPath()
    for ray in range(_RAYS):
        turns = (rays.turn + 2 * pi * (ray + part) / _RAYS for part in (0, 0.3 + 0.2 * (ray % 2)))
        fan.addPolygon([centre, *(centre + QPointF(cos(at), sin(at)) * rays.reach for at in turns)])
    fall = QRadialGradient(centre, rays.reach)
    for at, strength in ((0, 1), (0.2, 0.8), (0.55, 0.25), (0.97, 0)):
        fall.setColorAt(at, faded(rays.colour, strength * rays.opacity))
    painter.save()
    painter.setClipRect(QRectF(*rays.within), Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(fan, fall)
    painter.restore()


@lru_cache(maxsize=4)
def _star(colour: str) -> QPixmap:
    picture = QPixmap(_STAR_PIXELS, _STAR_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    star = QPainterPath(QPointF(0, -1))
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        star.quadTo(0, 0, x, y)
    halo, core = QRadialGradient(0, 0, 0.8), QRadialGradient(0, 0, 0.7)
    halo.setStops([(0, faded(colour, 0.8)), (0.4, faded(colour, 0.25)), (1, faded(colour, 0))])
    core.setStops([(0, mix(colour, "white", 0.95)), (1, mix(colour, "white", 0.1))])
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(-1, -1, 2, 2)
        painter.fillRect(QRectF(-1, -1, 2, 2), halo)
        painter.fillPath(star, core)
    return picture
