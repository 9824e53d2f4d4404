"""Drawing dice with QPainter: no GPU, and the same picture offscreen."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
    QPolygonF,
    QTransform,
)
from shiboken6 import VoidPtr

from dicetray.physics.rotation import Floats
from dicetray.ui.style.shapes import mix
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.painters import DrawDice
from dicetray.ui.tray.painters.plain.engraving import engraving, is_pale
from dicetray.ui.tray.painters.plain.marbling import marbling_brush
from dicetray.ui.tray.painters.plain.mesh import mesh_of
from dicetray.ui.tray.painters.plain.projection import Projected, emphasis, project
from dicetray.ui.tray.painters.plain.shading import glow, panel_brush, shading
from dicetray.ui.tray.painters.plain.shadows import cast_shadows, in_tiers, shadow_centre
from dicetray.ui.tray.pose import Placed, Pose

STILL_REACH = 1.55  # of a die at rest with its shadow, in radii
_PALE_DUSK, _DARK_DUSK = "#7d938f", "#161e21"
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_SHADOWS = {"d20": 1.3, "d12": 1.3, "d4": 1.05}  # their reach, in radii
# With more dice in the air, only outlines are smoothed. That saves time, and motion hides it.
_SMOOTH_UP_TO = 8
_FAINT_PIXELS = 57


def draw_moving(painter: QPainter, placed: Sequence[Placed], still: bool = False) -> None:
    """Draw dice afresh. `still` adds true shadows and faint numerals, too slow for motion."""
    ratio = painter.device().devicePixelRatio()
    smooth = len(placed) <= _SMOOTH_UP_TO
    least_facing = 0.12 if still else 0.45 if smooth else 0.62
    for tier in in_tiers(project(placed)):
        (cast_shadows if still else _round_shadows)(painter, tier)
        for die in tier:
            _draw_body(painter, die, smooth)
            _draw_art(painter, die, ratio, least_facing)
        painter.resetTransform()
    painter.setRenderHints(_SMOOTH)


def draw_still(
    painter: QPainter, body: Body, pose: Pose, dim: bool = False, draw: DrawDice = draw_moving
) -> None:
    """Draw a die at rest from a kept picture. A `dim` one is duller, but keeps its full ink."""
    ratio = painter.device().devicePixelRatio()
    half = math.ceil(STILL_REACH * pose.radius)
    key = f"{hash((body, pose.appearance, dim, ratio, draw))}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(round(2 * half * ratio), round(2 * half * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            dyed = replace(body, colour=dull_colour(body.colour)) if dim else body
            draw(own, [(dyed, replace(pose, x=half, y=half))], still=True)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(round(pose.x) - half, round(pose.y) - half, picture)


def dull_colour(colour: str) -> str:
    """The colour of a die that does not count: greyer, and still far from that of its ink."""
    return mix(colour, _PALE_DUSK if is_pale(colour) else _DARK_DUSK, 0.45).name()


def draw_glow(painter: QPainter, x: float, y: float, reach: float, colour: str) -> None:
    # Sizes come in steps, so that a kept picture is copied rather than scaled.
    step = max(1, int(reach) // 12)
    half = max(1, round(reach / step) * step)
    painter.drawPixmap(round(x) - half, round(y) - half, glow(colour, 2 * half))


def _round_shadows(painter: QPainter, dice: Sequence[Projected]) -> None:
    for die in dice:
        painter.setOpacity(0.7 / (1 + 0.3 * die.pose.lift))
        reach = die.pose.radius * _SHADOWS.get(die.body.solid, 1.17)
        draw_glow(painter, *shadow_centre(die), reach, "black")
    painter.setOpacity(1)


def _path(points: Floats) -> QPainterPath:
    """A path through these points, filled through its memory as PySide is slow with each point."""
    polygon, path = QPolygonF(), QPainterPath()
    polygon.resize(len(points))
    memory = VoidPtr(polygon.data(), points.nbytes, True)  # type: ignore[call-arg, arg-type]
    np.frombuffer(memory, np.float64)[:] = points.ravel()  # type: ignore[call-overload]
    path.addPolygon(polygon)
    return path


def _draw_body(painter: QPainter, die: Projected, smooth: bool) -> None:
    colour, finish = die.body.colour, die.body.finish
    panels, brushes = mesh_of(die.body.solid).panels, shading(colour, finish)
    outline, own = _path(die.outline), QTransform(die.size, 0, 0, die.size, *die.centre)
    painter.setRenderHints(_SMOOTH)
    painter.setTransform(own)
    painter.fillPath(outline, brushes.bevel if smooth else brushes.plain_bevel)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    for place, panel in enumerate(panels):
        if die.facing[place] > 0.06:
            painter.setTransform(QTransform(*die.planes[place]))
            painter.fillPath(panel, panel_brush(colour, finish, die.lights[place]))
            if smooth and die.facing[place] > 0.3:
                painter.fillPath(panel, marbling_brush(colour, finish, place))
    if smooth:
        painter.setTransform(own)
        painter.fillPath(outline, brushes.gloss)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)


def _draw_art(painter: QPainter, die: Projected, ratio: float, least_facing: float) -> None:
    body, mesh = die.body, mesh_of(die.body.solid)
    numerals = body.solid not in ("d6", "disc")
    bold = die.pose.bold if numerals else 1.0
    least_facing = least_facing if len(mesh.panels) > 6 else 0.12  # few faces, all needed
    wanted = 2.1 * mesh.art_size * bold * die.pose.radius * ratio
    pixels = round(1.4 ** round(0.2 + math.log(max(wanted, 8), 1.4)))
    for place, seat in mesh.arts:
        if die.facing[place] > least_facing and (art := body.arts[seat]):
            half, strength = emphasis(die, place, 0.35)
            painter.setOpacity(strength)
            painter.setTransform(QTransform(*die.planes[place]))
            # Faint and slanted, the numerals round the top need no large picture.
            size = min(pixels, _FAINT_PIXELS) if die.below_top[place] and numerals else pixels
            picture = engraving(art, body.colour, size)
            painter.drawImage(QRectF(-half, -half, 2 * half, 2 * half), picture)
    painter.setOpacity(1)
