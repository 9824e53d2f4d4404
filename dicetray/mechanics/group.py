"""A group check: everyone tries the same thing, each with their own number, in one throw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from dicetray.mechanics import Check, Contest, Die, Done, Odds, RuleError, Skill, Throw
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Outcome, how_many
from dicetray.mechanics.proof import Piece, Proof, Row
from dicetray.mechanics.steps import MAX_DICE, Answers, Step, values
from dicetray.mechanics.words import clipped, named, percent

MAX_MEMBERS = 12


@dataclass(frozen=True)
class Group(Check):
    """Skills, or contests against one DP, rolled together. The outcome is how many succeed.

    Each member is a side, counted from "1". In contests, side b rolls anew against each.
    """

    kind: ClassVar[str] = "group"

    name: str
    names: tuple[str, ...]
    skills: tuple[Skill, ...] = ()
    contests: tuple[Contest, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= len(self.names) == len(self.members) <= MAX_MEMBERS:
            raise RuleError(f"A group is from 1 to {MAX_MEMBERS} people, not {len(self.names)}.")
        dice = sum(len(throw.dice) for throw in self._throws([()] * len(self.names)).values())
        if not dice:
            raise RuleError(EMPTY_POOL)
        if dice > MAX_DICE:
            raise RuleError(f"The tray holds {MAX_DICE} dice, and {dice} were asked for.")

    @property
    def members(self) -> tuple[Skill | Contest, ...]:
        return (*self.skills, *self.contests)

    def title(self) -> str:
        against = (
            f" v {named(self.contests[0].names[1])} ({self.contests[0].b} DP)"
            if self.contests
            else ""
        )
        return f"Everyone: {named(self.name)}{against}"

    def slow(self) -> bool:
        return any(member.slow() for member in self.members)

    def odds(self) -> Odds[int]:
        return how_many(member.odds().chance(_succeeds) for member in self.members)

    def next_step(self, answers: Answers) -> Step:
        own, _ = self._shared_out(answers)
        if throws := self._throws(own):
            return Throw(
                tuple(
                    Die(die.name, _side(die.side, n))
                    for n, throw in throws.items()
                    for die in throw.dice
                )
            )
        return Done(sum(self._results(own)))

    def proof(self, answers: Answers) -> Proof:
        own, starts = self._shared_out(answers)
        done = bool(answers) and not self._throws(own)
        results = self._results(own) if done else [False] * len(own)
        rows = []
        for n, member in enumerate(self.members):
            mine, *theirs = member.proof(own[n]).rows or (Row("a", "", (), detail="cannot try"),)
            against = [piece for row in theirs for piece in row.pieces]
            pieces = [
                *mine.pieces,
                *(replace(one, lead="v" * (k == 0)) for k, one in enumerate(against)),
            ]
            placed = tuple(_placed(piece, n, starts[n]) for piece in pieces)
            total = ("Yes" if results[n] else "No") if done else ""
            rows.append(
                Row(
                    str(n + 1),
                    clipped(self.names[n]),
                    placed,
                    total,
                    mine.detail.partition(" · ")[0],
                )
            )
        if not done:
            return Proof(tuple(rows), "A tie: throw again" if answers else "")
        winners = [named(name) for name, won in zip(self.names, results, strict=True) if won]
        return Proof(
            tuple(rows), self._in_words(len(winners)), ", ".join(winners), "a" if winners else None
        )

    def forecast(self) -> Forecast:
        odds, size = self.odds(), len(self.names)

        def at_least(many: int) -> Fraction:
            return odds.chance(lambda succeed: succeed >= many)

        needs = {"Any": 1, "Most": size // 2 + 1, "All": size}
        headline = tuple(Figure(label, percent(at_least(many))) for label, many in needs.items())
        bars = tuple(
            Bar(
                str(many),
                self._in_words(many),
                (many,),
                chance,
                "a" if many else "b",
                at_least(many),
            )
            for many, chance in odds.items()
        )
        return Forecast(odds, headline, bars, "how many succeed", (), ("exactly", "at-least"))

    def _in_words(self, many: int) -> str:
        if many in (0, len(self.names)):
            return "Everyone succeeds" if many else "Nobody succeeds"
        return f"{many} of {len(self.names)} succeed{'s' * (many == 1)}"

    def _steps(self, own: Sequence[Answers]) -> list[Step]:
        return [
            Done("failure")
            if isinstance(member, Skill) and not member.pool.size
            else member.next_step(answers)
            for member, answers in zip(self.members, own, strict=True)
        ]

    def _throws(self, own: Sequence[Answers]) -> dict[int, Throw]:
        return {n: step for n, step in enumerate(self._steps(own)) if isinstance(step, Throw)}

    def _results(self, own: Sequence[Answers]) -> list[bool]:
        return [isinstance(step, Done) and _succeeds(step.outcome) for step in self._steps(own)]

    def _shared_out(self, answers: Answers) -> tuple[list[Answers], list[list[int]]]:
        """Each member's own answers, and where in the group's each of those starts."""
        own: list[Answers] = [()] * len(self.names)
        starts: list[list[int]] = [[] for _ in own]
        for answer in answers or ((),):
            start = 0
            for n, throw in self._throws(own).items():
                starts[n].append(start)
                start += len(throw.dice)
                own[n] += (values(answer)[starts[n][-1] : start],) * bool(answer)
        return own, starts


def _succeeds(outcome: Outcome) -> bool:
    return outcome == "success" if isinstance(outcome, str) else outcome > 0


def _side(side: str, member: int) -> str:
    return str(member + 1) if side == "a" else side


def _placed(piece: Piece, member: int, starts: list[int]) -> Piece:
    source = piece.source and (piece.source[0], starts[piece.source[0]] + piece.source[1])
    return replace(piece, side=_side(piece.side, member), source=source, caption="")
