"""A pasted table as rows of cells, with the column of ranges first, however it was laid out."""

import re

from dicetray.mechanics.cells import Cells, cells_of, lines_of, plain_cell
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.tables.headings import DICE, is_dice_cell
from dicetray.mechanics.tables.lists import is_heading_word, undressed
from dicetray.mechanics.tables.ranges import date_in, range_cell, split_row
from dicetray.mechanics.tables.table import MAX_ROW_TEXT, MAX_ROWS

_MAX_LINES = 10 * MAX_ROWS  # room for wrapped rows
_MAX_TEXT = (MAX_ROW_TEXT + 100) * MAX_ROWS
_RANGE = r"\d{1,4}(?:[-–,]\d{1,4})?\+?"
_NEXT_ROW = rf"(?={_RANGE}\W|\({_RANGE}\) )"
_INLINE_BREAKS = (rf"; ?{_NEXT_ROW}", rf"(?<!\d)[,.] {_NEXT_ROW}", rf" (?=\(?{_RANGE}[.):] )")


def grid(text: str) -> list[Cells]:
    if len(text) > _MAX_TEXT:
        raise RuleError(f"A table holds at most {_MAX_TEXT:,} characters, not {len(text):,}.")
    if (length := text.count("\n")) > _MAX_LINES:
        raise RuleError(f"A table holds at most {MAX_ROWS:,} rows, and this has {length:,} lines.")
    lines = lines_of(text)
    if any(_is_spaced_heading(line) for line in lines[:10]):
        lines = [re.sub(r" {2,}", "\t", line.strip()) for line in lines]
    if separator := _separator(lines):
        return _side_by_side(_without_margin(cells_of(lines, separator)))
    rows = [Cells(n, [cell]) for n, line in enumerate(lines, 1) if (cell := _whole(line))]
    return _printed_columns(_inline(rows))


def _whole(line: str) -> str:
    """A line as one cell, which a spreadsheet may have quoted."""
    text = plain_cell(line)
    return undressed(text) if text[:1] == '"' or not text.strip(" ,;") else text


def _is_spaced_heading(line: str) -> bool:
    cells = re.split(r" {2,}", line[:500].strip())
    return len(cells) > 2 and is_dice_cell(cells[0])


def _separator(lines: list[str]) -> str | None:
    sample = [line.strip(" ") for line in lines if line.strip(" \t,;")][:30]
    if sum(line.startswith("|") for line in sample) > 1:
        return "|"
    for separator in "\t|;,":
        split = [line[:500].split(separator) for line in sample if separator in line[:500]]
        rows = [[plain_cell(cell).strip('"') for cell in cells] for cells in split]
        for cells in rows[:6]:
            named = [cell for cell in cells if cell]
            if len(named) > 1 and _heads_columns(named, rows):
                return separator
        if separator in "\t|":
            fitting = [cells for cells in rows if sum(map(bool, cells)) > 1]
        else:
            fitting = [cells for cells in rows if _starts_row(cells)]
        if 2 * len(fitting) > len(sample) or (separator == "\t" and len(fitting) > 1):
            return separator
    return None


def _heads_columns(cells: list[str], rows: list[list[str]]) -> bool:
    if split_row(cells[0]) or len(rows) < 2:
        return False
    return is_heading_word(cells[0]) or is_dice_cell(cells[0]) or _ranges_column(cells, rows) > 0


def _starts_row(cells: list[str]) -> bool:
    """Whether `4,Goblins` is two cells. `4,5,6 Goblins` is not."""
    runs_on = cells[0].isdecimal() and re.match(r"(?:\d+,)*\d+[.:)]? ", ",".join(cells[1:]))
    return bool(range_cell(cells[0]) or date_in(cells[0])) and not runs_on


def _ranges_column(heading: list[str], rows: list[list[str]]) -> int:
    """Which column has dice at its head and ranges below, or -1."""
    for column, cell in enumerate(heading[:20]):
        if is_dice_cell(cell):
            below = [row[column] for row in rows[:30] if column < len(row) and row[column]]
            if 2 * sum(bool(range_cell(one) or date_in(one)) for one in below) >= len(below):
                return column
    return -1


