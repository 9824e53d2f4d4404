"""Characters as a spreadsheet: a row for each, and a column for each number."""

import re
from collections.abc import Iterator
from itertools import islice

from dicetray.campaign.character_text.lines import has_quoting
from dicetray.campaign.character_text.written import (
    MAX_NUMBERS,
    NAME_HEADINGS,
    Written,
    cited,
    merged,
    name_and_count,
    on_line,
    read_count,
    read_named,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.cells import SEPARATORS, Cells, bare, cells_of
from dicetray.mechanics.words import plain_signs

_ONLY_VALUE = re.compile(r"[-+ ]*(?:\d+(?:[.,]\d+)?|\d*d[\d%f]\S*(?: ?[-+].*)?)", re.I)
_SPACED_CELL = re.compile(r"\S+(?:\s\S+)*")
_COUNT_HEADINGS = {"count", "qty", "quantity"}


def sheet_in(lines: list[str]) -> list[Cells]:
    """The headings and the rows under them, if the text is a spreadsheet."""
    if any(map(has_quoting, lines)):
        return []
    for separator in SEPARATORS:
        used = any(separator in line for line in lines)
        if used and (rows := _from_headings(cells_of(lines, separator))):
            return rows
    return _aligned(lines)


def _from_headings(rows: list[Cells]) -> list[Cells]:
    """The rows from the one that has a `Name`, or else from the widest above the first value."""
    widest = 0
    for n, row in enumerate(rows):
        if len(row.cells) > 1 and NAME_HEADINGS & {cell.casefold() for cell in row.cells}:
            return rows[n:]
        if any(_ONLY_VALUE.fullmatch(plain_signs(cell)) for cell in row.cells[1:]):
            if len(rows[widest].cells) > 1 and widest < n and ":" not in rows[widest].cells[0]:
                return rows[widest:]
        elif len(row.cells) > len(rows[widest].cells):
            widest = n
    return []


def _aligned(lines: list[str]) -> list[Cells]:
    """The rows of columns that are lined up with spaces, from the one that starts with `Name`."""
    rows: list[Cells] = []
    headings: list[re.Match[str]] = []
    for number, line in enumerate(lines, 1):
        cells = list(islice(_SPACED_CELL.finditer(line), 2 * MAX_NUMBERS))
        if not headings and len(cells) > 1 and cells[0][0].casefold() in NAME_HEADINGS:
            headings = cells
        if headings and cells:
            with on_line(number):
                rows.append(Cells(number, _under(headings, cells)))
    return rows


def _under(headings: list[re.Match[str]], cells: list[re.Match[str]]) -> list[str]:
    """A row that has gaps is read by which heading each cell stands under."""
    if len(cells) >= len(headings):
        return [bare(cell[0]) for cell in cells]
    row = [""] * len(headings)
    for cell in cells:
        above = [
            n
            for n, one in enumerate(headings)
            if one.start() < cell.end() and cell.start() < one.end()
        ]
        if len(above) != 1 or row[above[0]]:
            raise RuleError(f"{cited(cell[0])} is not under one heading: line the columns up.")
        row[above[0]] = bare(cell[0])
    return row


def read_sheet(rows: list[Cells]) -> Iterator[tuple[int, Written]]:
    """Each character under the headings, with the number of its line."""
    headings = [cell.lower() for cell in rows[0].cells]
    leftmost = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
    names = next((n for n, cell in enumerate(headings) if cell in NAME_HEADINGS), leftmost)
    for line, cells in rows[1:]:
        if cells == rows[0].cells:
            continue
        with on_line(line):
            name, count = name_and_count(cells[names] if names < len(cells) else "")
            if _ONLY_VALUE.fullmatch(name):
                raise RuleError(f"{cited(name)} is no name: put the names in the first column.")
            if name.casefold() in ("total", "totals"):
                raise RuleError(f"{cited(name)} is no character: leave that row out.")
            numbers = []
            for column, cell in enumerate(cells):
                if column == names or plain_signs(cell) in ("", "-"):
                    continue
                if column >= len(headings) or not headings[column]:
                    raise RuleError(f"{cited(cell)} is in a column with no heading.")
                if headings[column] in _COUNT_HEADINGS:
                    count = merged(
                        Written(name, count, ()), Written(name, read_count(cell), ())
                    ).count
                else:
                    numbers.append(read_named(headings[column], cell))
        yield line, Written(name, count, tuple(numbers))
