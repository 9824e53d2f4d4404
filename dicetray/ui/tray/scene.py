"""One picture of a tray, as plain values in its pixels: all that a painter is told."""

from dataclasses import dataclass
from typing import Literal

from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pose import Placed, Pose
from dicetray.ui.tray.surface import Box

Align = Literal["left", "centre", "right", "top-right"]


@dataclass(frozen=True)
class Backdrop:
    """The empty tray: its size and its colours."""

    width: int
    height: int
    em: int
    ground: str  # outside its round corners
    rim: str
    felt: str


@dataclass(frozen=True)
class Still:
    """A piece at rest."""

    body: Body
    pose: Pose
    dim: bool = False


@dataclass(frozen=True)
class Moving:
    """All the pieces in motion. They are one item because they shade and hide each other."""

    placed: tuple[Placed, ...]


@dataclass(frozen=True)
class Bowl:
    """A wooden bowl, heaped with copies of a chip."""

    x: float
    y: float
    radius: float
    chip: Body


@dataclass(frozen=True)
class Glow:
    """A soft round light on the felt."""

    x: float
    y: float
    reach: float
    colour: str
    opacity: float = 1.0


@dataclass(frozen=True)
class Spark:
    """A four-pointed star."""

    x: float
    y: float
    reach: float
    colour: str


@dataclass(frozen=True)
class Ripple:
    """A ring of light."""

    x: float
    y: float
    reach: float
    width: float
    colour: str
    opacity: float


@dataclass(frozen=True)
class Rays:
    """Beams that fan out from a point, and keep within a box."""

    within: Box
    x: float
    y: float
    reach: float
    turn: float
    colour: str
    opacity: float


@dataclass(frozen=True)
class Plate:
    """A rounded rectangle."""

    box: Box
    corner: float
    fill: str | None
    edge: str | None = None
    thickness: float = 1.0
    opacity: float = 1.0  # of the fill


@dataclass(frozen=True)
class Line:
    """One line of text that keeps to its box: shrunk as far as `shrink`, then cut short."""

    box: Box
    text: str
    size: float
    colour: str
    style: str = "text"
    align: Align = "centre"
    shrink: float = 1.0
    opacity: float = 1.0


@dataclass(frozen=True)
class Paragraph:
    """Text on as many lines as it needs."""

    box: Box
    text: str
    size: float
    colour: str
    align: Align = "centre"
    style: str = "text"


Item = Still | Moving | Bowl | Glow | Spark | Ripple | Rays | Plate | Line | Paragraph


@dataclass(frozen=True)
class Scene:
    """A backdrop and what lies on it, lowest first."""

    backdrop: Backdrop
    items: tuple[Item, ...]
