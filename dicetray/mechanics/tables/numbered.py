"""Lines that start with numbers, as rows.

Rows count on from one to the next. That tells a row's number from a number in its text, and a
numbered table from a list of `7 bells` and `1 boot`.
"""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.bullets import has_bullet, item_text
from dicetray.mechanics.tables.headings import (
    DICE,
    Heading,
    heads_ranges,
    read_heading,
    second_table_error,
)
from dicetray.mechanics.tables.ranges import (
    date_in,
    ends_of,
    follows,
    is_blank,
    is_dashed,
    is_unbroken,
    range_cell,
    read_ranges,
    split_row,
)
from dicetray.mechanics.tables.table import Range, TableRow, require_few
from dicetray.mechanics.words import clip

_UNFINISHED = lazy_pattern(r"(?:[,:;]|\b(?:of|and|or|with|by|plus|for|in|to|from|worth))$")
_ON_A = lazy_pattern(r"^on an? (\d[\d+–-]*)[,:]? ", re.I)
_WRAPS_AT = 30  # a line shorter than this was not broken for want of room


class _Line(NamedTuple):
    """A line's cells, and the ranges that it starts with, if any, and the `rest` after them."""

    number: int
    cells: list[str]
    ranges: tuple[Range, ...] = ()
    rest: tuple[str, ...] = ()

    @property
    def reads_as_amount(self) -> bool:
        """Whether it starts as `3 candles` does: no mark after the number, and a small letter."""
        plain = re.match(r"[\d,–-]+ \w", self.cells[0]) and len(self.cells) == 1
        return bool(plain) and "".join(self.rest)[:1].islower()


def read_numbered(cells: list[Cells]) -> tuple[Heading, list[TableRow]] | None:
    """The heading and the rows, or None if the lines are a plain list."""
    _require_no_dates(cells)
    lines = _read_numbers(cells)
    if _has_numbered_title(lines):
        lines[0] = lines[0]._replace(ranges=())
    lines = _without_amounts(lines)
    top = next((n for n, line in enumerate(lines) if line.ranges), len(lines))
    if not _is_numbered(lines, top):
        return None
    require_few(sum(bool(line.ranges) for line in lines))
    above = [Cells(line.number, line.cells) for line in lines[:top]]
    return read_heading(above), _join_rows(above, _without_remarks(lines[top:]))


def _require_no_dates(lines: list[Cells]) -> None:
    firsts = [row.cells[0] for row in lines]
    dates = [date for first in firsts if (date := date_in(first))]
    if dates and (len(lines[-1].cells) > 1 or any(map(heads_ranges, firsts))):
        raise RuleError(
            f"A spreadsheet has turned ranges into dates ({clip(', '.join(dates), 60)}):"
            " make that column plain text, and type them again."
        )


def _read_numbers(lines: list[Cells]) -> list[_Line]:
    """Each line, with the ranges that it starts with."""
    firsts = [row.cells[0] for row in lines]
    bulleted = [item_text(first) for first in firsts if has_bullet(first)]
    if all(split_row(item) for item in bulleted if item):  # else a number is part of a name
        firsts = [item_text(first) if has_bullet(first) else first for first in firsts]
    if all(map(_ON_A.match, firsts[1:])):  # among other lines, it is part of a row's text
        firsts = [_ON_A.sub(r"\1 ", first) for first in firsts]
    if any(re.match(r"[-−–]\d|0 ", first) for first in firsts):  # else `+1 sword` is a name
        firsts = [first.removeprefix("+") for first in firsts]
    dashed = is_dashed(firsts)
    found: list[_Line] = []
    for first, (number, cells) in zip(firsts, lines, strict=True):
        if written := range_cell(first):
            rest = cells[1:]
        elif split := split_row(first, dashed):
            written, rest = split[0], [split[1], *cells[1:]]
        else:
            found.append(_Line(number, cells))
            continue
        found.append(_Line(number, cells, read_ranges(written), tuple(rest)))
    return _without_stray_dashes(found)


def _without_stray_dashes(lines: list[_Line]) -> list[_Line]:
    """The lines, with `6- Miss` as just 6 if another row is lower or has a dash too."""
    dashed = [line for line in lines if re.match(r"\d+[-–—−](?: |$)", line.cells[0])]
    dashed = [line for line in dashed if line.ranges and line.ranges[0][0] is None]
    if len(dashed) == 1:
        lowest = ends_of([span for line in lines for span in line.ranges])[0]
        dashed = [line for line in dashed if line.ranges[0][1] != lowest]
    stray = {id(line) for line in dashed}
    return [
        line._replace(ranges=((line.ranges[0][1],) * 2,)) if id(line) in stray else line
        for line in lines
    ]


def _has_numbered_title(lines: list[_Line]) -> bool:
    """Whether the first line is a title such as `20 Strange Finds`, above rows from 1."""
    rows = [ends_of(line.ranges) for line in lines if line.ranges]
    if len(rows) < 3 or not lines[0].ranges or not re.match(r"\d+ \w", lines[0].cells[0]):
        return False
    return heads_ranges(lines[1].cells[0]) or rows[1][0] == 1 < rows[0][0] != rows[-1][1] + 1


def _without_amounts(lines: list[_Line]) -> list[_Line]:
    """The lines, with no ranges for one whose number only carries on the sentence above."""
    starts = [n for n, line in enumerate(lines) if line.ranges]
    kept, rows = list(lines), [lines[n] for n in starts[:1]]
    for n, later in zip_longest(starts[1:], starts[2:]):
        next_row = lines[later] if later else None
        if _carries_on(lines[n], lines[n - 1].cells[-1], rows[-1], next_row):
            kept[n] = lines[n]._replace(ranges=())
        else:
            rows.append(lines[n])
    return kept


