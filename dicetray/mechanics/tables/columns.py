"""A table in cells, rearranged so that each line is one row with its ranges first.

A column is known by what it holds. Columns of ranges that touch are regions, of which one is
picked. Those with text between them are one table, printed side by side.
"""

from itertools import pairwise, zip_longest
from typing import NamedTuple

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.tables.headings import DICE, heads_other_numbers, heads_ranges
from dicetray.mechanics.tables.ranges import (
    date_in,
    ends_of,
    is_blank,
    is_unbroken,
    range_cell,
    ranges_in,
)
from dicetray.mechanics.tables.table import Range


class Arrangement(NamedTuple):
    """The rearranged lines, and the heading of each region if the table has several."""

    lines: list[Cells]
    regions: tuple[str, ...] = ()


class _Column(NamedTuple):
    """A column that holds ranges, or numbers that look like them."""

    place: int
    heading: str
    ranges: list[Range]


def arrange(lines: list[Cells], region: int | None) -> Arrangement:
    """Put the ranges first. `region` counts from 1, and is the first unless it is given."""
    lines = _join_bounds(_turn_upright(lines))
    top = _first_row(lines)
    headed = top > 0 and len(lines[top - 1].cells) > 1
    columns = _range_columns(lines[top - 1].cells if headed else [], lines[top:])
    if not columns:
        return Arrangement(lines)
    above, table = lines[: top - headed], lines[top - headed :]
    places = [column.place for column in columns]
    if len(places) > 1 and places[-1] - places[0] == len(places) - 1:
        require_range("The column", region or 1, 1, len(places))
        rows = _pick_region(table, places, places[(region or 1) - 1])
        return Arrangement(above + rows, tuple(column.heading for column in columns))
    for one, other in pairwise(columns):
        if set(one.ranges) & set(other.ranges) or one.heading.lower() != other.heading.lower():
            both = f"“{one.heading}” and “{other.heading}”"
            raise RuleError(f"The headings {both} are two tables: paste one at a time.")
    return Arrangement(above + _stack(table, places, headed))


