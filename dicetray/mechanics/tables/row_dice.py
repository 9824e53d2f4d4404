"""The dice in a row's text, such as `2d4 goblins`, which are thrown together after the table's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.notation import Dice, is_average
from dicetray.mechanics.proof import Row
from dicetray.mechanics.steps import MAX_DICE, Die, Done, Throw
from dicetray.mechanics.tables.headings import MEASURE
from dicetray.mechanics.tables.statistics import statistics_in
from dicetray.mechanics.tables.table import TableRow

_DIE = r"\d{0,4}d(?!666?\b)(?:\d{1,4}|%)(?:k[hl]\d+)?"
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
# A dash between spaces is punctuation: `2d6 - 3 of them asleep`.
_SUM = rf"{_DIE}(?:(?: ?[+−×x*] ?|[-–])(?:{_DIE}|{_NUMBER})){{0,10}}"
_IN_TEXT = lazy_pattern(
    rf"(?<![^\W_])(?:\({_SUM}\) ?[×x*] ?(?:{_NUMBER})|(?:\d{{1,6}} ?[+×] ?)?{_SUM})"
    r"(?:(?![^\W_])|(?=[csegp]p\b))",
    re.I,
)
# Old books give an amount by its ends, as in `2-8 goblins`, `Rats (3-18)` and `Bandit 1-8`.
_RANGE = r"(?P<range>(?P<low>[1-9]\d{0,2})(?:[-–]| to )(?P<high>[1-9]\d{0,3}))"
_ANY_RANGE = lazy_pattern(_RANGE)
_AMOUNT = lazy_pattern(
    r"(?:^|(?<=\()|(?<=[,;:] )|(?<=\bof |\bby )|(?<=\band )|(?<=\bwith |\bplus ))"
    rf"{_RANGE}(?=$|\)| [^\W\d])(?! (?:on|in|or)\b)"
)
_AMOUNT_AFTER_NAME = lazy_pattern(
    rf"(?!.*\b(?:{MEASURE}|(?i:rooms?|areas?|hex|hexes|rows?|roll|see|on))\b)"
    rf"[^\W\d]+(?: [^\W\d]+){{0,2}} {_RANGE}"
)
_APPEARING = lazy_pattern(r"(?:\bNA|\bNo\.?|appearing|#):? ?$", re.I)
_AVERAGE_BEFORE = lazy_pattern(r"(?<![\w.,])(\d[\d,]{0,8}) ?\($")
_AVERAGE_AFTER = lazy_pattern(r" ?\((?:avg\.? |average )?(\d[\d,]{0,8})\)")


@dataclass(frozen=True)
class RowDice:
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
def dice_in(row: TableRow) -> tuple[RowDice, ...]:
    """The dice in a row, but for any that the notation refuses or the tray has no room for."""
    found, first = [], 0
    for place, cell in enumerate(row.cells):
        for start, end, notation in _written_dice(cell, place in row.amounts):
            if place in row.statistic_cells or (row.has_statistics and _is_statistic(cell, start)):
                continue
            try:
                check = Dice(notation)
            except RuleError:
                continue
            step = check.next_step(())
            if isinstance(step, Throw) and first + len(step.dice) <= MAX_DICE:
                one = RowDice(place, start, end, check, step.dice, first)
                found.append(_with_average(one, cell))
                first += len(step.dice)
    return tuple(found)


def has_amount(cell: str) -> bool:
    """Whether a cell has a range where an amount would stand."""
    return bool(_amounts_in(cell))


def _amounts_in(cell: str) -> list[re.Match[str]]:
    if not _ANY_RANGE.search(cell):  # most cells have none, and the other patterns are slow
        return []
    after_name = _AMOUNT_AFTER_NAME.fullmatch(cell)
    return [after_name] if after_name else list(_AMOUNT.finditer(cell))


def _is_statistic(cell: str, place: int) -> bool:
    """Whether the dice at this place are a monster's own, and do not say how many come."""
    within = any(one.start() < place < one.end() for one in statistics_in(cell))
    return within and not _APPEARING.search(cell, 0, place)


def fill_in(row: TableRow, faces: tuple[int, ...]) -> tuple[str, ...]:
    """The row's cells with totals in place of their dice."""
    texts = list(row.cells)
    for one in reversed(dice_in(row)):
        text, total = texts[one.cell], f"{one.total(faces):,}".replace("-", "−")
        texts[one.cell] = text[: one.start] + total + text[one.end :]
    return tuple(texts)


def _written_dice(cell: str, amounts: bool) -> Iterator[tuple[int, int, str]]:
    """Where each roll starts and ends in a cell, and its notation."""
    for written in _IN_TEXT.finditer(cell):
        # In a row, 2 x d6 is one amount and never two rolls.
        yield *written.span(), re.sub("[xX×]", "*", written[0].replace(",", ""))
    # A range beside dice, as in `2-8 (2d4)`, only says what they can give.
    if amounts and not _IN_TEXT.search(cell):
        for amount in _amounts_in(cell):
            if int(amount["low"]) < int(amount["high"]):
                yield *amount.span("range"), amount["range"]


def _with_average(dice: RowDice, cell: str) -> RowDice:
    """The dice, widened to take in a printed average, as in `7 (2d6)` or `2d6 (7)`."""
    before = _AVERAGE_BEFORE.search(cell, max(dice.start - 12, 0), dice.start)
    if before and cell.startswith(")", dice.end) and is_average(before[1], dice.check.text):
        return replace(dice, start=before.start(), end=dice.end + 1)
    if (after := _AVERAGE_AFTER.match(cell, dice.end)) and is_average(after[1], dice.check.text):
        return replace(dice, end=after.end())
    return dice
