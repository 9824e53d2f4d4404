"""A monster's statistics in a row, as in `Goblins (AC 6, spear 1d6)` or in columns of their own."""

import re
from itertools import zip_longest

from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.headings import MEASURE

_FIRST = r"\b(?:AC|HD):? ?\d"
_BRACKETED = r"\([^()]*\)"
# They run from an AC or HD to the end of their bracket or their sentence.
_TO_THE_END = rf"{_FIRST}(?:{_BRACKETED}|\.(?! [A-Z])|[^().])*"
STATISTICS = lazy_pattern(_TO_THE_END)
# In a bracket, whatever stands before the AC or HD is one of them too.
_WRITTEN = lazy_pattern(
    rf" ?\((?P<inside>(?=[^()]*{_FIRST})(?:{_BRACKETED}|[^()])*)\)|[,;:]? ?{_TO_THE_END}"
)


def without_statistics(cells: tuple[str, ...], headings: tuple[str, ...]) -> tuple[str, ...]:
    """A row's cells, with any statistics taken out of them."""
    columns = _columns(cells, headings)
    return tuple("" if n in columns else _WRITTEN.sub("", cell) for n, cell in enumerate(cells))


def statistics_of(names: list[str], cells: tuple[str, ...], headings: tuple[str, ...]) -> list[str]:
    """For each name in a row, the statistics that follow it. The first has those in columns."""
    text = ". ".join(cells)
    starts = [text.find(name) for name in names]
    found = []
    for start, end in zip_longest(starts, starts[1:], fillvalue=len(text)):
        written = _WRITTEN.search(text, start) if start >= 0 else None
        is_theirs = written and written.start() < end
        found.append(
            (written["inside"] or written[0]).strip(" ,;:") if written and is_theirs else ""
        )
    if names and not found[0]:
        found[0] = ", ".join(f"{headings[n]} {cells[n]}" for n in _columns(cells, headings))
    return found


def _columns(cells: tuple[str, ...], headings: tuple[str, ...]) -> list[int]:
    """The places of the cells that are statistics, in a table with a column for AC or HD."""
    if not {"ac", "hd"} & {heading.casefold() for heading in headings}:
        return []
    pairs = enumerate(zip(cells, headings, strict=False))
    return [n for n, (cell, heading) in pairs if cell and re.fullmatch(MEASURE, heading)]
