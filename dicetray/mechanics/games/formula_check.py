"""The check for a roll that a game's file describes with dice and formulas."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.games.charts import forecast_of_totals
from dicetray.mechanics.games.felt import arithmetic, lay_out
from dicetray.mechanics.games.formula import Formula
from dicetray.mechanics.games.groups import parse_group
from dicetray.mechanics.games.odds import real_dice
from dicetray.mechanics.games.program import (
    FormulaRule,
    Program,
    compile_rule,
    count_ways,
    value_after,
)
from dicetray.mechanics.notation.budget import REFUSAL
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.roll import Rolled, RolledLine
from dicetray.mechanics.notation.tree import Part, pools
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import Piece, Proof, Row
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import clip, percent, short_name


@dataclass(frozen=True)
class FormulaCheck(Check):
    """One attempt at a formula roll. Its outcomes are the rule's names, or else totals."""

    kind: ClassVar[str] = "formula"

    rule: FormulaRule
    dice: tuple[str, ...]  # each group's notation
    values: tuple[tuple[str, int], ...] = ()  # each name that the formulas read
    roller: str = ""
    target: str = ""
    picked: tuple[str, ...] = ()  # the weapon and the options that were chosen
    aim: str = ""  # the ending of the small line, which may give a number of the target's
    reads_target: bool = False
    kept: tuple[tuple[int, int], ...] = ()  # the place and face of each die that is not thrown
    is_reroll: bool = False

    def __post_init__(self) -> None:
        if len(self.dice) != len(self.rule.groups):
            raise RuleError("This roll's dice do not match its rule.")
        if self._program.may_divide_by_zero():
            # Counting the ways tries every throw, and so raises now if any would divide by zero.
            self._count_ways(self._program.result)
            self._count_ways(self._program.total or 0)

    @cached_property
    def _program(self) -> Program:
        return compile_rule(self.rule, self.dice, self.values)

    def title(self) -> str:
        picked = f" ({', '.join(self.picked)})" if self.picked else ""
        against = f" v {short_name(self.target)}" if self.target else ""
        again = f": {self.rule.reroll or 'reroll'}" if self.is_reroll else ""
        return f"{self.rule.name}{picked}{against}{again}"

    def wins(self, outcome: Outcome) -> bool:
        """Whether the outcome is a win. With no named outcomes, any total above zero is."""
        if isinstance(outcome, int):
            return outcome > 0
        return any(one.wins for one in self.rule.outcomes if one.name == outcome)

    def shows_target_numbers(self) -> bool:
        """Whether the roll's dice or its total depend on the target's numbers."""
        return self.reads_target

    def odds(self) -> Odds[Any]:
        if (ways := self._count_ways(self._program.result)) is None:
            raise TooCostly(REFUSAL)
        return Odds(ways).map(self._outcome_of)

    def slow(self) -> bool:
        return count_ways(self._program.result, self._program.groups, self.kept, quick=True) is None

    def next_step(self, answers: Answers) -> Step:
        rolled = self._line_after(answers)
        if not rolled.waiting:
            return Done(self._outcome_of(value_after(self._program.result, _groups(rolled))))
        if self._has_begun(answers):
            return rolled.step
        return Throw(tuple(self.first_dice()[place] for place in self._thrown_places()))

    def total(self, answers: Answers) -> int | None:
        """The finished roll's total, if its rule has one."""
        rolled = self._line_after(answers)
        if rolled.waiting or self._program.total is None:
            return None
        return value_after(self._program.total, _groups(rolled))

    def facts(self, answers: Answers) -> dict[str, Any]:
        facts: dict[str, Any] = {"kept": [face for _, face in self.kept]} if self.kept else {}
        total = self.total(answers)
        return facts if total is None else {"total": total, **facts}

    def proof(self, answers: Answers) -> Proof:
        rolled = self._line_after(answers)
        groups, done = _groups(rolled), not rolled.waiting
        pieces = self._with_places(lay_out(self._program, self.rule.groups, groups), done)
        label = clip(self.roller or self.rule.name)
        detail = " · ".join(dict.fromkeys((self.rule.name, *self.picked)))
        row = Row("a", label, pieces, detail="" if detail == label else detail)
        if not done:
            return Proof((row,), "Throw again" if answers else "")
        outcome = self._outcome_of(value_after(self._program.result, groups))
        if (total := self.total(answers)) is not None:
            row = replace(row, total=f"= {figure(total)}")
        verdict = outcome if isinstance(outcome, str) else self.rule.wording.amount(outcome)
        working = arithmetic(self._program, self.rule.groups, groups)
        reason = ", ".join(filter(None, (working, self.aim)))
        return Proof((row,), verdict, reason, "a" if self.wins(outcome) else None)

    def forecast(self) -> Forecast:
        odds, outcomes = self.odds(), self.rule.outcomes
        if not outcomes:
            return forecast_of_totals(odds, self.rule.wording)
        winning = [one.name for one in outcomes if one.wins]
        sides = {one.name: "b" if winning and not one.wins else "a" for one in outcomes}
        bars = tuple(
            Bar(name, name, (name,), odds.get(name, Fraction(0)), side)
            for name, side in sides.items()
        )
        if not winning:
            likeliest = max(bars, key=lambda bar: bar.chance)
            return Forecast(odds, (Figure(likeliest.label, percent(likeliest.chance)),), bars)
        label = self.rule.wording.chance or (winning[0] if len(winning) == 1 else "Succeeds")
        return Forecast(odds, (Figure(label, percent(odds.chance(self.wins))),), bars)

    def first_dice(self) -> list[Die]:
        """Every die of the first throw, kept or not. A die's place is its place in this list."""
        terms = (pool for group in self._program.groups for pool in pools(group.root))
        return [Die(name) for pool in terms for name in pool.thrown_as * pool.count]

    def first_faces(self, answers: Answers) -> list[int]:
        """What each die of the first throw shows, kept or not."""
        thrown = zip(self._thrown_places(), values(answers[0]) if answers else (), strict=False)
        return [face for _, face in sorted((*self.kept, *thrown))]

    def keepable_places(self) -> list[int]:
        """The places of the dice that can be kept: all but those that explode or reroll."""
        terms = (pool for group in self._program.groups for pool in real_dice(group))
        return [place for place, pool in enumerate(terms) if not (pool.explodes or pool.reroll)]

    def offers_reroll(self) -> bool:
        """Whether dice may be thrown once more after this roll."""
        return bool(self.rule.reroll and not self.is_reroll and self.first_dice())

    def with_kept(self, faces: Iterable[tuple[int, int]]) -> "FormulaCheck":
        """The reroll in which the dice at these places keep these faces."""
        kept, dice, allowed = dict(faces), self.first_dice(), self.keepable_places()
        for place, face in kept.items():
            if place not in allowed:
                raise RuleError(f"Die {place + 1} cannot be kept.")
            if face not in dice[place].faces:
                raise RuleError(f"There is no {face} on die {place + 1}, a {dice[place].name}.")
        return replace(self, kept=tuple(sorted(kept.items())), is_reroll=True)

    def _count_ways(self, formula: Formula) -> dict[int, int] | None:
        groups = self._program.groups
        quickly = count_ways(formula, groups, self.kept, quick=True)
        return quickly or count_ways(formula, groups, self.kept, quick=False)

    def _outcome_of(self, result: int) -> Outcome:
        return self.rule.outcomes[result].name if self.rule.outcomes else result

    def _thrown_places(self) -> list[int]:
        kept = dict(self.kept)
        return [place for place in range(len(self.first_dice())) if place not in kept]

    def _has_begun(self, answers: Answers) -> bool:
        return bool(answers) or not self._thrown_places()

    def _line_after(self, answers: Answers) -> RolledLine:
        """The groups after these answers, as if the kept dice had been thrown with the rest."""
        if self.kept and self._has_begun(answers):
            answers = (tuple(self.first_faces(answers)), *answers[1:])
        return _roll_groups(self.dice, answers)

    def _with_places(self, pieces: list[Piece], done: bool) -> tuple[Piece, ...]:
        """The pieces, each with its place and its kept face. Sources count only the dice thrown."""
        kept, keepable = dict(self.kept), set(self.keepable_places())
        sources = {place: (0, n) for n, place in enumerate(self._thrown_places())}
        placed = []
        for piece in pieces:
            if piece.source and piece.source[0] == 0:
                place = piece.source[1]
                piece = replace(piece, source=sources.get(place))
                piece = replace(piece, place=place) if place in keepable else piece
                if place in kept:
                    mark = piece.mark if done and sources else "lit"
                    piece = replace(piece, value=kept[place], mark=mark, caption="kept")
            placed.append(piece)
        return tuple(placed)


@lru_cache(maxsize=128)  # a proof asks several times over
def _roll_groups(dice: tuple[str, ...], answers: Answers) -> RolledLine:
    return RolledLine(tuple(Part(parse_group(text)) for text in dice), answers)


def _groups(rolled: RolledLine) -> list[Rolled]:
    return [part[0] for part in rolled.parts]


def reroll_check(check: Check, answers: Answers, keep: tuple[int, ...]) -> FormulaCheck:
    """The same roll again, with the dice at these places kept as they fell."""
    if not isinstance(check, FormulaCheck):
        raise RuleError("Only one person's roll of a game's own dice can be thrown again.")
    faces = dict(enumerate(check.first_faces(answers)))
    if unknown := [place for place in keep if place not in faces]:
        raise RuleError(f"Die {unknown[0] + 1} has not been thrown.")
    return check.with_kept((place, faces[place]) for place in keep)
