"""The dice in a row's text, such as `2d4 goblins`, which are thrown together after the table's."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.notation import Dice
from dicetray.mechanics.proof import Row
from dicetray.mechanics.steps import MAX_DICE, Die, Done, Throw

_DIE = r"\d{0,4}d(?!666?\b)(?:\d{1,4}|%)(?:k[hl]\d+)?"
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
# A dash between spaces is punctuation: `2d6 - 3 of them asleep`.
_SUM = rf"{_DIE}(?:(?: ?[+−×x*] ?|[-–])(?:{_DIE}|{_NUMBER})){{0,10}}"
_IN_TEXT = re.compile(
    rf"(?<![^\W_])(?:\({_SUM}\) ?[×x*] ?(?:{_NUMBER})|(?:\d{{1,6}} ?[+×] ?)?{_SUM})"
    r"(?:(?![^\W_])|(?=[csegp]p\b))",
    re.I,
)


@dataclass(frozen=True)
class Found:
    """Dice in a row: where they are written, and their place in the throw."""

    cell: int
    start: int
    end: int
    check: Dice
    dice: tuple[Die, ...]
    first: int

    def total(self, faces: tuple[int, ...]) -> int:
        done = self.check.next_step((self._own(faces),))
        assert isinstance(done, Done)
        return int(done.outcome)

    def row(self, faces: tuple[int, ...]) -> Row:
        """Its pieces in the tray, as part of the roll's second throw."""
        (row,) = self.check.proof((self._own(faces),)).rows
        pieces = tuple(
            replace(piece, source=piece.source and (1, self.first + piece.source[1]))
            for piece in row.pieces
        )
        return replace(row, label=self.check.title(), pieces=pieces)

    def _own(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        return faces[self.first : self.first + len(self.dice)]


@lru_cache(maxsize=256)
def dice_in(cells: tuple[str, ...]) -> tuple[Found, ...]:
    """The dice in the cells, but for any that the notation refuses or the tray has no room for."""
    found, first = [], 0
    for place, cell in enumerate(cells):
        for written in _IN_TEXT.finditer(cell):
            try:
                # In a row, 2 x d6 is one amount and never two rolls.
                check = Dice(re.sub("[xX×]", "*", written[0].replace(",", "")))
            except RuleError:
                continue
            step = check.next_step(())
            if isinstance(step, Throw) and first + len(step.dice) <= MAX_DICE:
                found.append(Found(place, *written.span(), check, step.dice, first))
                first += len(step.dice)
    return tuple(found)


def filled(cells: tuple[str, ...], faces: tuple[int, ...]) -> tuple[str, ...]:
    """The cells with totals in place of their dice."""
    texts = list(cells)
    for one in reversed(dice_in(cells)):
        text, total = texts[one.cell], f"{one.total(faces):,}".replace("-", "−")
        texts[one.cell] = text[: one.start] + total + text[one.end :]
    return tuple(texts)
