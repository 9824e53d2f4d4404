"""Rows that give their own chances, as percentages or in a column of weights."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.bullets import item_text
from dicetray.mechanics.tables.columns import cell_at
from dicetray.mechanics.tables.headings import DICE, Heading, heads_ranges, read_heading
from dicetray.mechanics.tables.ranges import is_unbroken, ranges_in, split_row
from dicetray.mechanics.tables.table import MAX_SIDES, TableDice, TableRow, require_few
from dicetray.mechanics.words import clip

_NUMBER = r"\d{1,6}(?:[.,]\d{1,4})?"
_PERCENT = rf"(?:{_NUMBER} ?%|\d{{1,3}} in [1-9]\d{{0,2}})"
_WEIGHT = lazy_pattern(rf"({_NUMBER})(?: ?%|(?:/| in )([1-9]\d{{0,3}}))?")
_PERCENT_FIRST = lazy_pattern(rf"\(?({_PERCENT})[):]?(?: [-–—])? (.+)")
_PERCENT_LAST = lazy_pattern(rf"(.+?)(?:[:,]| [-–—])? \(?({_PERCENT})\)?")
_HEADING = lazy_pattern(
    r"(?:weight|chance|odds|probability|frequency|percent\w*|%)s?(?: \(?%\)?)?", re.I
)
_GOODS = lazy_pattern(r"(?:item|gear|equipment|weapon|armou?r|cost|price|value)s?\b", re.I)


def read_weighted(lines: list[Cells]) -> tuple[Heading, TableDice, list[TableRow]] | None:
    """The heading, dice and rows, or None if the rows give no chances of their own."""
    lines = [_split_percentage(row) for row in lines]
    wide = [n for n, row in enumerate(lines) if len(row.cells) > 1]
    if len(wide) < 2 or (place := _weight_column([lines[n] for n in wide])) is None:
        return None
    headed = not _WEIGHT.fullmatch(cell_at(lines[wide[0]], place))
    headings = lines[wide[0]].cells if headed else []
    below = lines[wide[-1] + 1 : wide[-1] + 2]
    remark = bool(below) and below[0].line > lines[wide[-1]].line + 1
    rows = lines[wide[0] + headed : wide[-1] + 1 if remark else None]
    if _is_numbered(headings, rows, place):
        return None
    require_few(len(rows))
    name = "".join(headings[place : place + 1])
    if name.lower() == "weight" and any(map(_GOODS.match, headings)):
        raise RuleError(
            f"“{name}” may be a chance or a load: head that column “Chance” or “{name} (lb)”."
        )
    weights = [_read_weight(row, place) for row in rows]
    _require_whole(sum(weights, Fraction()), name.lower(), cell_at(rows[0], place))
    faces = _count_faces(weights)
    found = [
        TableRow(((high - many + 1, high),), _without(row.cells, place))
        for row, many, high in zip(rows, faces, accumulate(faces), strict=True)
        if many
    ]
    heading = replace(read_heading(lines[: wide[0]]), columns=_without(headings, place))
    return heading, TableDice((sum(faces),)), found


def _split_percentage(row: Cells) -> Cells:
    """A line such as `25% Rats` or `Rats (25%)` as two cells."""
    if len(row.cells) > 1 or not re.search(_PERCENT, row.cells[0]):
        return row
    text = item_text(row.cells[0])
    if first := _PERCENT_FIRST.fullmatch(text):
        return Cells(row.line, [first[2], first[1]])
    last = _PERCENT_LAST.fullmatch(text)
    return Cells(row.line, [last[1], last[2]]) if last else row


def _weight_column(rows: list[Cells]) -> int | None:
    """The column that is headed as chances, or else the first of two that is all percentages."""
    for place, heading in enumerate(rows[0].cells):
        cells = [cell_at(row, place) for row in rows[1:]]
        if _HEADING.fullmatch(heading) and _WEIGHT.fullmatch(cells[0]):
            return None if any(low != high for low, high in ranges_in(cells)) else place
        if len(rows[0].cells) == 2 and all(re.fullmatch(_PERCENT, cell) for cell in cells):
            return place
    return None


def _is_numbered(headings: list[str], rows: list[Cells], place: int) -> bool:
    """Whether the rows have ranges too, so that their chances are only printed for interest."""
    if any((heads_ranges(cell) and cell != "#") or DICE.search(cell) for cell in headings):
        return True
    starts = [split[0] for row in rows if place and (split := split_row(row.cells[0]))]
    ranges = ranges_in(starts)
    only_counted = bool(headings) and all(low == high for low, high in ranges)
    return len(starts) == len(rows) and is_unbroken(ranges) and not only_counted


def _read_weight(row: Cells, place: int) -> Fraction:
    if not (found := _WEIGHT.fullmatch(cell_at(row, place))):
        text = clip(" ".join(row.cells), 30)
        raise RuleError(f"Line {row.line}: “{text}” has no chance, and other rows have one.")
    return Fraction(found[1].replace(",", ".")) / int(found[2] or 1)


def _require_whole(total: Fraction, heading: str, example: str) -> None:
    """Refuse percentages that miss 100, and fractions that miss 1. Weights may have any sum."""
    percent = "%" in heading + example or heading.startswith("percent")
    is_chance = heading.startswith(("chance", "odds", "probability"))
    if not percent and ("in" in example or (is_chance and (total < 2 or "/" in example))):
        percent, total = True, 100 * total
    percent |= is_chance and 90 <= total <= 110
    if not total or (percent and total != 100):
        raise RuleError(
            f"The chances add up to {float(total):.4g}%, not 100%: mend them, or number the rows"
            " if they are not chances."
        )


def _count_faces(weights: list[Fraction]) -> list[int]:
    """How many faces of one die each row takes."""
    scale = lcm(*(weight.denominator for weight in weights))
    faces = [int(weight * scale) for weight in weights]
    if scale > 1 or sum(faces) > MAX_SIDES:
        common = gcd(*faces)
        faces = [many // common for many in faces]
    if sum(faces) > MAX_SIDES:
        raise RuleError(f"The chances need a die of over {MAX_SIDES:,} sides: round them.")
    return faces


def _without(cells: list[str], place: int) -> tuple[str, ...]:
    return (*cells[:place], *cells[place + 1 :])