def _carries_on(line: _Line, above: str, row: _Line, next_row: _Line | None) -> bool:
    """Whether a line such as `3 uses.` belongs to `row`, whose text so far ends with `above`."""
    in_count = follows(row.ranges[-1], line.ranges[0])
    needed = in_count and next_row and follows(line.ranges[-1], next_row.ranges[0])
    if needed or not line.reads_as_amount:
        return False
    if _UNFINISHED.search(above[-20:]):
        return not in_count or not row.reads_as_amount or next_row is not None
    wrapped = len(above) >= _WRAPS_AT and above[-1] not in ".!?" and not row.reads_as_amount
    may_be_last_row = in_count and next_row is None and not line.cells[0].endswith(".")
    return wrapped and not may_be_last_row


def _is_numbered(lines: list[_Line], top: int) -> bool:
    """Whether the numbers are totals, or only parts of a list's items, as in `7 Gates`."""
    rows = [line for line in lines if line.ranges]
    if not rows or (len(lines) > 2 and all(line.cells[0][:3] == "1. " for line in lines[1:])):
        return False  # Markdown lets every item of a list be numbered 1
    ranges = [span for row in rows for span in row.ranges]
    heading = lines[top - 1].cells[0] if top else ""
    in_cells = len(rows) > 1 and all(range_cell(row.cells[0]) and row.rest for row in rows)
    counts_on = len(rows) > 2 and is_unbroken(ranges)
    if in_cells or (counts_on and top):
        return True
    others = [line for line in lines[1:] if not line.ranges and line.cells[0] != heading]
    like_items = any(line.cells[0][:1].isupper() for line in others)
    if like_items and not counts_on and all(row.reads_as_amount for row in rows):
        return False
    if heads_ranges(heading) or (DICE.search(heading) and 2 * len(rows) > len(lines) - top):
        return True
    if len(rows) == 1:
        return not like_items and bool(re.match(r"\(?0*1(?:[.):] |[-–]\d+ )", rows[0].cells[0]))
    lows = [ends_of([span])[0] for span in ranges]
    most = 2 * len(rows) > len(lines) - min(top, 1)
    if not most and 2 * sum(one < other for one, other in pairwise(lows)) < len(lows):
        return False
    return (
        min(lows) in (2, 3, 11, 111) or min(lows) <= 1 or any(low != high for low, high in ranges)
    )


def _without_remarks(lines: list[_Line]) -> list[_Line]:
    """The lines, up to a blank one after the last row, unless other rows have paragraphs too."""
    gaps = [
        n
        for n, (above, line) in enumerate(pairwise(lines), 1)
        if line.number > above.number + 1
        and not line.ranges
        and (any(above.rest) or not above.ranges)
    ]
    last = max(n for n, line in enumerate(lines) if line.ranges)
    if gaps and gaps[0] > last:
        return lines[: gaps[0]]
    in_cells = last > 0 and all(len(line.cells) > 1 for line in lines[: last + 1])
    below = lines[last + 1 : last + 2]
    if in_cells and below and len(below[0].cells) == 1 and not below[0].cells[0][:1].islower():
        return lines[: last + 1]
    return lines


def _join_rows(above: list[Cells], lines: list[_Line]) -> list[TableRow]:
    """The rows, each with the lines that carry it on."""
    headings = {" ".join(row.cells).casefold() for row in above}
    dice = DICE.match(above[-1].cells[0]) if above else None
    in_cells = all(len(line.cells) > 1 for line in lines if line.ranges)
    found: list[tuple[tuple[Range, ...], list[tuple[str, ...]]]] = []
    for previous, line in pairwise([lines[0], *lines]):
        number, cells = line.number, tuple(line.cells)
        if line.ranges:
            if found and not previous.ranges and line.ranges[0][0] == found[0][0][0][0]:
                raise second_table_error(previous.number)
            found.append((line.ranges, [line.rest]))
        elif re.sub(r" \(cont\w*\.?\)$", "", " ".join(cells).casefold()) in headings:
            continue  # the heading again, on a new page
        elif dice and (again := _dice_of_heading(cells[0], found[-1][1][-1])):
            if again.lower() != dice[0].lower():
                raise second_table_error(number)
        elif in_cells and cells[0] and len(cells) > 1:
            if not is_blank(cells[0]):  # a dash stands for a row that no throw reaches
                _refuse_cell(line, lines)
        else:
            found[-1][1].append(cells if cells[0] else cells[1:])
    return [TableRow(ranges, _join_lines(parts)) for ranges, parts in found]


def _refuse_cell(line: _Line, lines: list[_Line]) -> None:
    if heads_ranges(line.cells[0]) and line is not lines[-1]:
        raise second_table_error(line.number)
    cell = clip(line.cells[0], 30)
    raise RuleError(f"Line {line.number}: “{cell}” is not a number or a range.")


def _dice_of_heading(text: str, above: tuple[str, ...]) -> str:
    """The dice of a line such as `d6` or `d6 More finds`. `1d6 rats.` is the end of a row."""
    if not any(above) or _UNFINISHED.search(above[-1][-20:]):
        return ""
    dice = re.fullmatch(r"([dD]\d+)(?: [A-Z][^.]*)?", text)
    return dice[1] if dice else ""


def _join_lines(parts: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The cells of a row that runs over several lines."""
    return tuple(" ".join(filter(None, column)) for column in zip_longest(*parts, fillvalue=""))
