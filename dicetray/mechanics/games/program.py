"""A formula roll's rule, and that rule made ready to run with one attempt's values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.evaluate import COMPARISONS, Simplifier, evaluate
from dicetray.mechanics.games.formula import Call, Formula, Reading, parts_of
from dicetray.mechanics.games.game import GameOutcome, GameRoll, Wording
from dicetray.mechanics.games.groups import parse_group, plain_pool
from dicetray.mechanics.games.odds import real_dice, ways_of
from dicetray.mechanics.notation.budget import PATIENT, QUICK, Budget
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.roll import Rolled
from dicetray.mechanics.notation.tree import Expression
from dicetray.mechanics.steps import MAX_DICE

TOTAL = "total"


@dataclass(frozen=True)
class FormulaRule:
    """What a stored roll keeps of its game: the part that is the same for every attempt."""

    name: str
    groups: tuple[str, ...]
    lets: tuple[tuple[str, str], ...] = ()
    outcomes: tuple[GameOutcome, ...] = ()
    wording: Wording = field(default=Wording())
    reroll: str = ""

    @classmethod
    def of(cls, roll: GameRoll) -> "FormulaRule":
        outcomes = tuple(GameOutcome(one.name, one.when, one.wins) for one in roll.outcomes)
        groups = tuple(name for name, _ in roll.dice)
        return cls(roll.name, groups, roll.lets, outcomes, roll.wording, roll.reroll)

    def simplify_total(self, formulas: Simplifier) -> Formula | None:
        has_total = TOTAL in self.groups or TOTAL in dict(self.lets)
        return formulas.simplify(TOTAL) if has_total else None

    def simplify_result(self, formulas: Simplifier) -> Formula:
        """A formula for the outcome's index in `outcomes`, or for the total if there are none."""
        if not self.outcomes:
            return formulas.simplify(TOTAL)
        tests = [formulas.simplify_text(one.when) for one in self.outcomes[:-1]]
        result: Formula = len(tests)
        for place in reversed(range(len(tests))):
            result = Call("if", (tests[place], place, result))
        return result


class Program(NamedTuple):
    """A roll's dice, and its formulas with everything but those dice worked out."""

    groups: tuple[Expression, ...]
    total: Formula | None
    result: Formula

    def may_divide_by_zero(self) -> bool:
        return any(
            isinstance(part, Call)
            and part.name == "/"
            and not (isinstance(part.arguments[1], int) and part.arguments[1])
            for formula in (self.total or 0, self.result)
            for part in parts_of(formula)
        )


@lru_cache(maxsize=256)
def compile_rule(
    rule: FormulaRule, dice: tuple[str, ...], values: tuple[tuple[str, int], ...]
) -> Program:
    """The program for one attempt, or a `RuleError` if its dice cannot be thrown or read."""
    formulas = Simplifier(dict(values).__getitem__, rule.lets, rule.groups)
    groups = tuple(map(parse_group, dice))
    if (many := sum(len(real_dice(group)) for group in groups)) > MAX_DICE:
        raise RuleError(f"The tray holds {MAX_DICE} dice, and {many} were asked for.")
    try:
        program = Program(groups, rule.simplify_total(formulas), rule.simplify_result(formulas))
    except KeyError as error:
        raise RuleError(f"This roll has no value for {error.args[0]}.") from None
    for part in (*parts_of(program.total or 0), *parts_of(program.result)):
        if isinstance(part, Reading) and part.kind != TOTAL and not plain_pool(groups[part.group]):
            raise RuleError(f"`{part.kind}` needs plain dice such as 5d10, not {dice[part.group]}.")
    return program


@lru_cache(maxsize=64)
def count_ways(
    formula: Formula, groups: tuple[Expression, ...], kept: tuple[tuple[int, int], ...], quick: bool
) -> dict[int, int] | None:
    """The ways to reach each value; None if that takes over a frame (`quick`), or far too long."""
    try:
        return ways_of(formula, groups, dict(kept), Budget(QUICK if quick else PATIENT), quick)
    except TooCostly:
        return None


def value_after(formula: Formula, groups: Sequence[Rolled]) -> int:
    """A simplified formula's value, once all the dice have landed."""
    readings = {
        part: [read_dice(part, groups[part.group])]
        for part in parts_of(formula)
        if isinstance(part, Reading)
    }
    return int(evaluate(formula, readings, [0])[0])


def read_dice(reading: Reading, group: Rolled) -> int:
    """The value of one reading, such as the highest die, of a group that has landed."""
    if reading.kind == TOTAL:
        return group.outcome
    if reading.kind == "count":
        return sum(COMPARISONS[reading.sign](face, reading.number) for face in group.scores)
    return (max if reading.kind == "highest" else min)(group.scores, default=0)
