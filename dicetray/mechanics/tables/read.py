"""The reading of a pasted table: which lines are rows, and which dice they need."""

import re
from dataclasses import replace
from itertools import zip_longest

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.tables.fit import fitted
from dicetray.mechanics.tables.headings import DICE, Heading, is_dice_cell, read_dice, read_heading
from dicetray.mechanics.tables.layout import grid
from dicetray.mechanics.tables.lists import (
    has_bullet,
    is_heading,
    is_heading_word,
    undressed,
    unemphasised,
)
from dicetray.mechanics.tables.ranges import date_in, is_dashed, range_cell, read_ranges, split_row
from dicetray.mechanics.tables.table import (
    MAX_ROW_TEXT,
    RandomTable,
    TableDice,
    TableRow,
    require_few,
)
from dicetray.mechanics.words import clipped

_LETTERED = re.compile(r"[1A-Z][.)] ")
_UNFINISHED = re.compile(r"(?:[,:;]|\b(?:of|and|or|with|by|plus|for|in|to|from))$")
_ON_A = re.compile(r"^on an? (\d[\d+–-]*)[,:]? ", re.I)
_Start = tuple[str, list[str]] | None  # a row's ranges as written, and its cells


class NoRows(RuleError):
    """The error for text that holds no row at all."""


def read_table(text: str, column: int | None = None) -> RandomTable:
    """The table in the text, or a `RuleError` that names the rows at fault.

    A row's cells are read together, unless `column` picks one, counted from 1 after the dice.
    """
    lines = [row for row in grid(text) if undressed(row.cells[0]) or any(row.cells[1:])]
    starts = _starts(lines)
    if _numbered_title(lines, starts):
        starts[0] = None
    top = next((n for n, start in enumerate(starts) if start), len(lines))
    if _is_numbered(lines, starts, top):
        heading = read_heading(lines[:top])
        dice, rows = fitted(heading.dice, _numbered_rows(lines, starts, top))
    else:
        heading, dice, rows = _listed(lines, markdown=bool(re.search(r"-:? ?\| ?:?-", text)))
    for row in rows:
        if (length := sum(map(len, row.cells))) > MAX_ROW_TEXT:
            limit = f"A row holds at most {MAX_ROW_TEXT:,} characters"
            raise RuleError(f"{limit}, and {row.named()} has {length:,}.")
    width = max(len(row.cells) for row in rows)
    if column is not None:
        require_range("The column", column, 1, max(width, 1))
        rows = [replace(row, cells=row.cells[column - 1 : column]) for row in rows]
    headings = (heading.columns + ("",) * width)[:width]
    return RandomTable(dice, tuple(rows), heading.title, headings, column)


def _starts(lines: list[Cells]) -> list[_Start]:
    """What each line starts, if it starts a row."""
    firsts = [row.cells[0] for row in lines]
    dates = [date for first in firsts if (date := date_in(first))]
    if dates and (len(lines[-1].cells) > 1 or any(map(is_dice_cell, firsts))):
        raise RuleError(
            f"A spreadsheet has turned ranges into dates ({clipped(', '.join(dates), 60)}):"
            " make that column plain text, and type them again."
        )
    bulleted = [undressed(first) for first in firsts if has_bullet(first)]
    if all(map(split_row, bulleted)):  # among other bullets, a number is part of a name
        firsts = [undressed(first) if has_bullet(first) else first for first in firsts]
    if all(map(_ON_A.match, firsts[1:])):  # among other lines, it is part of a row's text
        firsts = [_ON_A.sub(r"\1 ", first) for first in firsts]
    dashed = is_dashed(firsts)
    starts: list[_Start] = []
    for first, (_, cells) in zip(firsts, lines, strict=True):
        if ranges := range_cell(first):
            starts.append((ranges, cells[1:]))
        elif split := split_row(first, dashed):
            starts.append((split[0], [split[1], *cells[1:]]))
        else:
            starts.append(None)
    if sum(start[0].endswith("-") for start in starts if start) > 1:  # a dash, not "or less"
        return [start and (start[0].rstrip("-"), start[1]) for start in starts]
    return starts


def _numbered_title(lines: list[Cells], starts: list[_Start]) -> bool:
    """Whether the first line is a title such as `20 Strange Finds`, above rows from 1."""
    written = [start[0] for start in starts if start]
    if len(written) < 3 or not starts[0] or not re.match(r"\d+ \w", lines[0].cells[0]):
        return False
    if is_dice_cell(lines[1].cells[0]):
        return True
    number, rest = int(re.findall(r"\d+", written[0])[0]), re.findall(r"\d+", " ".join(written[1:]))
    return int(rest[0]) == 1 < number != int(rest[-1]) + 1


def _is_numbered(lines: list[Cells], starts: list[_Start], top: int) -> bool:
    """Whether the numbers are totals, or only parts of a list's items, as in `7 Gates`."""
    written = [start[0] for start in starts if start]
    if not written or _all_ones(lines):
        return False
    if any(is_dice_cell(row.cells[0]) for row in lines[:top]):
        return True
    if len(written) == 1:
        return bool(re.match(r"\(?0*1(?:[.):] |[-–]\d+ )", lines[top].cells[0]))
    if top and DICE.search(lines[top - 1].cells[0]) and 2 * len(written) >= len(lines) - top:
        return True
    if not all(map(str.isdecimal, written)):
        return True
    lowest, most = min(map(int, written)), 2 * len(written) > len(lines)
    return lowest <= 1 or (most and lowest in (2, 3, 11))


