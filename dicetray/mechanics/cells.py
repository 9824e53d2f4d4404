"""Pasted text as rows of cells, from a spreadsheet or a Markdown table."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.words import one_line

SEPARATORS = "\t|;,"
BULLETS = "•◦▪▫‣⁃·●○■□☐☑✓➢➤►→\uf0a7\uf0b7"  # the last two are Word's
_RULE = re.compile(r"[-–—=_*:|+\s]{3,}|```\w*\s*|sep=.")

# A cell such as `"Run", he says` comes from a page: a spreadsheet would have quoted all of it.
_SPEECH = re.compile(r'(?:^|\t)"[^"\t]+" *[^"\s]')


class Cells(NamedTuple):
    """A row of tidy cells, and the line on which it starts."""

    line: int
    cells: list[str]


def lines_of(text: str) -> list[str]:
    """The lines, with rules, code fences and a spreadsheet's `sep=` made blank."""
    lines = text.removeprefix("\ufeff").splitlines()
    return ["" if _RULE.fullmatch(line) else line for line in lines]


def cells_of(lines: list[str], separator: str) -> list[Cells]:
    """The rows that are not empty, without their trailing empty cells."""
    if separator == "|":
        split = (re.split(r"(?<!\\)\|", line.strip().removeprefix("|")) for line in lines)
        rows = [(n, [cell.replace("\\|", "|") for cell in row]) for n, row in enumerate(split, 1)]
    elif separator == "\t" and any(map(_SPEECH.search, lines)):
        rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1)]
    else:
        rows = _quoted(lines, separator)
    found = []
    for line, row in rows:
        cells = [bare(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            found.append(Cells(line, cells))
    return found


def _quoted(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    # The blank line at the end is swallowed only by a quotation mark that is never closed.
    source = io.StringIO("\n".join(lines) + "\n\n")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error:
        raise RuleError(f"Line {line}: a cell is too long to read.") from None
    if rows[-1][1]:
        raise RuleError(f"Line {rows[-1][0]}: a quotation mark is never closed.")
    return rows


def bare(text: str) -> str:
    """Text on one line, without the marks that make all of it bold."""
    line = " ".join(text.split())
    # Most text has nothing invisible to take out, and that way is many times quicker.
    line = unicodedata.normalize("NFC", line) if line.isprintable() else one_line(line)
    inner = line[2:-2]
    return inner.strip() if inner and line == f"**{inner}**" and "**" not in inner else line
