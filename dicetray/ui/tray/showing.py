"""What a tray is asked to show, and to throw."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from msgspec import Struct

from dicetray.mechanics.proof import BONUS, Piece, Proof


@dataclass(frozen=True)
class Showing:
    """A proof to be shown at rest, with its colours and the words round it."""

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

    @property
    def identities(self) -> list[Hashable]:
        """A key for each piece, by which it is followed from one throw to the next.

        A thrown piece is known by its source, a held die by its looks, and a bonus not at all.
        """
        seen: Counter[Hashable] = Counter()
        keys: list[Hashable] = []
        for piece in self.pieces:
            kind = looks(piece)
            seen[kind] += is_held(piece)
            keys.append((kind, seen[kind]) if is_held(piece) else piece.source)
        return keys


def looks(piece: Piece) -> tuple[str, str, int | None]:
    """What an onlooker can tell of a piece: its kind, its side and its face."""
    return piece.name, piece.side, piece.value


def is_held(piece: Piece) -> bool:
    """Whether this is a die that keeps its face from an earlier roll, and is not thrown."""
    return piece.source is None and piece.value is not None and piece.name != BONUS


class Stage(Struct, frozen=True):
    """One throw or draw: what was thrown, and the tray afterwards."""

    thrown: list[Piece]
    after: Showing
