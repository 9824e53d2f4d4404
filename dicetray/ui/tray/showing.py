"""What a tray is asked to show, and to throw."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from dicetray.mechanics.proof import Piece, Proof


@dataclass(frozen=True)
class Showing:
    """A proof to be shown at rest, and how it is dressed."""

    proof: Proof
    cast: Mapping[str, str]  # each side's colour
    blank: bool = False  # a hidden roll
    hint: str = ""  # under the dice while there is no verdict
    stamp: str = ""  # the roll's number and time
    struck: bool = False
    chance: Fraction | None = None  # that the winner had
    foes: frozenset[str] = frozenset({"monster"})  # the sides that are against the players

    @property
    def pieces(self) -> list[Piece]:
        return [piece for row in self.proof.rows for piece in row.pieces]


@dataclass(frozen=True)
class Stage:
    """One throw or draw: what was thrown, and the tray afterwards."""

    thrown: list[Piece]
    after: Showing
