"""Lines of plain text that hold several rows or end with their range, as one row to a line."""

import re

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.bullets import item_text
from dicetray.mechanics.tables.headings import DICE, read_dice
from dicetray.mechanics.tables.ranges import follows, is_unbroken, ranges_in, read_ranges, split_row
from dicetray.mechanics.tables.table import MAX_ROW_TEXT, Range

_RANGE = r"\d{1,4}(?:[-–,]\d{1,4})?\+?"
_NEXT_ROW = rf"(?={_RANGE}\W|\({_RANGE}\) )"
_ONE_LINE_BREAKS = (
    rf"; ?{_NEXT_ROW}",
    rf"(?<!\d)[,.] {_NEXT_ROW}",
    rf" (?=\(?{_RANGE}[.):] )",
    rf"(?<=[^\W\d]|\)) (?={_RANGE} [A-Z])",
)
_SHORT_ITEMS = lazy_pattern(r"(?:[^,;.]{1,30}[,;] ){2,}[^,;.]{1,30}")  # Rats, Bats, Ogre
_NUMBER_IN_TEXT = lazy_pattern(r"(?<=[^\d\s] )\d")
_RANGE_LAST = lazy_pattern(r"(?:[:,.]| [-–—])? \(?(\d{1,3}(?:[-–]\d{1,3})?)\)?$")


def unfold(lines: list[Cells]) -> list[Cells]:
    """The lines, each of which is one cell, with a row on each."""
    return _move_ranges_first(_stack_printed_columns(_split_one_line(lines)))


def _split_one_line(rows: list[Cells]) -> list[Cells]:
    """The rows, with a table that is written on one line broken up."""
    if not rows or any(split_row(item_text(row.cells[0])) for row in rows[:-1]):
        return rows
    line, (text,) = rows[-1]
    opening = re.match(rf"(.{{0,200}}?[^\W\d]\d*%?[)\]]?)(?:[:.,]| [-–—])? {_NEXT_ROW}", text)
    heading = opening[1] if opening and DICE.search(opening[1]) and not split_row(text) else ""
    body = text[opening.end() :] if opening and heading else text
    for pattern in _ONE_LINE_BREAKS if split_row(body) else ():
        if len(parts := re.split(pattern, body)) > 1:
            return rows[:-1] + [Cells(line, [part]) for part in (heading, *parts) if part]
    heading, _, body = text.partition(": ")
    if len(rows) == 1 and body and DICE.search(heading):  # `Moods (d3): calm, cross, sly`
        parts = re.split("; " if "; " in body else ", ", body)
        return [Cells(line, [part]) for part in (f"{heading}:", *parts)]
    if len(rows) == 1 and _SHORT_ITEMS.fullmatch(text):
        return [Cells(line, [part]) for part in re.split("[,;] ", text)]
    return rows


def _stack_printed_columns(lines: list[Cells]) -> list[Cells]:
    """Break up `1 Rope 4 Chalk` over `2 Oil 5 Key`, as a PDF gives two printed columns."""
    top = next((n for n, row in enumerate(lines) if split_row(row.cells[0])), len(lines))
    done, column = lines[:top], lines[top:]
    if not column or not all(split_row(row.cells[0]) for row in column):
        return lines
    heading = done[-1].cells[0][:200] if done else ""
    dice = DICE.search(heading)
    highest = read_dice(dice[0]).totals()[-1] if dice else None
    while (last := _last_range(column[-1].cells[0]))[1] not in (None, highest):
        left, right = [], []
        for line, (text,) in column:
            if not (start := _next_row_in(text, last, any_case=bool(dice))):
                break
            left.append(Cells(line, [text[:start].strip()]))
            right.append(Cells(line, [text[start:]]))
            last = _last_range(text[start:])
        # One number may be chance, and so may `Level 4 Mage` over `Level 5 Thief`.
        starts = {row.cells[0].partition(" ")[2] for row in left}
        if len(starts) < (1 if dice else max(2, len(column) - 2)):
            break
        done, column = done + left + column[len(left) :], right
    if repeated := re.fullmatch(r"(\d*d[\d%]+ .{1,60}?)(?: \1)+", heading, re.I):
        done[top - 1] = Cells(done[top - 1].line, [repeated[1]])
    return done + column


def _last_range(text: str) -> Range:
    split = split_row(text)
    assert split
    return read_ranges(split[0])[-1]


def _next_row_in(text: str, last: Range, any_case: bool) -> int | None:
    """Where in a row's text the row after `last` starts. `4 apples` is no row unless `any_case`."""
    for found in _NUMBER_IN_TEXT.finditer(text, 0, MAX_ROW_TEXT):
        ranges, rest = split_row(text[found.start() :]) or ("", "")
        if rest and follows(last, read_ranges(ranges)[0]) and (any_case or not rest[0].islower()):
            return found.start()
    return None


def _move_ranges_first(lines: list[Cells]) -> list[Cells]:
    """Read `Rats 1-4` over `Bats 5-6` as two cells each, if the ranges count on."""
    ends = [
        (row, _RANGE_LAST.search(row.cells[0], max(len(row.cells[0]) - 16, 0))) for row in lines
    ]
    rows = [
        Cells(row.line, [end[1], item_text(end.string[: end.start()])]) for row, end in ends if end
    ]
    ranges = ranges_in(row.cells[0] for row in rows)
    top = len(lines) - len(rows)
    if (
        len(rows) < 2
        or any(end for _, end in ends[:top])
        or any(split_row(row.cells[0]) for row in lines)
    ):
        return lines
    is_count = (
        is_unbroken(ranges)
        and ranges[0][0] in (1, 2, 3, 11)
        and any(low != high for low, high in ranges)
    )
    return lines[:top] + rows if is_count and len({row.cells[1] for row in rows}) > 1 else lines
