"""A roll on a random table, as a check."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import require_range, wrong_type
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import BONUS, Piece, Proof, Row, pieces_of
from dicetray.mechanics.steps import Answers, Done, Step, Throw, values
from dicetray.mechanics.tables.encounter import who_comes
from dicetray.mechanics.tables.forecast import forecast
from dicetray.mechanics.tables.row_dice import dice_in, fill_in
from dicetray.mechanics.tables.statistics import (
    statistic_columns,
    statistics_after,
    without_statistics,
)
from dicetray.mechanics.tables.table import RandomTable, TableRow, join_cells
from dicetray.mechanics.words import clip, short_name, with_sign

MAX_MODIFIER = 999


@dataclass(frozen=True)
class TableRoll(Check):
    """A check that picks a table's row, and then throws the dice in that row's text.

    The outcome is the row's place in the table, counted from 1. The title and the proof tell
    nothing of the table but its name, its dice and the row that was rolled.
    """

    kind: ClassVar[str] = "table"
    has_extremes: ClassVar[bool] = False

    table: RandomTable
    name: str = ""
    modifier: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.table, RandomTable):
            raise wrong_type("The table", "a RandomTable", self.table, "read_table(text)")
        require_range("The modifier", self.modifier, -MAX_MODIFIER, MAX_MODIFIER)

    def title(self) -> str:
        return f"{self._name()}, {self._dice()}"

    def odds(self) -> Odds[int]:
        dice = self.table.dice
        return dice.odds().map(lambda n: self.table.place_of(dice.add_modifier(n, self.modifier)))

    def forecast(self) -> Forecast:
        return forecast(self.table, self.odds())

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return Throw(self.table.dice.thrown)
        if len(answers) == 1 and (more := dice_in(self._row(answers))):
            return Throw(tuple(die for one in more for die in one.dice))
        return Done(self.table.place_of(self._total(answers)))

    def proof(self, answers: Answers) -> Proof:
        first = Row("a", self._name(), self._pieces(answers), detail=self._dice())
        if not answers:
            return Proof((first,))
        row, total = self._row(answers), str(self._total(answers)).replace("-", "−")
        rows = [replace(first, total=f"= {total}")]
        reason = f"{total} on {self._dice()}" + (f": row {row.label}" if row.label != total else "")
        if len(answers) > 1:
            faces, more = values(answers[1]), dice_in(row)
            rows += [one.row(faces) for one in more]
            thrown = ", ".join(f"{one.check.title()} gave {one.total(faces):,}" for one in more)
            reason = clip(f"{reason}; {thrown}", 120)
        return Proof(tuple(rows), join_cells(self._cells(answers)), reason, "a")

    def facts(self, answers: Answers) -> dict[str, Any]:
        if not answers:
            return {}
        return {"total": self._total(answers), "text": join_cells(self._cells(answers))}

    def encountered(self, answers: Answers) -> tuple[tuple[str, int], ...]:
        """Who comes and how many, as far as the row's words tell. Empty until the roll is done."""
        if not isinstance(self.next_step(answers), Done):
            return ()
        rolled = {one.cell for one in dice_in(self._row(answers))}
        return who_comes(self._cells(answers), self.table.cell_headings, rolled)

    def statistics(self, answers: Answers) -> list[str]:
        """The row's statistics for each kind that is `encountered`. Columns are the first's."""
        names = [name for name, _ in self.encountered(answers)]
        cells, headings = self._row(answers).cells, self.table.cell_headings
        found = statistics_after(names, ". ".join(cells))
        if names and not found[0]:
            places = (n for n in statistic_columns(headings) if n < len(cells) and cells[n])
            found[0] = ", ".join(f"{headings[n]} {cells[n]}" for n in places)
        return found

    def public_text(self, answers: Answers) -> str:
        """The row that came up, without the statistics that are for the GM alone."""
        hidden = statistic_columns(self.table.cell_headings)
        cells = (cell for n, cell in enumerate(self._cells(answers)) if n not in hidden)
        return join_cells(tuple(map(without_statistics, cells)))

    def _name(self) -> str:
        """The name that it was given, or else the one that its headings give it."""
        if self.name:
            return short_name(self.name)
        table, column = self.table, self.table.column_heading
        name = table.title or column or "".join(table.headings[:1]) or "Table"
        return short_name(name) + (f" ({short_name(column)})" if column not in ("", name) else "")

    def _dice(self) -> str:
        return self.table.dice.name + (with_sign(self.modifier) if self.modifier else "")

    def _total(self, answers: Answers) -> int:
        dice = self.table.dice
        return dice.add_modifier(dice.total(values(answers[0])), self.modifier)

    def _row(self, answers: Answers) -> TableRow:
        return self.table.rows[self.table.place_of(self._total(answers)) - 1]

    def _cells(self, answers: Answers) -> tuple[str, ...]:
        row = self._row(answers)
        return fill_in(row, values(answers[1])) if len(answers) > 1 else row.cells

    def _pieces(self, answers: Answers) -> tuple[Piece, ...]:
        dice = self.table.dice
        pieces = pieces_of(dice.thrown, answers, 0)
        if dice.digits:
            places = ("hundreds", "tens", "units")[-len(pieces) :]
            pieces = [replace(die, caption=at) for die, at in zip(pieces, places, strict=True)]
        else:
            pieces[1:] = [replace(die, lead="+" * (die.name != "d10-units")) for die in pieces[1:]]
        bonuses = (Piece(BONUS, "a", bonus) for bonus in (dice.plus, self.modifier) if bonus)
        return (*pieces, *bonuses)
