"""The dice that a table's rows call for, and the check that the rows fit them."""

from contextlib import suppress
from dataclasses import replace

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.tables.headings import Heading, expects_modifier, read_dice
from dicetray.mechanics.tables.ranges import ends_of
from dicetray.mechanics.tables.table import MAX_SIDES, RandomTable, Range, TableDice, TableRow

_USUAL = {
    (2, 12): TableDice((6, 6)),
    (3, 18): TableDice((6, 6, 6)),
    (11, 66): TableDice((6, 6), digits=True),
    (111, 666): TableDice((6, 6, 6), digits=True),
}
_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_BANDS = {(None, 6), (7, 9), (10, None)}  # always on 2d6


def fit_dice(heading: Heading, rows: list[TableRow]) -> tuple[TableDice, list[TableRow]]:
    """The heading's dice, or else those that the rows imply; and the rows, with 00 as 100."""
    for row in rows:
        if any(low is not None and high is not None and low > high for low, high in row.ranges):
            raise RuleError(f"The range of {row.quotation()} runs backwards.")
    if not heading.dice and heading.mentioned_dice:
        with suppress(RuleError):  # they are for some other roll
            dice, fitted = _fit(heading.mentioned_dice, rows)
            RandomTable(dice, tuple(fitted))
            return dice, fitted
    return _fit(heading.dice, rows)


def _fit(written: str, rows: list[TableRow]) -> tuple[TableDice, list[TableRow]]:
    dice = read_dice(written, _ends(rows)[0]) if written else None
    rows = _zero_as_top(dice, rows)
    dice = dice or _implied_dice(rows)
    if not expects_modifier(written):
        _require_within(dice, rows)
    return dice, rows


def _ends(rows: list[TableRow]) -> tuple[int, int]:
    return ends_of(span for row in rows for span in row.ranges)


def _zero_as_top(dice: TableDice | None, rows: list[TableRow]) -> list[TableRow]:
    """The rows, with 0 or 00 as the highest face of a d10 or a d100."""
    lowest, highest = _ends(rows)
    top = highest + 1
    if lowest or top not in (10, 100, 1000) or (dice and dice != TableDice((top,))):
        return rows

    def move_zero(span: Range) -> tuple[Range, ...]:
        if span[0] != 0 or span[1] is None:
            return (span,)
        return ((top, top), (1, span[1])) if span[1] else ((top, top),)

    return [replace(row, ranges=sum(map(move_zero, row.ranges), ())) for row in rows]


def _implied_dice(rows: list[TableRow]) -> TableDice:
    lowest, highest = _ends(rows)
    open_ended = any(None in span for row in rows for span in row.ranges)
    if lowest == 1 and highest <= MAX_SIDES and (not open_ended or highest in _COMMON_SIDES):
        return TableDice((highest,))
    if {span for row in rows for span in row.ranges} == _BANDS:
        return _USUAL[2, 12]
    if dice := _USUAL.get((lowest, highest)):
        return dice
    if highest in (20, 100) and all(low == high for row in rows for low, high in row.ranges):
        raise RuleError(
            f"The rows give single numbers from {lowest} to {highest}. If each is the top of a"
            f" range, write the ranges out, starting with 1–{lowest}."
        )
    raise RuleError(
        f"The rows run from {lowest} to {highest}, which does not tell their dice: put a heading"
        " such as 2d6 above them, or a dash before each item of a plain list."
    )


def _require_within(dice: TableDice, rows: list[TableRow]) -> None:
    """Refuse rows past the dice, unless the end row says they are for modifiers, as `13+` does."""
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
                f"The row {row.quotation()} is beyond {dice.name}, which gives {totals[0]} to"
                f" {totals[-1]}. If it is for modifiers, write the end row as “{end}”."
            )
        if dice.digits and not any(min(ends) <= total <= max(ends) for total in totals):
            raise RuleError(f"The row {row.quotation()} cannot be thrown on {dice.name}.")
