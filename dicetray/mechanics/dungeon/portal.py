"""The portal: it leads to one of the GM's dungeons, each equally likely."""

import re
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
from dicetray.mechanics.words import MAX_TEXT, clipped, count, percent, tidy

MAX_DUNGEONS = 100
MAX_LIST = 2 * MAX_DUNGEONS * MAX_TEXT  # characters, with room for blank lines and repeats
_BULLET = re.compile(
    r"(?:[•◦▪▫‣⁃·●○■□☐☑✓➢➤►→*+\-‐-―−>\uf0a7\uf0b7]+"  # the last two are Word's
    r"|#+ |\(?\d{1,3}(?:\)|\.(?!\d)|: | [-–—] )|\[[ xX]?\] )"
)
# In bold, or as a spreadsheet quotes it. Each character can match in only one way.
_WRAPPED = re.compile(r'\*\*((?:(?!\*\*).)+)\*\*|"((?:""|[^"])+)"')
_GAPS = " ,;"


def read_dungeons(text: str) -> tuple[str, ...]:
    """One dungeon a line. Bullets, numbering, blank lines and repeats are dropped."""
    if len(text) > MAX_LIST:
        raise RuleError(f"The list holds at most {MAX_LIST:,} characters, not {len(text):,}.")
    found: dict[str, str] = {}
    for line in text.splitlines():
        if name := _bare(tidy(line, "A dungeon's name")):
            found.setdefault(name.casefold(), name)
    _require_few(len(found))
    return tuple(found.values())


def _bare(line: str) -> str:
    """The name alone, however the list was dressed."""
    line, start = line.rstrip(_GAPS), 0  # stepping over a bullet spares copying all that follows
    while start < len(line):
        if line[start] in _GAPS:
            start += 1
        elif wrapped := _WRAPPED.fullmatch(line, start):
            line, start = (wrapped[1] or wrapped[2]).replace('""', '"').rstrip(_GAPS), 0
        elif bullet := _BULLET.match(line, start):
            start = bullet.end()
        else:
            break
    return line[start:]


def _require_few(dungeons: int) -> None:
    if dungeons > MAX_DUNGEONS:
        raise RuleError(f"The portal reaches at most {MAX_DUNGEONS} dungeons, not {dungeons}.")


@dataclass(frozen=True)
class Portal(Check):
    """A check that picks one of the dungeons, each equally likely.

    The outcome is the dungeon's place in the list, counted from 1.
    """

    kind: ClassVar[str] = "portal"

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
        return Proof((lit,), clipped(self.dungeons[die.value - 1]), reason, "a")

    def forecast(self) -> Forecast:
        each = Fraction(1, len(self.dungeons))
        names = map(clipped, self.dungeons)
        bars = tuple(Bar(name, name, (n,), each) for n, name in enumerate(names, 1))
        return Forecast(self.odds(), (Figure("Each dungeon", percent(each)),), bars)

    def _die(self) -> Die:
        return Die(f"d{len(self.dungeons)}")