def cell_at(row: Cells, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def is_row_of_ranges(cells: list[str]) -> bool:
    """Whether the cells after the first are ranges that count on, as in `d6, 1-3, 4-6`."""
    ranges = ranges_in(cells) if all(map(range_cell, cells[1:])) else []
    return len(ranges) > 1 and is_unbroken(ranges)


def _turn_upright(lines: list[Cells]) -> list[Cells]:
    """The lines, turned if the ranges run across the page with their results under them."""
    tops = [n for n, row in enumerate(lines) if is_row_of_ranges(row.cells)]
    others = (row for row in lines if not is_row_of_ranges(row.cells))
    if not tops or any(range_cell(row.cells[0]) for row in others):
        return lines
    turned = lines[: tops[0]]
    for top, end in pairwise([*tops, len(lines)]):
        band = [row.cells for row in lines[top:end] if len(row.cells) > 1]
        if len(band) < 2 or any(len(row.cells) > 1 for row in lines[: tops[0]]):
            return lines
        turned += [Cells(lines[top].line, list(one)) for one in zip_longest(*band, fillvalue="")]
    return turned


def _first_row(lines: list[Cells]) -> int:
    """Where the rows start: at the first line of cells that has a range and is no heading."""
    wide = [(n, row.cells) for n, row in enumerate(lines) if len(row.cells) > 1]
    if len(wide) > 1 and not any(map(_is_range, wide[0][1])):
        for heading, cell in zip(wide[0][1], wide[1][1], strict=False):
            if DICE.fullmatch(heading) and _is_range(cell):
                return wide[1][0]
    ranges_first = any(_is_range(cells[0]) for _, cells in wide)
    for n, cells in wide:
        if _is_range(cells[0]):
            return n
        numbered_columns = n == wide[0][0] and not cells[0] and is_row_of_ranges(cells)
        may_be_row = not numbered_columns and (is_blank(cells[0]) or not ranges_first)
        if may_be_row and any(map(_is_range, cells)):
            return n
    return len(lines)


def _is_range(cell: str) -> bool:
    """Whether a cell is a range, or was one until a spreadsheet made a date of it."""
    return bool(range_cell(cell) or date_in(cell))


def _join_bounds(lines: list[Cells]) -> list[Cells]:
    """The lines, with two columns such as `From` and `To` made into one of ranges."""
    wide = [row for row in lines if len(row.cells) > 2]
    if not wide or heads_other_numbers(wide[0].cells[1]):
        return lines
    rows = [row for row in wide if row.cells[0].isdecimal()]
    ranges = ranges_in("-".join(row.cells[:2]) for row in rows)
    rising = [(low, high) for low, high in ranges if low and high and low <= high]
    if (
        not 1 < len(rows) == len(rising)
        or not is_unbroken(ranges)
        or all(low == high for low, high in rising)
    ):
        return lines
    return [
        Cells(line, ["-".join(cells[:2]), *cells[2:]] if len(cells) > 2 else cells)
        for line, cells in lines
    ]


def _range_columns(headings: list[str], rows: list[Cells]) -> list[_Column]:
    """The columns that the dice are read against."""
    rows = [row for row in rows if len(row.cells) > 1]
    found: list[_Column] = []
    for place in range(max((len(row.cells) for row in rows), default=0)):
        cells = [cell for row in rows if not is_blank(cell := cell_at(row, place))]
        if 2 * sum(map(_is_range, cells[:30])) <= len(cells[:30]):
            continue
        column = _Column(place, "".join(headings[place : place + 1]), ranges_in(cells))
        followed = any(cell_at(row, place + 1) for row in rows)
        if _joins(column, found, followed) if found else _is_first_ranges(column):
            found.append(column)
        elif DICE.fullmatch(column.heading) and found and not DICE.search(found[0].heading):
            found = [column]  # the first column only numbered the lines
    return found


def _is_first_ranges(column: _Column) -> bool:
    if heads_other_numbers(column.heading) and column.place > 0:
        return False
    if column.place == 0 or heads_ranges(column.heading) or DICE.search(column.heading):
        return True
    # A column of 1, 2, 3 may be anything, and would change no chance.
    return any(low != high for low, high in column.ranges) and is_unbroken(column.ranges)


def _joins(column: _Column, found: list[_Column], followed: bool) -> bool:
    """Whether a later column holds ranges too. It is `followed` if text stands to its right."""
    first, has_dice = found[0], bool(DICE.search(column.heading))
    if not column.ranges or not first.ranges:
        return False
    if column.place == found[-1].place + 1:
        if not column.heading or heads_other_numbers(column.heading):
            return False
        (low, high), (first_low, first_high) = ends_of(column.ranges), ends_of(first.ranges)
        alike = high == first_high or (low == first_low and is_unbroken(column.ranges))
        return has_dice or (alike and not heads_ranges(first.heading))
    if not followed or column.heading.lower() != first.heading.lower():
        return followed and has_dice and bool(DICE.search(first.heading))
    earlier = {span for one in found for span in one.ranges}
    rising = ends_of(column.ranges)[0] > ends_of(found[-1].ranges)[0]
    return has_dice or (rising and earlier.isdisjoint(column.ranges) and _counts_on(column, found))


def _counts_on(column: _Column, found: list[_Column]) -> bool:
    """Whether a column takes up the count, from the foot of the last one or from its head."""
    last = found[-1].ranges
    down = is_unbroken([last[-1], *column.ranges[:2]])
    across = all(is_unbroken(list(pair)) for pair in zip(last, column.ranges, strict=False))
    return down or across


def _pick_region(table: list[Cells], places: list[int], picked: int) -> list[Cells]:
    """The lines that have a range in the region, without the other regions' columns."""
    rows = []
    for row in table:
        texts = [cell for n, cell in enumerate(row.cells) if n not in places]
        if not is_blank(cell_at(row, picked)) and texts:
            rows.append(Cells(row.line, [row.cells[picked], *texts]))
    return rows


def _stack(table: list[Cells], places: list[int], headed: bool) -> list[Cells]:
    """The rows of each printed column, under those of the one before."""
    if places == [0]:
        return table
    rows = []
    for start, end in zip(places, [*places[1:], None], strict=True):
        is_first = start == places[0]
        for row in table if is_first else table[headed:]:
            before = row.cells[:start] if is_first else []
            if any(cells := [cell_at(row, start), *before, *row.cells[start + 1 : end]]):
                rows.append(Cells(row.line, cells if len(row.cells) > 1 else row.cells))
    return rows
