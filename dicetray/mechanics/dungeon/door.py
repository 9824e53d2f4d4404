"""A stuck door: a six opens it quietly, and a failure offers a bargain or another try."""

from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from dicetray.mechanics.arguments import require_flag
from dicetray.mechanics.check import Check
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL, Pool, chance_of_a_six, require_pool
from dicetray.mechanics.dungeon.wandering import (
    MONSTER_DIE,
    hits,
    monster_row,
    require_chance,
    risk,
)
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import Proof, Row
from dicetray.mechanics.steps import Answer, Answers, Choice, Done, Option, Step, Throw, values
from dicetray.mechanics.words import clip, count, percent

LEAVE = Option("leave", "Leave it")
_TRY = 3  # answers in a failed retry: the pool, the check and the choice


def _margin(answer: Answer) -> int:
    return 6 - max(values(answer))


@dataclass(frozen=True)
class Door(Check):
    """A check to open a stuck door with a pool of d6s.

    Outcomes are the first roll's margin of failure, from 0 (it opens) to 5.

    After a failure the choices are "leave" and "force", or with `retry`, "leave" and "again".

    >>> Door(Pool.of(3), retry=True).encounter()
    Fraction(125, 671)
    """

    kind: ClassVar[str] = "door"

    pool: Pool
    _: KW_ONLY
    retry: bool = False
    # Only a game's door has these as fields.
    wandering = 1
    roller = ""

    def __post_init__(self) -> None:
        require_pool(self.pool)
        require_flag("retry", self.retry)
        require_chance(self.wandering)

    def title(self) -> str:
        return f"Door, {count(self.pool.size, 'die', 'dice')}{', retrying' if self.retry else ''}"

    def odds(self) -> Odds[int]:
        self.pool.throw()  # an empty pool has no margin, so it is refused here
        size = self.pool.size
        return Odds({6 - top: top**size - (top - 1) ** size for top in range(1, 7)})

    def wins(self, outcome: Outcome) -> bool:
        return outcome == 0

    def encounter(self) -> Fraction:
        """The risk from the start, if the party always forces (or always retries)."""
        if self.retry:
            return (1 - self.odds()[0]) * self._risk(1) * self.expected_tries()
        return sum(
            (chance * self._risk(margin) for margin, chance in self.odds().items()), Fraction(0)
        )

    def expected_tries(self) -> Fraction:
        """The mean number of pool rolls until the door opens or an encounter comes."""
        goes_on = (1 - self.odds()[0]) * (1 - self._risk(1))
        return 1 / (1 - goes_on) if self.retry else Fraction(1)

    def other_odds(self) -> dict[str, Fraction]:
        return {"encounter": self.encounter()}

    def facts(self, answers: Answers) -> dict[str, Any]:
        checks = answers[1::_TRY] if self.retry else answers[2:]
        hit = sum(hits(answer, self.wandering) for answer in checks)
        choices = [answer for answer in answers if isinstance(answer, str)]
        return {"choices": choices, "hits": hit, "encounter": hit > 0}

    def next_step(self, answers: Answers) -> Step:
        if not answers or answers[-1] == "again":
            return self.pool.throw()
        margin = _margin(answers[self._last_try(answers)])
        done = Done(_margin(answers[0]))
        if not margin or answers[-1] == LEAVE.key:
            return done
        if self.retry:
            if len(answers) % _TRY == 1:
                return Throw((MONSTER_DIE,))
            opens = percent(chance_of_a_six(self.pool.size), 1)
            again = Option("again", f"Try again: {opens} to open, or 1 check")
            return (
                done if hits(answers[-1], self.wandering) else Choice((LEAVE, again), done.outcome)
            )
        if len(answers) == 1:
            price = f"{count(margin, 'check')}, {percent(self._risk(margin), 1)} risk"
            return Choice((LEAVE, Option("force", f"Force it: {price}")), done.outcome)
        return Throw((MONSTER_DIE,) * margin) if len(answers) == 2 else done

    def proof(self, answers: Answers) -> Proof:
        if not self.pool.size:
            return Proof((), reason=EMPTY_POOL)
        stage = self._last_try(answers)
        pieces = self.pool.pieces(answers, stage)
        detail = count(self.pool.size, "die", "dice") + self.pool.penalty()
        if self.roller:
            detail = f"Open Doors · {detail}"
        row = Row("a", clip(self.roller or "Open Doors"), pieces, detail=detail)
        if not answers:
            return Proof((row,))
        tries = f" on try {stage // _TRY + 1}" if self.retry else ""
        margin = _margin(answers[stage])
        if not margin:
            return Proof((row,), "The door opens quietly", f"a six{tries}", "a")
        best = 6 - margin
        pieces = tuple(die if die.value == best else replace(die, mark="dim") for die in pieces)
        rows = [replace(row, pieces=pieces)]
        story = f"no six{tries}" if self.retry else f"highest die {best}: margin {margin}"
        verdict, winner = "The door is stuck", None
        check_stage = stage + 1 if self.retry else 2
        if check_stage < len(answers):
            checks, hit = len(answers[check_stage]), hits(answers[check_stage], self.wandering)
            rows.append(monster_row(checks, answers, check_stage, self.wandering))
            story += f" · {count(checks, 'check')}, {count(hit, 'hit') if hit else 'no hit'}"
            if hit:
                verdict = "An encounter!" if self.retry else "Forced open: an encounter!"
                winner = "monster"
            elif not self.retry:
                verdict, winner = "Forced open: nothing comes", "a"
        if answers[-1] == LEAVE.key:
            verdict, story = "The door stays shut", f"{story} · left alone"
        return Proof(tuple(rows), verdict, story, winner)

    def forecast(self) -> Forecast:
        opens = Figure("Opens quietly", percent(chance_of_a_six(self.pool.size)))
        if not self.pool.size:
            return Forecast(Odds({}), (opens,), (), notes=(EMPTY_POOL,))
        odds = self.odds()
        bars = tuple(
            Bar(str(margin), f"Margin {margin}", (margin,), chance, "b")
            if margin
            else Bar("Opens", "Opens quietly", (0,), chance)
            for margin, chance in odds.items()
        )
        # The button's price differs, because by then the door is known to have stuck.
        way = "retrying" if self.retry else "forcing"
        then = (
            f"each check is {percent(self._risk(1), 1)}"
            if self.retry
            else "the margin sets the risk"
        )
        notes = (
            f"Risk before the roll, {way}: {percent(self.encounter(), 1)}",
            f"Once it sticks, {then}",
        )
        return Forecast(odds, (opens,), bars, "margin of failure", notes)

    def _risk(self, checks: int) -> Fraction:
        return risk(checks, self.wandering)

    def _last_try(self, answers: Answers) -> int:
        """Which answer holds the latest roll of the pool."""
        return max(0, len(answers) - 1) // _TRY * _TRY if self.retry else 0
