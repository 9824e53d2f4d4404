"""Characters as a spreadsheet: a row for each and a column for each number, or the reverse."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

from dicetray.campaign.character_text.lines import has_quoting
from dicetray.campaign.character_text.numbers import read_typed_number
from dicetray.campaign.character_text.parts import ends_in_number_word, read_printed_value
from dicetray.campaign.character_text.sums import drop_unworkable
from dicetray.campaign.character_text.vocabulary import NAME_HEADINGS, STATISTIC
from dicetray.campaign.character_text.written import (
    MAX_NUMBERS,
    LineError,
    Value,
    Written,
    clip_left_out,
    in_quotes,
    merge,
    name_and_count,
    on_line,
    read_count,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.cells import SEPARATORS, Cells, cells_of, plain_cell
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import plain_signs

_ONLY_VALUE = lazy_pattern(r"[-+ ]*(?:\d+(?:[.,]\d+)?|\d*d[\d%f]\S*(?: ?[-+].*)?)", re.I)
_MAX_COLUMNS = 1000
_SPACED_CELL = lazy_pattern(r"\S+(?:\s\S+)*")
_COUNT_HEADINGS = {"count", "qty", "quantity"}
_CORNER_HEADINGS = {"stat", "stats", "attribute", "attributes", "ability", "skill", "skills"}
_REMARK_HEADINGS = {"note", "notes", "remarks", "comment", "comments"}
_VALUE_HEADINGS = {"value", "score", "rating", "rank", "bonus", "mod", "modifier", "total"}


def spreadsheet_rows(lines: list[str]) -> list[Cells]:
    """The row of headings and the rows under it; empty if the text is not a spreadsheet."""
    if any(map(has_quoting, lines)):
        return []
    for separator in SEPARATORS:
        used = any(separator in line for line in lines)
        if used and (rows := _rows_from_headings(_split_cells(lines, separator))):
            return _with_names_down(rows)
    return _with_names_down(rows) if (rows := _aligned_rows(lines)) else []


def _split_cells(lines: list[str], separator: str) -> list[Cells]:
    try:
        rows = cells_of(lines, separator)
    except RuleError:
        if any(":" in line for line in lines):  # a quotation mark in a stat block need not close
            return []
        raise
    if not rows or rows[0].cells[0]:
        return rows
    # Under an empty corner, a book may print `Morale:` beside a column for each monster.
    return [
        Cells(line, [cells[0].removesuffix(":") or cells[0], *cells[1:]]) for line, cells in rows
    ]


def _rows_from_headings(rows: list[Cells]) -> list[Cells]:
    """The rows from the headings on; empty if there are no headings.

    The headings are the row that has a `Name`, or else the widest row above the first value.
    """
    widest = 0
    for n, row in enumerate(rows):
        if len(row.cells) > 1 and NAME_HEADINGS & {cell.casefold() for cell in row.cells}:
            return rows[n:]
        if any(_ONLY_VALUE.fullmatch(plain_signs(cell)) for cell in row.cells[1:]):
            return rows[widest:] if widest < n and _is_list_of_people(rows, widest) else []
        if len(row.cells) > len(rows[widest].cells):
            widest = n
    return []


def _is_list_of_people(rows: list[Cells], top: int) -> bool:
    """Whether the rows from `top` on are the whole text, and not a grid within one's sheet."""
    headings, under = rows[top].cells, rows[top + 1 :]
    if len(headings) < 2 or any(re.search(r":|^\d|\D \d", cell) for cell in headings[:2]):
        return False
    if top and STATISTIC.fullmatch(headings[0]) and headings[0].lower() != "player":
        return False
    if top and (headings[1].lower() in _VALUE_HEADINGS or re.match(r"\W?\d", under[0].cells[0])):
        return False
    return 2 * sum(len(row.cells) > 1 for row in under) >= len(under)


def _with_names_down(rows: list[Cells]) -> list[Cells]:
    """The grid, turned if the names of numbers run down its side and not across its top."""
    for line, cells in rows:
        if len(cells) > _MAX_COLUMNS:
            raise LineError(line, f"A spreadsheet has at most {_MAX_COLUMNS:,} columns.")
    side = _name_column(rows)
    columns = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
    labels, others = columns[side], columns[:side] + columns[side + 1 :]
    across = sum(bool(STATISTIC.fullmatch(column[0])) for column in others)
    down = sum(bool(STATISTIC.fullmatch(label)) for label in labels[1:])
    if not (labels[0] or down or across):
        raise LineError(
            rows[0].line,
            "The names may run down the side or across the top: write “Name” or “Stat” in the"
            " empty corner.",
        )
    is_one_odd_name = down == 1 and len(rows) > 4  # such as Will, in a long list
    if labels[0].lower() not in _CORNER_HEADINGS and (down <= across or is_one_odd_name):
        return rows
    people = [one for one in others if any(one) and one[0].lower() not in _REMARK_HEADINGS]
    return [Cells(rows[0].line, list(cells)) for cells in (labels, *people)]


