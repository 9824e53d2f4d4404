"""What follows a roll: each attempt's result, the rolls that it offers, and the odds of both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from dicetray.mechanics.check import Check, Roll
from dicetray.mechanics.contest.contest import MAX_DP, Contest
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.forecast import Figure, Forecast
from dicetray.mechanics.games.attempt import Attempt, Value
from dicetray.mechanics.games.checks import check_for, expand
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game import Game, GameRoll
from dicetray.mechanics.games.game_contest import SUCCESSES, SUM_KEYS
from dicetray.mechanics.games.scope import Scope
from dicetray.mechanics.games.several import Several
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import Answers, Step
from dicetray.mechanics.words import percent

_QUICK_DP = 30  # the most, on both sides together, at which a contest's chain fits in a frame


class MemberResult(NamedTuple):
    """How one attempt ended. The amount is a contest's signed successes, or else the total."""

    won: bool
    amount: int


class Offer(NamedTuple):
    """A roll that one attempt leads to. `member` is that attempt's place, counted from 0."""

    member: int
    roll: str
    by_target: bool
    choices: dict[str, Value]


def results(roll: Roll) -> list[MemberResult]:
    """The result of each attempt, or nothing if the roll is not yet decided."""
    found = []
    for check, answers, outcome in _members(roll):
        total = check.total(answers) if isinstance(check, FormulaCheck) else None
        amount = outcome if isinstance(check, Contest) else total
        found.append(MemberResult(check.wins(outcome), int(amount or 0)))
    return found


def offers(game: Game, game_roll: GameRoll, attempts: Sequence[Attempt], roll: Roll) -> list[Offer]:
    """The rolls that a finished roll leads to, for each of the attempts that it was made from."""
    found = []
    for member, (check, _, outcome) in enumerate(_members(roll)[: len(attempts)]):
        scope = Scope(game, game_roll, attempts[member], assume=True)
        found += _offers_after(scope, outcome, check.wins(outcome), member)
    return found


def _members(roll: Roll) -> list[tuple[Check, Answers, Outcome]]:
    """Each attempt of a finished roll, as if it had been rolled alone."""
    check, outcome = roll.check, roll.settled
    if outcome is None:
        return []
    if not isinstance(check, Several):
        return [(check, roll.answers, outcome)]
    answers, outcomes = check.member_answers(roll.answers), check.member_outcomes(roll.answers)
    return list(zip(check.members, answers, outcomes, strict=True))


def _offers_after(scope: Scope, outcome: Outcome, won: bool, member: int = 0) -> list[Offer]:
    roll = scope.roll
    named = next((one.then for one in roll.outcomes if one.name == outcome), ())
    found = []
    for then in (*named, *(roll.then if won else ())):
        following = scope.game.roll(then.roll)
        if following is None or (then.when and not scope.number(then.when)):
            continue
        choices: dict[str, Value] = {ask.name: ask.default for ask in following.given}
        for ask in () if then.by_target else (*following.asks, *following.given):
            if ask.kind == "dice" and ask in scope.asks.values():
                choices[ask.name] = (scope.picked(ask),)
        if SUCCESSES in choices and roll.rule == "contest":
            choices[SUCCESSES] = int(outcome)
        asks = scope.game.asks_of(following)
        for key, value in then.sets:
            choices[key] = scope.number(str(value)) if asks[key].is_formula(value) else value
        found.append(Offer(member, following.name, then.by_target, choices))
    return found


@dataclass(frozen=True)
class Chain(Check):
    """A check together with the roll that its win leads to. It is only for odds, and not stored."""

    kind: ClassVar[str] = "chain"

    first: Check
    game: Game
    roll_of_first: GameRoll
    attempt: Attempt
    next_choices: tuple[tuple[str, tuple[tuple[str, Value], ...]], ...]
    assume: bool

    def odds(self) -> Odds[Any]:
        return self.first.odds()

    def next_step(self, answers: Answers) -> Step:
        return self.first.next_step(answers)

    def title(self) -> str:
        return self.first.title()

    def proof(self, answers: Answers) -> Proof:
        return self.first.proof(answers)

    def wins(self, outcome: Outcome) -> bool:
        return self.first.wins(outcome)

    def slow(self) -> bool:
        checks = [self.first, *(check for _, check in self.sample_links())]
        return any(
            check.slow()
            or (
                isinstance(check, Contest)
                and (check.method == "pools" or sum(check.dps) > _QUICK_DP)
            )
            for check in checks
        )

    def other_odds(self) -> dict[str, Fraction]:
        both = Fraction(0)
        for outcome, chance in self.first.odds().items():
            if self.first.wins(outcome) and (link := self._link(outcome)):
                both += chance * link[1].odds().chance(link[1].wins)
        return {**self.first.other_odds(), "chain": both}

    def forecast(self) -> Forecast:
        forecast, following = self.first.forecast(), self.sample_links()[0][0]
        both = Figure(
            following.wording.chance or following.name, percent(self.other_odds()["chain"])
        )
        return replace(forecast, headline=(forecast.headline[0], both))

    def sample_links(self) -> list[tuple[GameRoll, Check]]:
        """The next roll after each kind of win, found without any odds."""
        roll = self.roll_of_first
        wins: list[Outcome] = [one.name for one in roll.outcomes if one.wins]
        return list(filter(None, map(self._link, [1] if roll.rule == "contest" else wins)))

    def _link(self, outcome: Outcome) -> tuple[GameRoll, Check] | None:
        """The first roll that this win offers the roller, and that can itself be won."""
        scope = Scope(self.game, self.roll_of_first, self.attempt, self.assume)
        outcome = min(outcome, MAX_DP) if isinstance(outcome, int) else outcome
        for offer in _offers_after(scope, outcome, won=True):
            roll = self.game.roll(offer.roll)
            if roll and not offer.by_target and _can_be_won(roll):
                spent = {*SUM_KEYS, *(ask.name for ask in scope.roll.asks)}
                choices = {key: value for key, value in scope.choices.items() if key not in spent}
                own = dict(self.next_choices).get(name_key(roll.name), ())
                choices |= {name_key(key): value for key, value in own} | offer.choices
                held = int(outcome) if scope.roll.keeps == roll.name else 0
                attempt = replace(self.attempt, choices=choices, carried=(held, 0))
                return roll, check_for(self.game, roll, [attempt], self.assume)
        return None


def _can_be_won(roll: GameRoll) -> bool:
    return roll.rule in ("contest", "skill", "door") or any(one.wins for one in roll.outcomes)


def with_chain(
    game: Game,
    roll: GameRoll,
    attempt: Attempt,
    next_choices: Mapping[str, Mapping[str, Value]],
    assume: bool = True,
) -> Check:
    """The attempt's check, with the chance of also winning the roll that a win leads to.

    It is the plain check if there is no such roll, or if that roll lacks a number.
    """
    attempts = expand(game, roll, attempt)
    check = check_for(game, roll, attempts, assume)
    if len(attempts) > 1:
        return check
    frozen = tuple((name_key(name), tuple(own.items())) for name, own in next_choices.items())
    chain = Chain(check, game, roll, attempts[0], frozen, assume)
    try:
        return chain if chain.sample_links() else check
    except RuleError:
        return check