def _all_ones(lines: list[Cells]) -> bool:
    """Markdown lets every item of a list be numbered 1."""
    return len(lines) > 2 and all(row.cells[0].startswith("1. ") for row in lines[1:])


def _numbered_rows(lines: list[Cells], starts: list[_Start], top: int) -> list[TableRow]:
    require_few(sum(map(bool, starts)))
    above = {" ".join(row.cells).casefold() for row in lines[:top]}
    heading = DICE.match(lines[top - 1].cells[0]) if top else None
    in_cells = all(len(row.cells) > 1 for row, start in zip(lines, starts, strict=True) if start)
    found: list[tuple[str, list[list[str]]]] = []
    for (line, cells), start in zip(lines[top:], starts[top:], strict=True):
        if start:
            found.append((start[0], [start[1]]))
        elif re.sub(r" \(cont\w*\.?\)$", "", " ".join(cells).casefold()) in above:
            continue  # the heading again, on a new page
        elif heading and (dice := _second_heading(cells[0], found[-1][1][-1])):
            if dice.lower() != heading[0].lower():
                raise RuleError(f"Line {line} heads a second table: paste one at a time.")
        elif in_cells and cells[0] and len(cells) > 1:
            raise RuleError(f"Line {line}: “{clipped(cells[0], 30)}” is not a number or a range.")
        else:
            found[-1][1].append(cells if cells[0] else cells[1:])
    return [TableRow(read_ranges(ranges), _unwrapped(parts)) for ranges, parts in found]


def _second_heading(text: str, above: list[str]) -> str:
    """The dice of a line such as `d6` or `d6 More finds`. `1d6 rats.` is the end of a row."""
    if not any(above) or _UNFINISHED.search(above[-1][-20:]):
        return ""
    dice = re.fullmatch(r"([dD]\d+)(?: [A-Z][^.]*)?", text)
    return dice[1] if dice else ""


def _unwrapped(parts: list[list[str]]) -> tuple[str, ...]:
    """The cells of a row that runs over several lines."""
    columns = zip_longest(*parts, fillvalue="")
    return tuple(unemphasised(" ".join(filter(None, column))) for column in columns)


def _listed(lines: list[Cells], markdown: bool) -> tuple[Heading, TableDice, list[TableRow]]:
    """A list with no numbers: each row has one total."""
    top = _list_top(lines, markdown)
    heading, items = read_heading(lines[:top]), lines[top:]
    if not items or (is_dice_cell(re.split("[,;]", items[0].cells[0])[0]) and len(items) == 1):
        raise NoRows("The table has no rows yet.")
    require_few(len(items))
    marked = [row for row in items if row.cells[0].startswith("#") and is_heading(row.cells[0])]
    if 0 < len(marked) < len(items):
        raise RuleError(f"Line {marked[0].line} is a second heading: paste one list at a time.")
    dice = read_dice(heading.dice) if heading.dice else TableDice((len(items),))
    if len(dice.totals()) != len(items):
        raise RuleError(
            f"{dice.name} needs {len(dice.totals())} rows, and the list has {len(items)}:"
            " number the rows, or take the dice out of the heading."
        )
    texts = [row.cells[0] for row in items]
    if len(texts) > 1 and all(map(_LETTERED.match, texts)):
        texts = [text[3:] for text in texts]
    texts = [undressed(re.sub(r"^\(?\d{1,3}[.)] ", "", undressed(text))) for text in texts]
    rows = [
        TableRow(((total, total),), (text, *map(unemphasised, row.cells[1:])))
        for total, text, row in zip(dice.totals(), texts, items, strict=True)
    ]
    return replace(heading, columns=_list_columns(lines[:top])), dice, rows


def _list_columns(above: list[Cells]) -> tuple[str, ...]:
    return tuple(above[-1].cells) if above and len(above[-1].cells) > 1 else ()


def _list_top(lines: list[Cells], markdown: bool) -> int:
    """How many of a list's lines are its title and headings."""
    firsts = [row.cells[0] for row in lines]
    if all(map(is_heading, firsts)):
        return 0
    for top, first in enumerate(firsts[: min(len(firsts) - 1, 5)]):
        (line, cells), rest = lines[top], lines[top + 1 :]
        if len(cells) > 1:
            return top + (markdown or is_heading_word(first))
        # A blank line under it, and no other in the list.
        apart = rest[0].line > line + 1 and 1 < len(rest) == rest[-1].line - rest[0].line + 1
        above_items = all(len(row.cells) > 1 for row in rest) or all(
            _LETTERED.match(text) or has_bullet(text) for text in firsts[top + 1 :]
        )
        plain = not has_bullet(first) and not _LETTERED.match(first)
        named = is_heading(first) or is_heading_word(first) or _heads_list(first, rest)
        if re.match(r"\d+d\d+ [a-z]", first) or not (plain and (named or apart or above_items)):
            return top
    return max(min(len(firsts) - 1, 5), 0)


def _heads_list(line: str, rest: list[Cells]) -> bool:
    """Whether dice in a list's first line are its heading, and not a row such as `2d4 goblins`."""
    if not (dice := DICE.search(line)):
        return False
    before, after = line[: dice.start()], line[dice.end() :]
    if is_dice_cell(line) or (not before and dice[0][0] in "dD" and after[1:2].isupper()):
        return True
    if before and not re.match("1?d", dice[0], re.I) and DICE.search(rest[0].cells[0], 1):
        return False  # as in `Goblins (2d4)` above `Orcs (1d6)`
    try:
        return len(read_dice(dice[0]).totals()) == len(rest) and not after[1:2].islower()
    except RuleError:  # no table has such dice
        return False
