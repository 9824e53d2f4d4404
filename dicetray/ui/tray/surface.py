"""The room that one tray has, in its own pixels, with y running down."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

Measure = Callable[[str, float, str], float]  # the width of a text, at a size, in a style


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, reach: float) -> "Box":
        return cls(x - reach, y - reach, 2 * reach, 2 * reach)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, width, height)

    def shifted_down(self, drop: float) -> "Box":
        return Box(self.left, self.top + drop, self.width, self.height)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Surface(Struct, frozen=True):
    """Everything about a tray that decides where things lie on it."""

    felt: Box
    em: float
    measure: Measure
    margin: float = 0  # keeps the verdict clear of buttons in the lower corners

    def floor(self, shelf: bool) -> Box:
        """Where dice may tumble. With a shelf, earlier dice wait above it."""
        return self.felt.inset(0, 3.2 * self.em * shelf, 0, 0)


def felt_in(width: int, height: int, em: int) -> Box:
    """The part of a tray that is inside its rim."""
    rim = round(0.85 * em)
    return Box(0, 0, width, height).inset(rim, rim, rim, rim)
