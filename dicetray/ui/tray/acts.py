"""The parts that a roll is played in. None holds a pixel, so each fits a tray of any size."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct

from dicetray.mechanics.proof import Piece
from dicetray.physics.throw import Impact
from dicetray.ui.style.side_colours import is_opponent
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pacing import Pacing
from dicetray.ui.tray.showing import Showing


class Act(Struct, frozen=True, eq=False):
    """A stretch of a roll, with the knocks that are heard in it."""

    duration: float
    impacts: Sequence[Impact]

    @property
    def simulated(self) -> bool:
        return isinstance(self, Throw)


class Kept(Struct, frozen=True):
    """The pieces that stay on the felt through a throw: earlier dice, and held ones."""

    before: Showing
    places: tuple[int, ...]  # among its pieces

    @property
    def identities(self) -> list[Hashable]:
        every = self.before.identities
        return [every[place] for place in self.places]


class Hold(Act, frozen=True, eq=False):
    """A pause on the result of one throw, before the next."""

    showing: Showing


class Throw(Act, frozen=True, eq=False):
    """Dice gathered, tumbled as simulated and left to lie, while those that are kept make way."""

    pieces: Sequence[Piece]
    bodies: Sequence[Body]
    pacing: Pacing
    floor: tuple[float, float]  # its width and depth, in die radii
    kept: Kept | None
    before: Showing | None  # None for a new roll, which gathers whatever each tray was showing
    marks: Mapping[int, str]  # the colour of each die that lights up, by place among its pieces


class Entrance(Struct, frozen=True):
    """How a piece that did not tumble comes in: when, and turning about which axis."""

    delay: float
    axis: tuple[float, ...]


class Glide(Act, frozen=True, eq=False):
    """Every piece moving to its place in the line-up."""

    after: Showing
    throw: Throw | None  # which left them where they start
    kept: Kept | None
    entrances: Mapping[int, Entrance]  # by place among the pieces
    flight: float  # the time that each piece takes


def throwing_edges(pieces: Sequence[Piece]) -> list[int]:
    """The edge that each piece is thrown from: -1 for the left, and 1 for the right.

    Opponents ("b", "b1", "b2"...) throw from the right, against everyone else. Where there are
    none, odd and even parties face each other.
    """
    opposed = any(is_opponent(piece.side) for piece in pieces)

    def is_left(side: str) -> bool:
        return (opposed or int(side) % 2 == 1) if side.isdigit() else side == "a"

    return [-1 if is_left(piece.side) else 1 for piece in pieces]
