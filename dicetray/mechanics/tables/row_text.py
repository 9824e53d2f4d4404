"""A row's cells, made ready to be shown without the rest of the table."""

import re

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.headings import heads_amounts, heads_other_numbers
from dicetray.mechanics.tables.ranges import is_blank, range_cell
from dicetray.mechanics.tables.row_dice import has_amount
from dicetray.mechanics.tables.statistics import statistic_columns, statistics_in
from dicetray.mechanics.tables.table import MAX_ROW_TEXT, Range, TableRow

# In a book, `1d4+1 × 10 gp` multiplies the whole sum.
_SUM_BEFORE_TIMES = lazy_pattern(r"(?<![\w+])\d*d\d+ ?[-+−–] ?\d+(?= ?[x×*] ?\d++(?!d))", re.I)


def make_row(
    ranges: tuple[Range, ...], cells: tuple[str, ...], headings: tuple[str, ...] = ()
) -> TableRow:
    """The row. `headings` name its cells, as far as they go."""
    if (length := sum(map(len, cells))) > MAX_ROW_TEXT:
        limit = f"A row holds at most {MAX_ROW_TEXT:,} characters"
        raise RuleError(f"{limit}, and {TableRow(ranges, cells).quotation()} has {length:,}.")
    cells = tuple(_SUM_BEFORE_TIMES.sub(r"(\g<0>)", cell) for cell in cells)
    if not all(map(is_blank, cells)):
        cells = tuple("" if is_blank(cell) else cell for cell in cells)
    named = list(zip(headings + ("",) * len(cells), cells, strict=False))
    if len(headings) > 1 and all(is_blank(cell) or _is_number(cell) for cell in cells):
        # Numbers alone mean nothing without their headings.
        cells = tuple(
            f"{name}: {cell}" if name and not is_blank(cell) else cell for name, cell in named
        )
    amounts = tuple(n for n, (name, cell) in enumerate(named) if _holds_amount(name, cell))
    return TableRow(
        ranges, cells, amounts, any(map(statistics_in, cells)), statistic_columns(headings)
    )


def _is_number(cell: str) -> bool:
    """Whether a cell is a number or a roll, such as `2d6 × 10`, and has no words."""
    letters = {char for char in cell.lower() if char.isalpha()}
    return letters <= {"d", "x"} and any(map(str.isdigit, cell))


def _holds_amount(heading: str, cell: str) -> bool:
    """Whether a cell says how many by a range. Its heading may tell that it does not."""
    if not has_amount(cell):
        return False
    if range_cell(cell):
        return not heading or heads_amounts(heading)
    return heads_amounts(heading) or not heads_other_numbers(heading)
