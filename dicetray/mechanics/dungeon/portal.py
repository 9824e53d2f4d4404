"""The portal: it leads to one of the GM's dungeons, each equally likely."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from dicetray.mechanics.arguments import as_tuple
from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import Proof, Row, pieces_of
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.tables.lists import NoRows
from dicetray.mechanics.tables.read import read_table
from dicetray.mechanics.tables.roll import TableRoll
from dicetray.mechanics.words import MAX_TEXT, clip, count, percent, tidy

MAX_DUNGEONS = 100
MAX_LIST = 2 * MAX_DUNGEONS * MAX_TEXT  # characters, with room for blank lines and repeats


def read_dungeons(text: str) -> tuple[str, ...]:
    """The first cell of each row of a table whose rows are equally likely, without repeats."""
    if len(text) > MAX_LIST:
        raise RuleError(f"The list holds at most {MAX_LIST:,} characters, not {len(text):,}.")
    try:
        table = read_table(text, column=1)
    except NoRows:
        return ()
    odds = TableRoll(table).odds()
    for place, row in enumerate(table.rows, 1):
        if odds.get(place) != odds.get(1):
            raise RuleError(
                f"Every dungeon is equally likely, but {table.rows[0].quotation()} and"
                f" {row.quotation()} differ on {table.dice.name}: list them without their numbers."
            )
    found: dict[str, str] = {}
    for row in table.rows:
        name = tidy(row.text, "A dungeon's name")
        found.setdefault(name.casefold(), name)
    _require_few(len(found))
    return tuple(found.values())


def _require_few(dungeons: int) -> None:
    if dungeons > MAX_DUNGEONS:
        raise RuleError(f"The portal reaches at most {MAX_DUNGEONS} dungeons, not {dungeons}.")


@dataclass(frozen=True)
class Portal(Check):
    """A check that picks one of the dungeons, each equally likely.

    The outcome is the dungeon's place in the list, counted from 1.
    """

    kind: ClassVar[str] = "portal"
    has_extremes: ClassVar[bool] = False

    dungeons: tuple[str, ...]

    def __post_init__(self) -> None:
        dungeons = as_tuple("The dungeons", self.dungeons, 'Portal(["The Pit"])', str)
        object.__setattr__(self, "dungeons", dungeons)
        if not self.dungeons:
            raise RuleError("The portal leads nowhere yet: list some dungeons.")
        _require_few(len(self.dungeons))

    def title(self) -> str:
        return f"Portal, {count(len(self.dungeons), 'dungeon')}"

    def odds(self) -> Odds[int]:
        return Odds(dict.fromkeys(range(1, len(self.dungeons) + 1), 1))

    def next_step(self, answers: Answers) -> Step:
        return Done(values(answers[0])[0]) if answers else Throw((self._die(),))

    def proof(self, answers: Answers) -> Proof:
        (die,) = pieces_of([self._die()], answers, 0)
        row = Row("a", "Portal", (die,), detail=count(len(self.dungeons), "dungeon"))
        if die.value is None:
            return Proof((row,))
        reason = f"the portal opens on number {die.value} of {len(self.dungeons)}"
        lit = replace(row, pieces=(replace(die, mark="lit"),))
        return Proof((lit,), clip(self.dungeons[die.value - 1]), reason, "a")

    def forecast(self) -> Forecast:
        each = Fraction(1, len(self.dungeons))
        names = map(clip, self.dungeons)
        bars = tuple(Bar(name, name, (n,), each) for n, name in enumerate(names, 1))
        return Forecast(self.odds(), (Figure("Each dungeon", percent(each)),), bars)

    def _die(self) -> Die:
        return Die(f"d{len(self.dungeons)}")
