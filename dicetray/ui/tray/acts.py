"""The parts that a roll is played in. None holds a pixel, so each fits a tray of any size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicetray.mechanics.proof import Piece
from dicetray.physics.throw import Impact
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pacing import Pacing
from dicetray.ui.tray.showing import Showing


@dataclass(frozen=True, eq=False)
class Act:
    """A stretch of a roll, with the knocks that are heard in it."""

    duration: float
    impacts: Sequence[Impact]

    @property
    def simulated(self) -> bool:
        return isinstance(self, Throw)


@dataclass(frozen=True)
class Kept:
    """The pieces of an earlier throw that stay on the felt through the next."""

    before: Showing
    places: tuple[int, ...]  # among its pieces


@dataclass(frozen=True, eq=False)
class Hold(Act):
    """A pause on the result of one throw, before the next."""

    showing: Showing


@dataclass(frozen=True, eq=False)
class Throw(Act):
    """Dice gathered, tumbled as simulated and left to lie, while those that are kept make way."""

    pieces: Sequence[Piece]
    bodies: Sequence[Body]
    pacing: Pacing
    floor: tuple[float, float]  # its width and depth, in die radii
    kept: Kept | None
    before: Showing | None  # None for a new roll, which gathers whatever each tray was showing
    marks: Mapping[int, str]  # the light of each telling die, by place among its pieces


@dataclass(frozen=True)
class Entrance:
    """How a piece that did not tumble comes in: when, and turning about which axis."""

    delay: float
    axis: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Glide(Act):
    """Every piece moving to its place in the line-up."""

    after: Showing
    throw: Throw | None  # which left them where they start
    kept: Kept | None
    entrances: Mapping[int, Entrance]  # by place among the pieces
    flight: float  # the time that each piece takes


def edge_of(piece: Piece) -> int:
    """Sides a and b, and odd and even parties, throw from opposite edges."""
    left = int(piece.side) % 2 if piece.side.isdigit() else piece.side == "a"
    return -1 if left else 1
