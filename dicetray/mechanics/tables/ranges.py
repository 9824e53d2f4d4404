"""The totals that a row starts with: `3`, `01–15`, `4,5`, `12+`, `2 or less`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.table import Range

_DASH = lazy_pattern("[‐‑‒–—―−－~]")
_NUMBER = r"-?\d{1,6}"
_LESS = r"(?:or|and) (?:less|lower|under|below|fewer)"
_MORE = r"(?:or|and) (?:more|higher|over|above|greater|up|better)"
_UP_TO = r" ?(?:-{1,2}|to|\.\.) ?\+?\d{1,6}| to -\d{1,6}"
_ONE = (
    rf"(?:(?:<=?|>=?|≤|≥|up to) ?{_NUMBER}"
    rf"|{_NUMBER}(?:{_UP_TO}| {_LESS}| {_MORE}|\+|-(?= |$))?)"
)
_RANGES = rf"{_ONE}(?:(?:, ?| or | ?& ?){_ONE}){{0,19}}"
_ROW = lazy_pattern(
    rf"[(\[*]{{0,2}}({_RANGES})"
    r"(?:(?:(?<=-\d)|(?<=-\d\d)|(?<=-100))%)?"  # `1-50%` is a range, and `50%` is a chance
    r"(?: ?\.{3,} ?|[)\]*.:=]{1,3}(?!\d) ?|(?: ?-+>?| [:=→])(?: |(?=[^\W\d]))| |$)",
    re.I,
)
_CELL = lazy_pattern(rf"(?:'|=\")?\(?\+?({_RANGES})(?:\.0+)?[.):\"]?", re.I)
_PARTS = lazy_pattern(_ONE, re.I)
_DASHED = lazy_pattern(r"(\d{1,6}) - (?!\d+ - )")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = lazy_pattern(
    rf"\d\d?-{_MONTH}\b(?:-\d+)?|{_MONTH}-\d+\b|\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}\b"
    rf"|(?:\d\d?\.? {_MONTH}|{_MONTH} \d\d?|\d\d?/\d\d?)$",
    re.I,
)


def split_row(line: str, dashed: bool = False) -> tuple[str, str] | None:
    """A line's ranges and its text. In a `dashed` table, `1 - 3 rats` is row 1."""
    start = _DASH.sub("-", line[:200])
    if re.match(r"\d+ in \d", start):  # a chance
        return None
    found = (dashed and _DASHED.match(start)) or _ROW.match(start)
    return (found[1], line[found.end() :]) if found else None


def is_dashed(lines: list[str]) -> bool:
    """Whether rows are written `1 - Rats`, rather than `1 - 3 Rats`."""
    starts = [found for line in lines if (found := _DASHED.match(_DASH.sub("-", line[:30])))]
    return 2 * sum(not found.string[found.end() :][:1].isdigit() for found in starts) > len(starts)


def range_cell(cell: str) -> str | None:
    """The ranges, if the cell holds nothing else. `01-25%` is a range, and `25%` is a chance."""
    text = _DASH.sub("-", cell[:200])
    found = _CELL.fullmatch(text.replace("%", "") if "-" in text else text)
    return found[1] if found else None


def date_in(cell: str) -> str | None:
    """The date that a spreadsheet made of a range, if the cell starts with one."""
    found = _DATE.match(cell)
    return found[0] if found else None


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds the dash that books print for nothing."""
    return len(cell) < 4 and not _DASH.sub("", cell).strip("-")


def ranges_in(cells: Iterable[str]) -> list[Range]:
    """The ranges of those cells that hold nothing else."""
    return [span for cell in cells if (text := range_cell(cell)) for span in read_ranges(text)]


def ends_of(ranges: Iterable[Range]) -> tuple[int, int]:
    """The lowest and the highest number that the ranges name."""
    numbers = [end for span in ranges for end in span if end is not None]
    return min(numbers), max(numbers)


def follows(one: Range, other: Range) -> bool:
    """Whether the count goes on from one range to the other: 3 to 4, 16 to 21, or 99 to 00."""
    high, low = one[1], other[0]
    if high is None or low is None:
        return False
    on_d66 = (high % 10 == 6 and low == high + 5) or (high % 100 == 66 and low == high + 45)
    return low == high + 1 or (high > 10 and on_d66) or (low == 0 and high in (9, 99, 999))


def is_unbroken(ranges: list[Range]) -> bool:
    """Whether each range follows the one before."""
    return all(follows(one, other) for one, other in pairwise(ranges))


def read_ranges(text: str) -> tuple[Range, ...]:
    """What `split_row` or `range_cell` found. Neighbours are joined: `4,5` is 4–5."""
    ranges: list[Range] = []
    for part in _PARTS.findall(text.lower()):
        low, high = _range(part)
        if ranges and low is not None and ranges[-1][1] == low - 1:
            low = ranges.pop()[0]
        ranges.append((low, high))
    return tuple(ranges)


def _range(part: str) -> Range:
    first, *second = re.findall(r"(?:(?<![\d-])(?<!\d )-)?\d+", part)
    number = int(first)
    if number < 0 and re.fullmatch(r"-\d+ ?--\d+", part):  # both ends are below zero
        return number, -int(second[0])
    if second:  # in 96-00, the zeros are a hundred
        return number, int(second[0]) or (10 ** len(second[0]) if number > 0 else 0)
    if part[0] in "<>" and part[1] != "=":
        return (None, number - 1) if part[0] == "<" else (number + 1, None)
    if part[0] in "<≤u" or part[-1] == "-" or re.search(_LESS, part):
        return None, number
    if part[0] in ">≥" or part[-1] == "+" or re.search(_MORE, part):
        return number, None
    return number, number