def _name_column(rows: list[Cells]) -> int:
    """The index of the column that is headed `Name`, or else of the first that is not empty."""
    leftmost = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
    return next(
        (n for n, one in enumerate(rows[0].cells) if one.lower() in NAME_HEADINGS), leftmost
    )


def _aligned_rows(lines: list[str]) -> list[Cells]:
    """The rows of columns that are lined up with spaces, from the one that starts with `Name`."""
    rows: list[Cells] = []
    headings: list[re.Match[str]] = []
    for number, line in enumerate(lines, 1):
        cells = list(islice(_SPACED_CELL.finditer(line), 2 * MAX_NUMBERS))
        if not headings and len(cells) > 1 and cells[0][0].casefold() in NAME_HEADINGS:
            headings = cells
        if headings and cells:
            with on_line(number):
                rows.append(Cells(number, _cells_under_headings(headings, cells)))
    return rows


def _cells_under_headings(headings: list[re.Match[str]], cells: list[re.Match[str]]) -> list[str]:
    """A row's cells in their columns. In a row with gaps, each goes to the heading above it."""
    if len(cells) >= len(headings):
        return [plain_cell(cell[0]) for cell in cells]
    row = [""] * len(headings)
    for cell in cells:
        above = [
            n
            for n, one in enumerate(headings)
            if one.start() < cell.end() and cell.start() < one.end()
        ]
        if len(above) != 1 or row[above[0]]:
            raise RuleError(f"{in_quotes(cell[0])} is not under one heading: line the columns up.")
        row[above[0]] = plain_cell(cell[0])
    return row


def read_spreadsheet(rows: list[Cells]) -> Iterator[tuple[int, Written]]:
    """Each character under the headings, with the number of its line."""
    headings = [cell.lower() for cell in rows[0].cells]
    names = _name_column(rows)
    for line, cells in rows[1:]:
        if cells == rows[0].cells:
            continue
        with on_line(line):
            name, count = name_and_count(cells[names] if names < len(cells) else "")
            if _ONLY_VALUE.fullmatch(name):
                raise RuleError(f"{in_quotes(name)} is no name: put the names in the first column.")
            if name.casefold() in ("total", "totals", "average"):
                raise RuleError(f"{in_quotes(name)} is no character: leave that row out.")
            entries = [
                (heading, cell)
                for column, (heading, cell) in enumerate(zip_longest(headings, cells))
                if column != names and cell and plain_signs(cell) != "-"
            ]
            written = _read_row(Written(name, count, ()), entries)
        yield line, written


def _read_row(written: Written, entries: list[tuple[str | None, str]]) -> Written:
    """The character with the numbers in these cells, each of which comes with its heading."""
    known = {heading for heading, cell in entries if heading and re.search(r"[\d+]", cell)}
    numbers: list[tuple[str, Value]] = []
    left_out = []
    repeats = Counter(heading for heading, _ in set(entries))
    for heading, cell in entries:
        if not heading:
            if _ONLY_VALUE.fullmatch(plain_signs(cell)):
                raise RuleError(f"{in_quotes(cell)} is in a column with no heading.")
            left_out.append(clip_left_out(cell))
        elif repeats[heading] > 1:  # such as a `Mod` beside each ability
            left_out.append(clip_left_out(f"{heading}: {cell}"))
        elif heading in _COUNT_HEADINGS:
            written = merge(written, Written(written.name, read_count(cell), ()))
        else:
            try:
                if re.search(r"\+ ?[^\W\d]|[^\W\d] ?\+", cell):
                    cell = str(read_typed_number(heading, cell, known)[1])
                numbers += read_printed_value(heading, cell)
            except RuleError:
                if " " not in cell and ends_in_number_word(cell):
                    raise
                left_out.append(clip_left_out(f"{heading}: {cell}"))
    workable, unworkable = drop_unworkable(tuple(numbers))
    return Written(written.name, written.count, workable, (*left_out, *unworkable))
