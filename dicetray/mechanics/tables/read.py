"""The reading of a pasted table, from its text to its dice and rows."""

from dicetray.mechanics.errors import require_range
from dicetray.mechanics.tables.columns import arrange
from dicetray.mechanics.tables.fit import fit_dice
from dicetray.mechanics.tables.grid import read_grid
from dicetray.mechanics.tables.layout import read_layout
from dicetray.mechanics.tables.lists import read_list
from dicetray.mechanics.tables.numbered import read_numbered
from dicetray.mechanics.tables.row_text import make_row
from dicetray.mechanics.tables.table import RandomTable
from dicetray.mechanics.tables.weights import read_weighted


def read_table(text: str, column: int | None = None) -> RandomTable:
    """The table in the text, or a `RuleError` that names the rows at fault.

    A row's cells are read together, unless `column` picks one, counted from 1 after the dice.
    Where each region has a column of ranges, `column` picks the region, and the first is usual.
    """
    lines, marked = read_layout(text)
    if column is None and (grid := read_grid(lines)):
        return grid
    regions: tuple[str, ...] = ()
    if weighted := read_weighted(lines):
        heading, dice, rows = weighted
    else:
        lines, regions = arrange(lines, column)
        if numbered := read_numbered(lines):
            heading = numbered[0]
            dice, rows = fit_dice(*numbered)
        else:
            heading, dice, rows = read_list(lines, marked)

    width = max(len(row.cells) for row in rows)
    headings = (heading.columns + ("",) * width)[:width]
    shown = slice(None)
    if column is not None and not regions:
        require_range("The column", column, 1, max(width, 1))
        shown = slice(column - 1, column)
    made = tuple(make_row(row.ranges, row.cells[shown], headings[shown]) for row in rows)
    if regions:
        return RandomTable(dice, made, heading.title, regions, column or 1, headings)
    return RandomTable(dice, made, heading.title, headings, column)
