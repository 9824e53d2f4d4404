"""A list with no numbers, in which each line is a row."""

import re
from dataclasses import replace
from itertools import pairwise

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.bullets import has_bullet, is_marked_heading, item_text
from dicetray.mechanics.tables.headings import (
    DICE,
    Heading,
    heads_columns,
    heads_ranges,
    heads_text,
    read_dice,
    read_heading,
    second_table_error,
)
from dicetray.mechanics.tables.table import TableDice, TableRow, require_few

_LETTERED = lazy_pattern(r"[1A-Z][.)] ")
_DICE_HEADING = lazy_pattern(r"[dD]\d+(?: [A-Z]|$)")


class NoRows(RuleError):
    """The error for text that holds no row at all."""


def read_list(lines: list[Cells], marked: list[int]) -> tuple[Heading, TableDice, list[TableRow]]:
    """The heading, dice and rows. `marked` numbers the lines that head Markdown tables."""
    top = _count_headings(lines, marked)
    heading, items = read_heading(lines[:top]), _join_wrapped(lines[top:])
    if not items or (len(items) == 1 and heads_ranges(re.split("[,;]", items[0].cells[0])[0])):
        raise NoRows("The table has no rows yet.")
    require_few(len(items))
    dice = read_dice(heading.dice) if heading.dice else TableDice((len(items),))
    _require_one_list(items, marked, len(dice.totals()))
    if len(dice.totals()) != len(items):
        raise RuleError(
            f"{dice.name} needs {len(dice.totals())} rows, and the list has {len(items)}:"
            " number the rows, or take the dice out of the heading."
        )
    texts = [row.cells[0] for row in items]
    if len(texts) > 1 and all(map(_LETTERED.match, texts)):
        texts = [text[3:] for text in texts]
    texts = [item_text(re.sub(r"^\(?\d{1,3}[.)] ", "", item_text(text))) for text in texts]
    rows = [
        TableRow(((total, total),), (text, *row.cells[1:]))
        for total, text, row in zip(dice.totals(), texts, items, strict=True)
    ]
    columns = (lines[top - 1].cells[0], *heading.columns) if heading.columns else ()
    return replace(heading, columns=columns), dice, rows


def _join_wrapped(lines: list[Cells]) -> list[Cells]:
    """The items. Among bullets, an unbulleted line in lower case carries on the one above."""
    items = lines[:1]
    for row in lines[1:]:
        text, above = row.cells[0], items[-1].cells
        if has_bullet(above[0]) and not has_bullet(text) and text[:1].islower():
            items[-1] = Cells(items[-1].line, [*above[:-1], " ".join([above[-1], *row.cells])])
        else:
            items.append(row)
    bulleted = [n for n, row in enumerate(items, 1) if has_bullet(row.cells[0])]
    end = len(bulleted)
    if 1 < end == bulleted[-1] < len(items) and items[end].line > items[end - 1].line + 1:
        return items[:end]  # what stands apart under the last bullet is a remark
    return items


def _require_one_list(items: list[Cells], marked: list[int], totals: int) -> None:
    if all(is_marked_heading(row.cells[0]) for row in items):
        return
    bullets = has_bullet(items[0].cells[0])
    for row, below in pairwise(items):
        text = row.cells[0]
        if (
            row.line in marked
            or (is_marked_heading(text) and len(row.cells) == 1)
            or (bullets and not has_bullet(text) and has_bullet(below.cells[0]))
            or (_DICE_HEADING.match(text) and totals != len(items))
        ):
            raise second_table_error(row.line)
    starts = [n for n in range(1, len(items)) if items[n].line > items[n - 1].line + 1]
    sizes = [end - start for start, end in pairwise([0, *starts, len(items)])]
    if starts and min(sizes) > 1 and not bullets and len(items[0].cells) == 1:
        raise RuleError(
            f"Line {items[starts[0]].line} may start a second list: paste one at a time, or take"
            " out the blank lines."
        )


def _count_headings(lines: list[Cells], marked: list[int]) -> int:
    """How many of a list's lines are its title and headings."""
    firsts = [row.cells[0] for row in lines]
    if all(map(is_marked_heading, firsts)):
        return 0
    wide = next(
        (n for n, row in enumerate(lines) if len(row.cells) > 1 or row.line in marked), None
    )
    if wide is not None:
        if lines[wide].line in marked or _names_columns(lines[wide], lines[wide + 1 :]):
            return wide + 1
        if all(len(row.cells) > 1 for row in lines[wide:]) and len(lines) - wide > max(wide, 1):
            return wide
    for top, first in enumerate(firsts[: min(len(firsts) - 1, 5)]):
        if not _is_title(lines[top], lines[top + 1 :]) or re.match(r"\d+d\d+ [a-z]", first):
            return top
        if _DICE_HEADING.match(first) or heads_ranges(first):
            return top + 1
    return max(min(len(firsts) - 1, 5), 0)


def _names_columns(row: Cells, below: list[Cells]) -> bool:
    """Whether a row of cells is a heading: by its words, or as words over a column of numbers."""
    if heads_columns(row.cells):
        return bool(below)
    if len(below) < 2 or any(re.search(r"\d", cell) for cell in row.cells):
        return False
    return any(
        all(re.search(r"\d", "".join(other.cells[n : n + 1])) for other in below)
        for n in range(len(row.cells))
    )


def _is_title(row: Cells, rest: list[Cells]) -> bool:
    text = row.cells[0]
    if len(row.cells) > 1 or has_bullet(text) or _LETTERED.match(text):
        return False
    # A blank line under it, and no other in the list.
    apart = rest[0].line > row.line + 1 and 1 < len(rest) == rest[-1].line - rest[0].line + 1
    bulleted = [bool(_LETTERED.match(one.cells[0])) or has_bullet(one.cells[0]) for one in rest]
    above_bullets = any(bulleted[:4]) and 2 * sum(bulleted) > len(rest)
    above_dice = (
        len(rest) > 2 and rest[0].line > row.line + 1 and _DICE_HEADING.match(rest[0].cells[0])
    )
    named = is_marked_heading(text) or heads_text(text) or _has_dice_of_list(text, rest)
    return named or apart or above_bullets or bool(above_dice)


def _has_dice_of_list(line: str, rest: list[Cells]) -> bool:
    """Whether dice in a list's first line are its heading, and not a row such as `2d4 goblins`."""
    if not (dice := DICE.search(line)):
        return False
    if heads_ranges(line) or _DICE_HEADING.match(line):
        return True
    before, after = line[: dice.start()], line[dice.end() :]
    if before and not re.match("1?d", dice[0], re.I) and DICE.search(rest[0].cells[0], 1):
        return False  # as in `Goblins (2d4)` above `Orcs (1d6)`
    try:
        return len(read_dice(dice[0]).totals()) == len(rest) and not after[1:2].islower()
    except RuleError:  # no table has such dice
        return False
