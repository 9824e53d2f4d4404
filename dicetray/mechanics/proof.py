"""What lies in the tray: the pieces in rows, and the verdict that they prove."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from dicetray.mechanics.steps import Answers, Die, values

Mark = Literal["plain", "lit", "dim", "tied"]

CHIP = "chip"
BONUS = "bonus"


@dataclass(frozen=True)
class Piece:
    """One thing in the tray: a die, a `CHIP` from the bowl, or a flat `BONUS`."""

    name: str
    side: str
    value: int | None = None  # None until it is thrown
    source: tuple[int, int] | None = None  # which answer, and which value of it
    mark: Mark = "plain"
    caption: str = ""  # a word or two under it
    lead: str = ""  # a sign or bracket before it
    blank: bool = False  # it stands for dice that may not be seen
    place: int | None = None  # which die of a game's roll it is, if it can be kept for a reroll


@dataclass(frozen=True)
class Row:
    """One side's pieces in the tray, with their label and total."""

    side: str
    label: str
    pieces: tuple[Piece, ...]
    total: str = ""
    detail: str = ""  # small print under the label


@dataclass(frozen=True)
class Proof:
    """A roll as the tray shows it: rows of pieces, the verdict and the reason for it."""

    rows: tuple[Row, ...]
    verdict: str = ""  # empty before the first throw
    reason: str = ""
    winner: str | None = None  # the side that the verdict favours
    marks: tuple[tuple[int, ...], ...] = ()  # the results on each chart, if not just the outcome


def pieces_of(dice: Iterable[Die], answers: Answers, stage: int) -> list[Piece]:
    """The dice of one throw, with their values if it has been made."""
    thrown = values(answers[stage]) if stage < len(answers) else ()
    return [
        Piece(die.name, die.side, thrown[index] if thrown else None, (stage, index))
        for index, die in enumerate(dice)
        if index < len(thrown) or not thrown  # a pool may be answered with its highest alone
    ]


def highest_first(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -(piece.value or 0))
