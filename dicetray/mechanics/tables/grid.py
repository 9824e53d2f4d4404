"""A grid of results, in which one die picks the row and another the column."""

import re

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.tables.columns import cell_at, is_row_of_ranges
from dicetray.mechanics.tables.headings import DICE, read_heading
from dicetray.mechanics.tables.ranges import is_unbroken, range_cell, ranges_in
from dicetray.mechanics.tables.row_text import make_row
from dicetray.mechanics.tables.table import MAX_SIDES, RandomTable, TableDice


def read_grid(lines: list[Cells]) -> RandomTable | None:
    """The table, if both the top row and the first column count from 1."""
    top = next((n for n, row in enumerate(lines) if range_cell(row.cells[0])), 0)
    if not top or not is_row_of_ranges(lines[top - 1].cells):
        return None
    corner, *headings = lines[top - 1].cells
    rows = [row for row in lines[top:] if len(row.cells) > 1]
    across, down = _faces(headings), _faces([row.cells[0] for row in rows])
    if not across or not down:
        return None
    height, width = down[-1][-1], across[-1][-1]
    if _numbers_name_columns(corner, lines[: top - 1], height, width):
        return None
    if height * width > MAX_SIDES:
        raise RuleError(f"A grid holds at most {MAX_SIDES:,} results, not {height * width:,}.")
    digits = max(height, width) < 10  # larger dice cannot be read as digits, so one die stands in
    results = []
    for row, faces in zip(rows, down, strict=True):
        starts = [10 * face if digits else width * (face - 1) for face in faces]
        if len(row.cells) > len(across) + 1:
            raise RuleError(f"Line {row.line} has more results than the grid has columns.")
        for place, seconds in enumerate(across, 1):
            ranges = tuple((start + seconds[0], start + seconds[-1]) for start in starts)
            results.append(make_row(ranges, (cell_at(row, place),)))
    dice = TableDice((height, width), digits=True) if digits else TableDice((height * width,))
    if re.fullmatch(r"d66|d44|d88", corner, re.I) and corner.lower() != dice.name:
        raise RuleError(f"The grid is {height} by {width}, which does not fit {corner}.")
    title = read_heading(lines[: top - 1]).title or "Table"
    return RandomTable(dice, tuple(results), title, tuple(headings))


def _faces(cells: list[str]) -> list[range]:
    """The faces that each cell covers. It is empty unless they count on from 1."""
    ranges = ranges_in(cells)
    faces = [range(low, high + 1) for low, high in ranges if low and high and low <= high]
    counted = len(cells) == len(ranges) == len(faces) > 1 and is_unbroken(ranges)
    return faces if counted and faces[0][0] == 1 else []


def _numbers_name_columns(corner: str, above: list[Cells], height: int, width: int) -> bool:
    """Whether the numbers on top are levels or the like, from which the GM picks."""
    words = " ".join([corner, *(cell for row in above[-1:] for cell in row.cells)])
    if re.search(r"\b(?:level|tier|depth|floor)", words, re.I):
        return True
    one_die = corner.lower().removeprefix("1") == f"d{height}"
    return one_die and width != height and not DICE.search(words, len(corner))
