"""Drawing solids with QPainter: no GPU, and the same picture offscreen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QPixmapCache, QPolygonF, QTransform

from dicetray.physics.rotation import Floats, about
from dicetray.physics.solids import solid
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.engraving import engraving
from dicetray.ui.tray.mesh import Mesh, mesh_of
from dicetray.ui.tray.shading import brightness, glow, shading

# The eye is a little in front and to one side, so that even a cube shows its depth.
_VIEW = about((0, 1, 0), -0.11) @ about((1, 0, 0), -0.2)
_TURNS = np.linspace(0, 2 * np.pi, 36, endpoint=False)
_AROUND = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_UP = _VIEW @ np.array([0, 0, 1.0])
_D4_UP = _VIEW @ np.array([0, 0.45, 0.89])  # also when it leans back in the line-up
_LEAN = about((1, 0, 0), -0.95)
_FACE_ON = _VIEW.T @ about((1, 0, 0), -0.06)
_DUSK = QColor(8, 34, 29, 112)


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    radius: float  # in pixels
    rotation: Floats
    lift: float = 0.0  # above the felt, in radii
    bold: float = 1.0  # how much the numeral on top is enlarged


Placed = tuple[Body, Pose]


def upright(body: Body) -> Floats:
    """Its value turned to the eye. A d4 leans back, to show the numeral at its top corner."""
    seat: Floats = solid(body.solid).seats[body.seat]
    if body.solid in ("d6", "disc"):
        return seat
    return (_LEAN if body.solid == "d4" else _FACE_ON) @ seat


def draw_moving(painter: QPainter, placed: Sequence[Placed]) -> None:
    for body, pose in placed:
        _shadow(painter, body, pose)
    for body, pose in sorted(placed, key=lambda one: one[1].lift):
        _solid(painter, body, pose)


def draw_still(painter: QPainter, body: Body, pose: Pose, dim: bool = False) -> None:
    """From a kept picture, which is quick and can be dimmed as one."""
    ratio = painter.device().devicePixelRatio()
    half = math.ceil(1.6 * pose.radius)
    key = f"{hash((body, pose.radius, pose.bold, dim, ratio, pose.rotation.tobytes()))}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(round(2 * half * ratio), round(2 * half * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            draw_moving(own, [(body, replace(pose, x=half, y=half))])
            if dim:
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                own.fillRect(picture.rect(), _DUSK)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(round(pose.x) - half, round(pose.y) - half, picture)


def draw_glow(painter: QPainter, pose: Pose, colour: str, reach: float) -> None:
    size = reach * pose.radius
    painter.drawImage(QRectF(pose.x - size, pose.y - size, 2 * size, 2 * size), glow(colour))


def _shadow(painter: QPainter, body: Body, pose: Pose) -> None:
    away = pose.radius * (0.1 + 0.14 * pose.lift)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setOpacity(0.72 / (1 + 0.45 * pose.lift))
    reach = 1.3 if body.solid in ("d20", "d12") else 1.05 if body.solid == "d4" else 1.17
    draw_glow(painter, replace(pose, x=pose.x + 0.7 * away, y=pose.y + 1.4 * away), "black", reach)
    painter.setOpacity(1)


def _outline(mesh: Mesh, turned: Floats) -> QPolygonF:
    flat = mesh.core @ turned[:2].T
    points = flat[(_AROUND @ flat.T).argmax(axis=1)] + mesh.ball * _AROUND
    return QPolygonF([QPointF(x, -y) for x, y in points.tolist()])


def _solid(painter: QPainter, body: Body, pose: Pose) -> None:
    mesh, brushes = mesh_of(body.solid), shading(body.colour, body.finish)
    turned = _VIEW @ pose.rotation
    frames = mesh.frames @ turned.T
    size = pose.radius * (1 + 0.055 * pose.lift)
    outer = painter.transform()
    own = QTransform(size, 0, 0, size, pose.x, pose.y - 0.1 * pose.lift * pose.radius) * outer
    planes = (frames[:, :3, :2] * (1, -1)).reshape(-1, 6).tolist()
    facing = frames[:, 3, 2].tolist()
    count = len(mesh.panels)
    outline = _outline(mesh, turned)

    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setTransform(own)
    painter.setBrush(brushes.bevel)
    painter.drawConvexPolygon(outline)
    for place, light in enumerate(brightness(frames[:count, 3])):
        if facing[place] > 0.03:
            painter.setTransform(QTransform(*planes[place]) * own)
            painter.fillPath(mesh.panels[place], brushes.panels[light])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setTransform(own)
    painter.setBrush(brushes.gloss)
    painter.drawConvexPolygon(outline)

    # The value to be read stands out; the numerals round it recede.
    half = mesh.art_size
    numerals = body.solid not in ("d6", "disc")
    floor, bold = (0.22 / pose.bold**3, pose.bold) if numerals else (0.5, 1.0)
    wanted = 2.2 * half * bold * pose.radius * painter.device().devicePixelRatio()
    pixels = round(1.3 ** math.ceil(math.log(max(wanted, 8), 1.3)))
    tops = (frames[count:, 4] @ (_D4_UP if body.solid == "d4" else _UP)).tolist()
    highest = max(tops)
    for place, (seat, top) in enumerate(zip(mesh.art_seats, tops, strict=True), count):
        if facing[place] > 0.2 and (art := body.arts[seat]):
            reach = half * bold if top == highest else half
            box = QRectF(-reach, -reach, 2 * reach, 2 * reach)
            painter.setOpacity(max(floor, 1 - 9 * (highest - top)))
            painter.setTransform(QTransform(*planes[place]) * own)
            painter.drawImage(box, engraving(art, body.colour, pixels))
    painter.setOpacity(1)
    painter.setTransform(outer)
