"""What each piece is made of: its solid, its colour, and what is on its faces."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from dicetray.mechanics.proof import BONUS, CHIP, Piece
from dicetray.mechanics.steps import Die
from dicetray.mechanics.words import with_sign
from dicetray.physics.solids import NAMES

BRASS = "#e3b955"
_WOOD = "#d8ae72"
_OBSIDIAN = "#26222e"
_MIDNIGHT, _PEARL = "#27379b", "#e9edf5"
_SOLIDS = {name: name for name in NAMES} | {
    "d1": "d6",
    "d2": "d6",
    "d3": "d6",
    "dF": "d6",
    "d10-tens": "d10",
    "d10-units": "d10",
}


class Art(NamedTuple):
    """What is on one face."""

    style: str
    text: str = ""
    small: str = ""
    colour: str = ""  # the side's, where the body's own is not


@dataclass(frozen=True)
class Body:
    """A piece as a thing to be drawn, wherever it lies."""

    solid: str
    colour: str
    arts: tuple[Art | None, ...]  # one for each seat
    seat: int  # the one that shows the value
    finish: str = "resin"  # or "metal" or "wood"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash, which is kept because every die is looked up by its body in every frame."""
        return hash((self.solid, self.colour, self.arts, self.seat, self.finish))

    @property
    def flips(self) -> bool:
        """Whether it travels face down: a token or chip has its number on one side only."""
        return self.solid == "disc" and self.finish != "metal"


def body_of(piece: Piece, cast: Mapping[str, str], blank: bool = False) -> Body:
    """The body that shows this piece. A `blank` one has no marks, and always lies the same way."""
    blank = blank or piece.blank
    value = None if blank and piece.name != BONUS else piece.value
    signs = not piece.lead or piece.lead in "+−"
    return _body(piece.name, cast[piece.side], piece.side == "monster", value, blank, signs)


@lru_cache(maxsize=512)
def _body(
    name: str, colour: str, monster: bool, value: int | None, blank: bool, signs: bool
) -> Body:
    number = "" if value is None else str(value)
    if name == BONUS:
        art = Art("bonus", with_sign(value or 0) if signs else number)
        return Body("disc", colour, (art, art), 0)
    if name == CHIP:
        arts = Art("chip", number, colour=colour), Art("chip", colour=colour)
        return Body("disc", _WOOD, arts, 0, "wood")
    if name == "coin":
        sides = Art("coin", "H"), Art("coin", "T")
        return Body("disc", BRASS, sides, (value or 1) - 1, "metal")
    if name not in _SOLIDS:
        back = Art("token", name)
        return Body("disc", colour, (Art("token", number, name) if number else back, back), 0)
    faces = Die(name).faces
    if len(set(faces)) == 3:  # equal faces lie opposite each other
        faces = faces[::2] + faces[::-2]
    seat = len(faces) - 1 if value is None else faces.index(value)
    if name in ("d1", "d2"):
        texts = ["" if blank else "+1" if name == "d1" else str(face) for face in faces]
        plates = tuple(Art("marker", text, "d2" * (name == "d2"), colour) for text in texts)
        return Body("d6", BRASS, plates, seat, "metal")
    if name == "d10-tens":
        colour = _tens_colour(colour)
    marks = tuple(None if blank else _art(name, face, monster, colour) for face in faces)
    return Body(_SOLIDS[name], _OBSIDIAN if monster else colour, marks, seat)


def _tens_colour(colour: str) -> str:
    """The colour for the tens of a percentile pair: dark beside pale units, or else pale."""
    return _MIDNIGHT if sum(bytes.fromhex(colour[1:])) > 380 else _PEARL


def _art(name: str, face: int, monster: bool, colour: str) -> Art:
    if name == "d6":
        return Art("eye" if monster and face == 1 else "pips", str(face), colour=colour * monster)
    if name == "dF":
        return Art("fudge", str(face))
    if name == "d3":
        return Art("token", str(face), "d3")
    return Art("numeral", f"{face:02}" if name == "d10-tens" else str(face))
