"""Where a piece is and how it is turned, and where it is seen from."""

from dataclasses import dataclass

from dicetray.physics.rotation import Floats, about
from dicetray.physics.solids import solid
from dicetray.ui.tray.bodies import Body

# The eye is a little in front and to one side, so that even a cube shows its depth.
VIEW = about((0, 1, 0), -0.11) @ about((1, 0, 0), -0.2)
_LEAN = about((1, 0, 0), -0.95)
_FACE_ON = VIEW.T @ about((1, 0, 0), -0.06)


@dataclass(frozen=True, eq=False, slots=True)
class Pose:
    """A piece's place, size and rotation. Poses are equal when their numbers are."""

    x: float
    y: float
    radius: float  # in pixels
    rotation: Floats
    lift: float = 0.0  # above the felt, in radii
    bold: float = 1.0  # how much the numeral on top is enlarged

    def _numbers(self) -> tuple[object, ...]:
        return self.x, self.y, self.radius, self.rotation.tobytes(), self.lift, self.bold

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pose) and self._numbers() == other._numbers()

    def __hash__(self) -> int:
        return hash(self._numbers())


Placed = tuple[Body, Pose]


def upright(body: Body) -> Floats:
    """Its value turned to the eye. A d4 leans back, to show the numeral at its top corner."""
    seat: Floats = solid(body.solid).seats[body.seat]
    if body.solid in ("d6", "disc"):
        return seat
    return (_LEAN if body.solid == "d4" else _FACE_ON) @ seat
