"""One picture of a tray, as plain values in its pixels: all that a painter is told."""

from typing import Literal

from msgspec import Struct

from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pose import Placed, Pose
from dicetray.ui.tray.surface import Box

Align = Literal["left", "centre", "right", "top-right"]


class Backdrop(Struct, frozen=True):
    """The empty tray: its size and its colours."""

    width: int
    height: int
    em: int
    ground: str  # outside its round corners
    rim: str
    felt: str


class Still(Struct, frozen=True):
    """A piece at rest."""

    body: Body
    pose: Pose
    dim: bool = False


class Moving(Struct, frozen=True):
    """All the pieces in motion. They are one item because they shade and hide each other."""

    placed: tuple[Placed, ...]


class Bowl(Struct, frozen=True):
    """A wooden bowl, heaped with copies of a chip."""

    x: float
    y: float
    radius: float
    chip: Body


class Glow(Struct, frozen=True):
    """A soft round light on the felt."""

    x: float
    y: float
    reach: float
    colour: str
    opacity: float = 1.0


class Spark(Struct, frozen=True):
    """A four-pointed star."""

    x: float
    y: float
    reach: float
    colour: str


class Ripple(Struct, frozen=True):
    """A ring of light."""

    x: float
    y: float
    reach: float
    width: float
    colour: str
    opacity: float


class Rays(Struct, frozen=True):
    """Beams that fan out from a point, and keep within a box."""

    within: Box
    x: float
    y: float
    reach: float
    turn: float
    colour: str
    opacity: float


class Plate(Struct, frozen=True):
    """A rounded rectangle."""

    box: Box
    corner: float
    fill: str | None
    edge: str | None = None
    thickness: float = 1.0
    opacity: float = 1.0  # of the fill


class Line(Struct, frozen=True):
    """One line of text that keeps to its box: shrunk as far as `shrink`, then cut short."""

    box: Box
    text: str
    size: float
    colour: str
    style: str = "text"
    align: Align = "centre"
    shrink: float = 1.0
    opacity: float = 1.0


class Paragraph(Struct, frozen=True):
    """Text on as many lines as it needs."""

    box: Box
    text: str
    size: float
    colour: str
    align: Align = "centre"
    style: str = "text"


Item = Still | Moving | Bowl | Glow | Spark | Ripple | Rays | Plate | Line | Paragraph


class Scene(Struct, frozen=True):
    """A backdrop and what lies on it, lowest first."""

    backdrop: Backdrop
    items: tuple[Item, ...]
