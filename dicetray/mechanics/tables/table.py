"""A random table: its dice, and rows that cover each of their totals exactly once."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from math import inf

from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.odds import Odds, sum_of_dice
from dicetray.mechanics.steps import Die
from dicetray.mechanics.words import clip, handful, with_sign

MAX_ROWS = 1000
MAX_ROW_TEXT = 2000
MAX_TABLE_DICE = 10
MAX_SIDES = 1000

Range = tuple[int | None, int | None]  # None is an open end, as in 12+


@dataclass(frozen=True)
class TableDice:
    """The dice that a table is rolled with: added up, or read as `digits` as a d66 is.

    `fudge` dice have three sides, marked −1, 0 and +1.
    """

    sizes: tuple[int, ...]
    plus: int = 0
    digits: bool = False
    fudge: bool = False

    def __post_init__(self) -> None:
        most = 3 if self.digits else MAX_TABLE_DICE
        require_range("The number of a table's dice", len(self.sizes), 1, most)
        for size in self.sizes:
            require_range("The size of a table's die", size, 1, 9 if self.digits else MAX_SIDES)

    @property
    def name(self) -> str:
        if self.digits:
            return "d" + "".join(map(str, self.sizes))
        names = ("dF" if self.fudge else f"d{size}" for size in self.sizes)
        return handful(names) + (with_sign(self.plus) if self.plus else "")

    @property
    def thrown(self) -> tuple[Die, ...]:
        if self.fudge:
            return (Die("dF"),) * len(self.sizes)
        names = (("d10-tens", "d10-units") if size == 100 else (f"d{size}",) for size in self.sizes)
        return tuple(Die(name) for each in names for name in each)

    @cached_property
    def _odds(self) -> Odds[int]:
        if not self.digits:
            return sum_of_dice(self.sizes, self.plus - (2 * len(self.sizes) if self.fudge else 0))
        throws = product(*(range(1, size + 1) for size in self.sizes))
        return Odds({self.total(faces): 1 for faces in throws})

    def odds(self) -> Odds[int]:
        return self._odds

    @cached_property
    def _totals(self) -> tuple[int, ...]:
        return tuple(self._odds)

    def totals(self) -> tuple[int, ...]:
        return self._totals

    def total(self, faces: tuple[int, ...]) -> int:
        if self.digits:
            return int("".join(map(str, faces)))
        each = iter(faces)
        read = ((next(each) + next(each) or 100) if n == 100 else next(each) for n in self.sizes)
        return sum(read) + self.plus

    def add_modifier(self, total: int, modifier: int) -> int:
        """A total with a modifier. Digits step along their list, so that 16 + 1 is 21."""
        if not self.digits:
            return total + modifier
        place = bisect_left(self._totals, total) + modifier
        return self._totals[min(max(place, 0), len(self._totals) - 1)]


@dataclass(frozen=True)
class TableRow:
    """The totals that a row covers, and what it says.

    `amounts` are the places of the cells in which a range, as in `2-8 goblins`, is thrown. If it
    `has_statistics`, the dice among a monster's statistics are not thrown, and nor are any in
    its `statistic_cells`. All three are settled when the row is read, so that a stored roll always
    throws the same dice.
    """

    ranges: tuple[Range, ...]
    cells: tuple[str, ...]
    amounts: tuple[int, ...] = ()
    has_statistics: bool = False
    statistic_cells: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return join_cells(self.cells)

    @property
    def label(self) -> str:
        """Its totals, as in `2–5` or `12+`."""
        return ", ".join(map(range_words, self.ranges))

    def quotation(self) -> str:
        """The row as a message names it."""
        return f"“{clip(f'{self.label} {self.text}'.strip(), 32)}”"


@dataclass(frozen=True)
class RandomTable:
    """A table as it was read. `headings` names every column, even when one `column` is picked.

    Where each region has its own ranges, the regions are the columns to pick from, and
    `region_cells` names the cells of a row.
    """

    dice: TableDice
    rows: tuple[TableRow, ...]
    title: str = ""
    headings: tuple[str, ...] = ()
    column: int | None = None
    region_cells: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_few(len(self.rows))
        if not self.rows or not all(row.ranges for row in self.rows):
            raise RuleError("The table has no rows yet.")
        for row in self.rows:
            if not row.text:
                where = f" in column {self.column}" if self.column else ""
                raise RuleError(f"Row {row.label} has no text{where}.")
        self._require_no_overlap()
        self._require_no_gap()

    @property
    def column_heading(self) -> str:
        """The heading of the column that is picked, if one is."""
        return "".join(self.headings[self.column - 1 : self.column]) if self.column else ""

    @property
    def cell_headings(self) -> tuple[str, ...]:
        """The heading of each cell that a row has."""
        return self.region_cells or (() if self.column else self.headings)

    def place_of(self, total: int) -> int:
        """The row for a total, counted from 1. The end rows take whatever passes them."""
        after = bisect_right(self._spans, (total, inf, inf))
        return self._spans[max(after - 1, 0)][2] + 1

    @cached_property
    def _spans(self) -> list[tuple[float, float, int]]:
        """Each range with its row's index, from low to high."""
        return sorted(
            (-inf if low is None else low, inf if high is None else high, index)
            for index, row in enumerate(self.rows)
            for low, high in row.ranges
        )

    def _require_no_overlap(self) -> None:
        for (_, high, one), (low, next_high, other) in pairwise(self._spans):
            if low <= high:
                shared = low if low > -inf else min(high, next_high)
                both = f"{self.rows[one].quotation()} and {self.rows[other].quotation()}"
                raise RuleError(f"The rows {both} both cover {shared}.")

    def _require_no_gap(self) -> None:
        totals = self.dice.totals()
        ends = [(-inf, totals[0] - 1, -1), *self._spans, (totals[-1] + 1, inf, -1)]
        for (_, high, one), (low, _, other) in pairwise(ends):
            if low - high <= 1:
                continue
            first, last = int(high) + 1, int(low) - 1
            if self.dice.digits:
                if not (missing := totals[bisect_left(totals, first) : bisect_right(totals, last)]):
                    continue
                first, last = missing[0], missing[-1]
            beside = (("after", one), ("before", other))
            where = " and ".join(
                f"{word} {self.rows[n].quotation()}" for word, n in beside if n >= 0
            )
            gap = range_words((first, last))
            raise RuleError(f"No row covers {gap} on {self.dice.name}, {where}.")


def require_few(rows: int) -> None:
    if rows > MAX_ROWS:
        raise RuleError(f"A table holds at most {MAX_ROWS:,} rows, not {rows:,}.")


def join_cells(cells: tuple[str, ...]) -> str:
    return " · ".join(filter(None, cells))


def range_words(span: Range) -> str:
    low, high = span
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"