def _without_margin(rows: list[Cells]) -> list[Cells]:
    """Without empty columns, or bullets in a column of their own."""
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    rows = [
        Cells(line, [cells[n] for n in used[: len(cells)] if n < len(cells)])
        for line, cells in rows
    ]
    return [
        Cells(
            line,
            [" ".join(cells[:2]), *cells[2:]] if cells[0] and not undressed(cells[0]) else cells,
        )
        for line, cells in rows
    ]


def _side_by_side(rows: list[Cells]) -> list[Cells]:
    """Put the ranges first, and the rows of a second dice heading under those of the first."""
    for top, (_, heading) in enumerate(rows[:10]):
        if range_cell(heading[0]):
            break
        first = _ranges_column(heading, [row.cells for row in rows[top + 1 : top + 31]])
        if first < 0 or len(heading) < 2:
            continue
        starts = [n for n, cell in enumerate(heading) if cell.lower() == heading[first].lower()]
        below = [row.cells for row in rows[top + 1 : top + 31]]
        others = [
            cell if n not in starts and DICE.search(cell) else "" for n, cell in enumerate(heading)
        ]
        if (other := _ranges_column(others, below)) >= 0:
            both = f"“{heading[first]}” and “{heading[other]}”"
            raise RuleError(f"The headings {both} are two tables: paste one at a time.")
        parts = rows[:top]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            for line, cells in rows[top + (start != first) :]:
                before = cells[:first] if start == first else []
                if any(part := [*(cells[start:][:1] or [""]), *before, *cells[start + 1 : end]]):
                    parts.append(Cells(line, part))
        return parts
    _require_one_count(rows)
    return rows


def _require_one_count(rows: list[Cells]) -> None:
    """With no dice heading over it, a column that counts on from the first may be more rows."""
    numbered = [row for row in rows if row.cells[0].isdecimal()]
    if len(numbered) < 2 or len(numbered[-1].cells[0]) > 4:
        return
    following = [str(int(numbered[-1].cells[0]) + step) for step in (1, 2)]
    for column in range(2, min(len(row.cells) for row in numbered[:2]) - 1):
        if [row.cells[column] for row in numbered[:2]] == following:
            raise RuleError(
                f"Rows {' and '.join(following)} seem to stand beside the first:"
                " put the dice, such as d6, at the head of each column of numbers."
            )


def _inline(rows: list[Cells]) -> list[Cells]:
    """Break up a table that is written on one line."""
    if not rows or any(split_row(row.cells[0]) for row in rows[:-1]):
        return rows
    line, (text,) = rows[-1]
    opening = re.match(rf"(.{{0,200}}?[^\W\d]\d*%?\)?)(?:[:.,]| [-–—])? {_NEXT_ROW}", text)
    heading = opening[1] if opening and DICE.search(opening[1]) and not split_row(text) else ""
    body = text[opening.end() :] if opening and heading else text
    for pattern in _INLINE_BREAKS if split_row(body) else ():
        if len(parts := re.split(pattern, body)) > 1:
            return rows[:-1] + [Cells(line, [part]) for part in (heading, *parts) if part]
    return rows


def _printed_columns(rows: list[Cells]) -> list[Cells]:
    """Break up `1 Rope 4 Chalk` under `d6 Find d6 Find`, as a PDF gives them."""
    for top, (line, (text,)) in enumerate(rows[:10]):
        if split_row(text):
            break
        if twice := re.fullmatch(r"(\d*d[\d%]+ .{1,60}?)(?: \1)+", text, re.I):
            width = (len(text) + 1) // (len(twice[1]) + 1)
            columns: list[list[Cells]] = [[] for _ in range(width)]
            for below in rows[top + 1 :]:
                parts = re.split(rf"(?<=[^\d\s]) (?={_RANGE}\.? )", below.cells[0])
                if len(parts) > width or not split_row(parts[0]):
                    raise RuleError(f"Line {below.line}: put tabs between the printed columns.")
                for column, part in zip(columns, parts, strict=False):
                    column.append(Cells(below.line, [part]))
            return [*rows[:top], Cells(line, [twice[1]]), *(row for one in columns for row in one)]
    return rows
