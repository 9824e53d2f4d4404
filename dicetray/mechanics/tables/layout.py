"""A pasted table as rows of cells, whatever separates them."""

import re
from typing import NamedTuple

from dicetray.mechanics.cells import Cells, cells_of, lines_of, plain_cell
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.markdown import heading_lines
from dicetray.mechanics.tables.bullets import item_text
from dicetray.mechanics.tables.headings import DICE, heads_ranges, heads_text
from dicetray.mechanics.tables.ranges import date_in, range_cell, split_row
from dicetray.mechanics.tables.table import MAX_ROW_TEXT, MAX_ROWS
from dicetray.mechanics.tables.unfold import unfold

_MAX_LINES = 10 * MAX_ROWS  # room for wrapped rows
_MAX_TEXT = (MAX_ROW_TEXT + 100) * MAX_ROWS
_MAX_COLUMNS = 100
_FRONT_MATTER = lazy_pattern(r"\A\ufeff?---\r?\n\w+:.*\n(?:.*\n){0,30}?---(?=\r?\n)")
_NESTED_BULLET = lazy_pattern(r"^[-*+•] .*\n(?: {2,}|\t)[-*+•◦] ", re.M)


class Layout(NamedTuple):
    """The lines that are not empty, and the numbers of those that Markdown marks as headings."""

    lines: list[Cells]
    marked: list[int]


def read_layout(text: str) -> Layout:
    if len(text) > _MAX_TEXT:
        raise RuleError(f"A table holds at most {_MAX_TEXT:,} characters, not {len(text):,}.")
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = re.sub(r"(?m)^> ?(?=\|)", "", text)  # a table inside a Markdown quotation
    lines = lines_of(text)
    if len(lines) > _MAX_LINES:
        limit = f"A table holds at most {MAX_ROWS:,} rows"
        raise RuleError(f"{limit}, and this has {len(lines):,} lines.")
    if (nested := _NESTED_BULLET.search(text)) and not split_row(item_text(plain_cell(nested[0]))):
        line = text.count("\n", 0, nested.end()) + 1
        raise RuleError(f"Line {line} starts a list within a list: paste one at a time.")
    if any(_is_spaced_heading(line) for line in lines[:10]):
        lines = [re.sub(r" {2,}", "\t", line.strip()) for line in lines]
    separator = _separator(lines)
    if separator == "|":
        lines = _without_remarks(lines)
    if separator:
        rows = _without_margins(cells_of(lines, separator))
    else:
        rows = unfold(
            [Cells(n, [text]) for n, line in enumerate(lines, 1) if (text := _one_cell(line))]
        )
    rows = [row for row in rows if item_text(row.cells[0]) or any(row.cells[1:])]
    return Layout(rows, heading_lines(text.splitlines()) if separator == "|" else [])


def _one_cell(line: str) -> str:
    """A line as one cell, which a spreadsheet may have quoted."""
    text = plain_cell(line)
    return item_text(text) if text[:1] == '"' else text


def _is_spaced_heading(line: str) -> bool:
    cells = re.split(r" {2,}", line[:500].strip())
    return len(cells) > 2 and heads_ranges(cells[0])


def _separator(lines: list[str]) -> str | None:
    """The character that divides the lines into cells, if one does."""
    sample = [line[:500].strip(" ") for line in lines if line.strip(" \t,;")][:30]
    if sum(line.startswith("|") for line in sample) > 1:
        return "|"
    for separator in "\t|;,":
        divided = [line for line in sample if _is_divided(line, separator)]
        # Prose has few tabs and pipes, and few lines such as `1-3,Rats`.
        telling = [line for line in divided if separator in "\t|" or line[0].isdecimal()]
        if 2 * len(divided) > len(sample) or len(telling) > 1:
            return separator
        if len(sample) > 1 and any(_is_heading_row(line, separator, sample) for line in sample[:6]):
            return separator
    return None


def _is_divided(line: str, separator: str) -> bool:
    """Whether a line is cells. Prose has a space after a comma, and a spreadsheet has none."""
    first, _, rest = line.partition(separator)
    if separator in "\t|" or not rest:
        return sum(bool(cell.strip()) for cell in line.split(separator)) > 1
    if separator == "," and first.isdecimal() and re.match(r" ?(?:\d+, ?)*\d+[.:)]? ", rest):
        return False  # `4,5,6 Goblins` and `1,000 gp`
    if range_cell(plain_cell(first).strip('"')) or date_in(first):
        return True
    tight = re.search(rf"{separator}(?!\d{{3}}\b)[^\s{separator}]", line)
    return bool(tight) and not split_row(first)


def _is_heading_row(line: str, separator: str, sample: list[str]) -> bool:
    """Whether a line names columns, as `Name, Level` does, and most lines have as many."""
    cells = [cell.strip(' "') for cell in line.split(separator)]
    if len(cells) < 2 or not cells[1] or split_row(cells[0]):
        return False
    dice = DICE.fullmatch(cells[0]) or (DICE.fullmatch(cells[-1]) and cells[-1][0] in "dD")
    alike = sum(other.count(separator) >= len(cells) - 1 for other in sample)
    return bool(heads_text(cells[0]) or dice) and 2 * alike > len(sample)


def _without_remarks(lines: list[str]) -> list[str]:
    """The lines of a pipe table, which ends with its last pipe unless more rows follow."""
    end = max(n for n, line in enumerate(lines, 1) if "|" in line)
    return lines if any(split_row(line.strip()) for line in lines[end:]) else lines[:end]


def _without_margins(rows: list[Cells]) -> list[Cells]:
    """The rows without empty columns, and with a column of bullets joined to the next."""
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    if len(used) > _MAX_COLUMNS:
        raise RuleError(f"A table holds at most {_MAX_COLUMNS} columns, not {len(used):,}.")
    rows = [Cells(line, [cells[n] for n in used if n < len(cells)]) for line, cells in rows]
    firsts = [cells[0] for _, cells in rows if len(cells) > 1]
    if any(map(item_text, firsts)):
        return rows
    return [Cells(line, [" ".join(cells[:2]).strip(), *cells[2:]]) for line, cells in rows]
