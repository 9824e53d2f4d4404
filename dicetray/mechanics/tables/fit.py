"""The dice that a table's rows call for, and the check that the rows fit them."""

from dataclasses import replace

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.tables.headings import expects_modifier, read_dice
from dicetray.mechanics.tables.table import MAX_SIDES, Range, TableDice, TableRow

_USUAL = {
    (2, 12): TableDice((6, 6)),
    (3, 18): TableDice((6, 6, 6)),
    (11, 66): TableDice((6, 6), digits=True),
}
_BANDS = {(None, 6), (7, 9), (10, None)}  # always on 2d6


def fitted(written: str, rows: list[TableRow]) -> tuple[TableDice, list[TableRow]]:
    """The heading's dice, or else those that the rows imply; and the rows, with 00 as 100."""
    for row in rows:
        if any(low is not None and high is not None and low > high for low, high in row.ranges):
            raise RuleError(f"The range of {row.named()} runs backwards.")
    dice = read_dice(written, _ends(rows)[0]) if written else None
    rows = _zero_as_top(dice, rows)
    dice = dice or _implied(rows)
    if not expects_modifier(written):
        _require_within(dice, rows)
    return dice, rows


def _ends(rows: list[TableRow]) -> tuple[int, int]:
    numbers = [end for row in rows for span in row.ranges for end in span if end is not None]
    return min(numbers), max(numbers)


def _zero_as_top(dice: TableDice | None, rows: list[TableRow]) -> list[TableRow]:
    """On a d10 or a d100, the face marked 0 or 00 is the highest."""
    lowest, highest = _ends(rows)
    top = highest + 1
    if lowest or top not in (10, 100, 1000) or (dice and dice != TableDice((top,))):
        return rows

    def moved(span: Range) -> tuple[Range, ...]:
        if span[0] != 0 or span[1] is None:
            return (span,)
        return ((top, top), (1, span[1])) if span[1] else ((top, top),)

    return [replace(row, ranges=sum(map(moved, row.ranges), ())) for row in rows]


def _implied(rows: list[TableRow]) -> TableDice:
    lowest, highest = _ends(rows)
    if lowest == 1 and highest <= MAX_SIDES:
        return TableDice((highest,))
    if {span for row in rows for span in row.ranges} == _BANDS:
        return _USUAL[2, 12]
    if dice := _USUAL.get((lowest, highest)):
        return dice
    raise RuleError(
        f"The rows run from {lowest} to {highest}, which does not tell their dice: put a heading"
        " such as 2d6 above them, or a dash before each item of a plain list."
    )


def _require_within(dice: TableDice, rows: list[TableRow]) -> None:
    """Rows past the dice are for modifiers only if the end row says so, as `13+` does."""
    totals = dice.totals()
    spans = [span for row in rows for span in row.ranges]
    open_below = any(low is None for low, _ in spans)
    open_above = any(high is None for _, high in spans)
    for row in rows:
        ends = [end for span in row.ranges for end in span if end is not None]
        below, above = min(ends) < totals[0], max(ends) > totals[-1]
        if (below and not open_below) or (above and not open_above):
            lowest, highest = _ends(rows)
            end = f"{highest}+" if above else f"{lowest} or less"
            raise RuleError(
                f"The row {row.named()} is beyond {dice.name}, which gives {totals[0]} to"
                f" {totals[-1]}. If it is for modifiers, write the end row as “{end}”."
            )
        if dice.digits and not any(min(ends) <= total <= max(ends) for total in totals):
            raise RuleError(f"The row {row.named()} cannot be thrown on {dice.name}.")
