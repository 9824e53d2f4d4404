"""A solid made ready for drawing: rounded, with a flat panel and a place for art on each face.

A rounded die is a smaller copy of the solid with a ball rolled all over it. Its flat panels are
the small solid's faces, pushed out by the ball's radius; everything between them is bevel.
"""

from functools import cache

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from dicetray.physics.rotation import Floats
from dicetray.physics.solids import solid

# For each solid: how much of it stays flat, and half the side of the art on a face.
_CUTS = {
    "d4": (0.87, 0.33),
    "d6": (0.82, 0.53),
    "d8": (0.9, 0.37),
    "d10": (0.9, 0.33),
    "d12": (0.89, 0.37),
    "d20": (0.925, 0.275),
    "disc": (0.96, 0.85),
}


class Mesh(Struct, frozen=True):
    """The parts of one rounded solid, in its own axes."""

    core: Floats  # the smaller solid's corners
    ball: float
    around: Floats  # the directions in which its outline is found
    panels: tuple[QPainterPath, ...]  # each in its own face's plane, y down
    art_size: float
    arts: tuple[tuple[int, int], ...]  # the frame and the seat of each
    # For each panel, and each piece of art that has its own: right, down, centre, normal, and
    # the way that points up when it is the one to read.
    frames: Floats


@cache
def mesh_of(name: str) -> Mesh:
    shape = solid(name)
    share, art_size = _CUTS[name]
    core = shape.vertices * share
    ball = (1 - share) * float((shape.vertices @ shape.normals[0]).max())
    faces = shape.faces
    if name == "disc":  # drawn round, though thrown as a prism
        rim = _circle(48) * np.linalg.norm(core[0, :2])
        core = np.array([(x, y, side * core[0, 2]) for side in (1, -1) for x, y in rim])
        faces, ball = (tuple(range(48)), tuple(range(48, 96))), 0.035
    panels, panel_frames, arts = [], [], []
    art_frames: list[list[Floats]] = []
    for place, face in enumerate(faces):
        right, up, normal = shape.face_frames[place]
        corners = core[list(face)] + ball * normal
        centre = corners.mean(axis=0)
        panels.append(_rounded_path((corners - centre) @ np.array([right, -up]).T))
        panel_frames.append([right, -up, centre, normal, normal])
        if name == "d4":  # a numeral in each corner
            for seat, corner in zip(face, corners, strict=True):
                way = (corner - centre) / np.linalg.norm(corner - centre)
                at = centre + 0.41 * way
                arts.append((len(faces) + len(art_frames), seat))
                art_frames.append([np.cross(way, normal), -way, at, normal, shape.seats[seat, 2]])
        else:
            arts.append((place, place))
    frames = np.array(panel_frames + art_frames)
    around = _circle(48 if name == "disc" else 24)
    return Mesh(core, ball, around, tuple(panels), art_size, tuple(arts), frames)


def _circle(points: int) -> Floats:
    turns = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return np.column_stack([np.cos(turns), np.sin(turns)])


def _rounded_path(corners: Floats) -> QPainterPath:
    points = [QPointF(x, y) for x, y in corners.tolist()]
    path = QPainterPath()
    if len(points) > 5:
        radius = float(np.linalg.norm(corners[0]))
        path.addEllipse(QPointF(), radius, radius)
        return path
    if len(points) != 4:  # only a square's corners are large enough to show their rounding
        path.addPolygon([*points, points[0]])
        return path
    share = 0.14
    for place, corner in enumerate(points):
        before, after = points[place - 1], points[(place + 1) % len(points)]
        start = corner + (before - corner) * share
        (path.lineTo if place else path.moveTo)(start)
        path.quadTo(corner, corner + (after - corner) * share)
    path.closeSubpath()
    return path
