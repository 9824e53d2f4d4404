"""Where a piece is and how it is turned, and where it is seen from."""

from dataclasses import dataclass

import numpy as np

from dicetray.physics.rotation import Floats, about, cross
from dicetray.physics.solids import solid
from dicetray.ui.tray.bodies import Body

# The eye is a little in front and to one side, so that even a cube shows its depth.
VIEW = about((0, 1, 0), -0.11) @ about((1, 0, 0), -0.2)
_FACE_ON = VIEW.T @ about((1, 0, 0), -0.06)
# Seen face on, a d4 would be a flat triangle, and a d8 would have a d20's outline.
_STANCES = {
    "d4": about((1, 0, 0), -0.78) @ about((0, 0, 1), -0.36),
    "d6": np.eye(3),
    "d8": VIEW.T @ about((1, 0, 0), -0.5),
    "disc": np.eye(3),
}


@dataclass(frozen=True, eq=False, slots=True)
class Pose:
    """A piece's place, size and rotation. Poses are equal when their numbers are."""

    x: float
    y: float
    radius: float  # in pixels
    rotation: Floats
    lift: float = 0.0  # above the felt, in radii
    bold: float = 1.0  # how much the numeral on top is enlarged
    ink: float = 1.0  # how strongly its faces are marked

    @property
    def appearance(self) -> tuple[object, ...]:
        """Everything about the pose but its place on the felt."""
        return self.radius, self.rotation.tobytes(), self.lift, self.bold, self.ink

    def __eq__(self, other: object) -> bool:
        mine = self.x, self.y, self.appearance
        return isinstance(other, Pose) and mine == (other.x, other.y, other.appearance)

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.appearance))


Placed = tuple[Body, Pose]


def upright(body: Body) -> Floats:
    """The rotation that shows a body's value. A d4 leans back, to show its top corner."""
    seat: Floats = solid(body.solid).seats[body.seat]
    return _STANCES.get(body.solid, _FACE_ON) @ seat


def waiting_rotation(body: Body, twist: float) -> Floats:
    """A rotation that shows no result: the body stands on a corner, or a d4 on an edge."""
    shape = solid(body.solid)
    if body.solid == "disc":
        return about((0, 0, 1), twist) @ about((1, 0, 0), -0.5) @ upright(body)
    tip = shape.vertices[:2].sum(axis=0) if body.solid == "d4" else shape.vertices[2]
    tip = tip / np.linalg.norm(tip)
    right = cross(shape.normals[int(np.argmax(shape.normals @ tip))], tip)
    right /= np.linalg.norm(right)
    return about((0, 0, 1), twist) @ np.array([right, cross(tip, right), tip])
