"""Several attempts at one roll, made in one throw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.games.charts import forecast_of_totals
from dicetray.mechanics.games.felt import sum_in_figures
from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game import Wording
from dicetray.mechanics.games.game_contest import GameContest
from dicetray.mechanics.games.members import (
    Member,
    roller_of,
    side_of,
    wins_amounts,
)
from dicetray.mechanics.games.several_rows import member_row, share_rows
from dicetray.mechanics.games.several_words import (
    amounts_by_target,
    reason_for,
    winners_without_numbers,
)
from dicetray.mechanics.games.skills_and_doors import GameSkill
from dicetray.mechanics.notation.budget import PATIENT, Budget
from dicetray.mechanics.odds import Odds, Outcome, odds_of_wins
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import MAX_DICE, Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import percent

MAX_MEMBERS = 30
_QUICK_STEPS = 15_000  # of adding up totals, in a frame


@dataclass(frozen=True)
class Several(Check):
    """A check of several attempts. Its outcome is how many win, or the sum of their totals.

    Member n's dice are on side "n", counted from 1, and its target's are on side "bn".
    The members are all of one kind, and each kind has its own field so that it can be stored.
    """

    kind: ClassVar[str] = "several"

    name: str
    wording: Wording = field(default=Wording())
    formulas: tuple[FormulaCheck, ...] = ()
    contests: tuple[GameContest, ...] = ()
    skills: tuple[GameSkill, ...] = ()

    def __post_init__(self) -> None:
        require_few_members(len(self.members))
        dice = sum(len(throw.dice) for throw in self._throws([()] * len(self.members)).values())
        if self.skills and not dice:
            raise RuleError(EMPTY_POOL)
        if dice > MAX_DICE:
            raise RuleError(f"The tray holds {MAX_DICE} dice, and {dice} were asked for.")

    @property
    def members(self) -> tuple[Member, ...]:
        return (*self.formulas, *self.contests, *self.skills)

    @property
    def adds_totals(self) -> bool:
        """Whether the members have only totals, as damage has, and no outcomes to win."""
        return bool(self.formulas) and not self.formulas[0].rule.outcomes

    def title(self) -> str:
        return f"{self.name} ×{len(self.members)}"

    def wins(self, outcome: Outcome) -> bool:
        return isinstance(outcome, int) and outcome > 0

    def shows_target_numbers(self) -> bool:
        """Whether any member's dice or total depend on its target's numbers."""
        return bool(self.contests) or any(one.shows_target_numbers() for one in self.formulas)

    def slow(self) -> bool:
        if any(member.slow() for member in self.members):
            return True
        if self.adds_totals:
            return sum(len(one.odds()) for one in self.formulas) ** 2 // 2 > _QUICK_STEPS
        return any(one.method == "pools" for one in self.contests)

    def odds(self) -> Odds[int]:
        each: dict[Member, Odds[Any]] = {one: one.odds() for one in set(self.members)}
        if not self.adds_totals:
            return odds_of_wins(each[one].chance(one.wins) for one in self.members)
        budget, ways = Budget(PATIENT), Counter({0: 1})
        for member in self.members:
            before, own, ways = ways, each[member].weights, Counter()
            budget.spend(2 * len(before) * len(own), max(before.values()).bit_length())
            for total, weight in before.items():
                for more, times in own.items():
                    ways[total + more] += weight * times
        return Odds(ways)

    def next_step(self, answers: Answers) -> Step:
        own = self.member_answers(answers)
        if throws := self._throws(own):
            dice = ((die, n) for n, throw in throws.items() for die in throw.dice)
            return Throw(tuple(Die(die.name, side_of(die.side, n)) for die, n in dice))
        return Done(self._outcome(own))

    def member_answers(self, answers: Answers) -> list[Answers]:
        """Each member's own answers, as if it had been rolled alone."""
        return self._share_out(answers)[0]

    def member_outcomes(self, answers: Answers) -> list[Outcome]:
        """Each member's outcome, once the roll is done."""
        return self._outcomes(self.member_answers(answers))

    def winners_in_words(self, answers: Answers) -> str:
        """Who won, or whom they hit, with nobody's numbers. Empty if the verdict says it all."""
        if self.adds_totals:
            return ""
        return winners_without_numbers(self.members, self.member_outcomes(answers))

    def facts(self, answers: Answers) -> dict[str, Any]:
        return {"members": [str(outcome) for outcome in self.member_outcomes(answers)]}

    def proof(self, answers: Answers) -> Proof:
        own, starts = self._share_out(answers)
        done = not self._throws(own)
        outcomes: Sequence[Outcome | None] = self._outcomes(own) if done else [None] * len(own)
        rows = [
            member_row(one, n, own[n], starts[n], outcomes[n]) for n, one in enumerate(self.members)
        ]
        if self.formulas:
            rows = share_rows(self.name, self.formulas, rows, own, outcomes)
        if not done:
            again = "A tie: throw again" if self.contests else "Throw again"
            return Proof(tuple(rows), again if answers else "")
        return Proof(tuple(rows), *self._verdict(own))

    def forecast(self) -> Forecast:
        odds, size = self.odds(), len(self.members)
        if self.adds_totals:
            return forecast_of_totals(odds, self.wording)
        bars, at_least, verb = [], Fraction(1), self.wording.group
        for many, chance in odds.items():
            side = "a" if many else "b"
            bars.append(Bar(str(many), self._in_words(many), (many,), chance, side, at_least))
            at_least -= chance
        headline = (
            Figure(f"Any {verb}", percent(odds.chance(bool))),
            Figure(f"All {verb}", percent(odds.get(size, Fraction(0)))),
        )
        notes = (f"On average, {float(odds.mean()):.1f} of {size}",)
        views: tuple[View, ...] = ("exactly", "at-least")
        return Forecast(odds, headline, tuple(bars), f"how many {verb}", notes, views)

    def _outcome(self, own: Sequence[Answers]) -> int:
        pairs = zip(self.members, self._outcomes(own), strict=True)
        return sum(int(each) if self.adds_totals else one.wins(each) for one, each in pairs)

    def _verdict(self, own: Sequence[Answers]) -> tuple[str, str, str | None]:
        """The finished roll's verdict, its reason, and the side that it favours."""
        result, outcomes = self._outcome(own), self._outcomes(own)
        if self.adds_totals:
            reason = sum_in_figures(map(int, outcomes))
            return (
                amounts_by_target(self.members, self.wording, outcomes),
                reason,
                "a" if result > 0 else None,
            )
        one_roller = len(set(map(roller_of, self.members))) == 1
        if result and one_roller and wins_amounts(self.members[0]):
            amounts = [max(0, int(outcome)) for outcome in outcomes]
            return (
                amounts_by_target(self.members, self.wording, amounts),
                self._in_words(result),
                "a",
            )
        reason = reason_for(self.members, own, outcomes)
        return self._in_words(result), reason, "a" if result else None

    def _in_words(self, many: int) -> str:
        verb = self.wording.group_one if many == 1 else self.wording.group
        return f"{many or 'None'} of {len(self.members)} {verb}"

    def _steps(self, own: Sequence[Answers]) -> list[Step]:
        return [
            Done("failure")
            if isinstance(member, GameSkill) and not member.pool.size
            else member.next_step(answers)
            for member, answers in zip(self.members, own, strict=True)
        ]

    def _throws(self, own: Sequence[Answers]) -> dict[int, Throw]:
        return {n: step for n, step in enumerate(self._steps(own)) if isinstance(step, Throw)}

    def _outcomes(self, own: Sequence[Answers]) -> list[Outcome]:
        return [step.outcome for step in self._steps(own) if isinstance(step, Done)]

    def _share_out(self, answers: Answers) -> tuple[list[Answers], list[list[int]]]:
        """Each member's own answers, and where each of those starts in the whole throw."""
        own: list[Answers] = [()] * len(self.members)
        starts: list[list[int]] = [[] for _ in own]
        for answer in answers or ((),):
            start = 0
            for n, throw in self._throws(own).items():
                starts[n].append(start)
                start += len(throw.dice)
                if answer:
                    own[n] += (values(answer)[starts[n][-1] : start],)
        return own, starts


def require_few_members(many: int) -> None:
    if not 1 <= many <= MAX_MEMBERS:
        raise RuleError(f"One throw holds from 1 to {MAX_MEMBERS} attempts, not {many}.")
