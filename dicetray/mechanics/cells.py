"""Pasted text as rows of cells, from a spreadsheet or a Markdown table."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.markdown import pipe_cells, plain_text
from dicetray.mechanics.words import one_line

SEPARATORS = "\t|;,"
BULLETS = "•◦▪▫‣⁃·●○■□☐☑✓➢➤►→\uf0a7\uf0b7"  # the last two are Word's
_LAYOUT_LINE = re.compile(r"[-–—=_*:|+\s]{3,}|```\w*\s*|sep=.")

# A cell such as `"Run", he says` comes from a page: a spreadsheet would have quoted all of it.
_SPEECH = re.compile(r'(?:^|\t)"[^"\t]+" *[^"\s]')


class Cells(NamedTuple):
    """A row of tidy cells, and the line on which it starts."""

    line: int
    cells: list[str]


def lines_of(text: str) -> list[str]:
    """The lines, with rules, code fences and a spreadsheet's `sep=` made blank."""
    lines = text.removeprefix("\ufeff").splitlines()
    return ["" if _LAYOUT_LINE.fullmatch(line) else line for line in lines]


def cells_of(lines: list[str], separator: str) -> list[Cells]:
    """The rows that are not empty, without their trailing empty cells."""
    if separator == "|":
        rows = [(n, pipe_cells(line)) for n, line in enumerate(lines, 1)]
    elif separator == "\t" and any(map(_SPEECH.search, lines)):
        rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1)]
    else:
        rows = _csv_rows(lines, separator)
    found = []
    for line, row in rows:
        cells = [plain_cell(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            found.append(Cells(line, cells))
    return found


def _csv_rows(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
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


def plain_cell(text: str) -> str:
    """The text on one line, without Markdown's inline markup or invisible marks."""
    line = " ".join(plain_text(text).split())
    # Most text has nothing invisible to take out, and that way is many times quicker.
    return unicodedata.normalize("NFC", line) if line.isprintable() else one_line(line)
