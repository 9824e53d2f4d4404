"""A skill: any six in a pool succeeds, or the classic N-in-6 on one die."""

from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import ClassVar

from dicetray.mechanics.arguments import require_flag, require_text
from dicetray.mechanics.check import Check
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL, Pool, chance_of_a_six, require_pool
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import Proof, Row, pieces_of
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import clip, count, percent

SKILLS = (
    "Architecture",
    "Bushcraft",
    "Climb",
    "Languages",
    "Open Doors",
    "Search",
    "Sleight of Hand",
    "Stealth",
    "Tinker",
)


@dataclass(frozen=True)
class Skill(Check):
    """A check of a skill, in which any six in the pool succeeds.

    Outcomes are "success" and "failure". An empty pool has odds, but cannot be rolled.

    With `classic`, the pool's size is the N of "N in 6". With `printed` too, 6 in 6 or more
    throws two dice and fails on a double six.

    >>> Skill(Pool.of(3)).odds()["success"]
    Fraction(91, 216)
    """

    kind: ClassVar[str] = "skill"

    pool: Pool
    _: KW_ONLY
    classic: bool = False
    printed: bool = False
    name: str = "Skill"
    roller = ""  # only a game's skill has this as a field

    def __post_init__(self) -> None:
        require_pool(self.pool)
        require_flag("classic", self.classic)
        require_flag("printed", self.printed)
        require_text("A skill's name", self.name, 'name="Climb"')

    def title(self) -> str:
        return f"{clip(self.name)}, {self.size_in_words(self.classic)}"

    def odds(self) -> Odds[str]:
        chance = self._chance(self.pool.size, self.classic)
        return Odds({"success": chance.numerator, "failure": chance.denominator - chance.numerator})

    def wins(self, outcome: Outcome) -> bool:
        return outcome == "success"

    def next_step(self, answers: Answers) -> Step:
        if answers:
            return Done("success" if self._judge(values(answers[0]))[0] else "failure")
        throw = self.pool.throw()
        return Throw(self._classic_dice()) if self.classic else throw

    def proof(self, answers: Answers) -> Proof:
        if not self.pool.size:
            return Proof((), reason=EMPTY_POOL)
        success, reason = self._judge(values(answers[0])) if answers else (False, "")
        if self.classic:
            dice = pieces_of(self._classic_dice(), answers, 0)
            pieces = tuple(replace(die, mark="lit" if success else "plain") for die in dice)
        else:
            pieces = self.pool.pieces(answers, 0)
        detail = self.size_in_words(self.classic) + self.pool.penalty()
        if self.roller:
            detail = f"{clip(self.name)} · {detail}"
        rows = (Row("a", clip(self.roller or self.name), pieces, detail=detail),)
        if not answers:
            return Proof(rows)
        return Proof(rows, "Success" if success else "Failure", reason, "a" if success else None)

    def forecast(self) -> Forecast:
        size, classic = self.pool.size, self.classic
        chance = self._chance(size, classic)
        more = self._chance(max(0, self.pool.points + 1), classic)
        other = self._chance(size, not classic)
        other_name = "Pool" if classic else "Classic"
        other_words = f"{other_name}, {self.size_in_words(not classic)}"
        one_more = "One more point" if classic else "One more die"
        bars = (
            Bar("Fail", "Failure", ("failure",), 1 - chance, "b"),
            Bar("Succeed", "Success", ("success",), chance),
        )
        headline = (Figure("Success", percent(chance)),)
        notes = (f"{one_more}: {percent(more, 1)}", f"{other_words}: {percent(other, 1)}")
        if not size:
            return Forecast(self.odds(), headline, bars, "", (EMPTY_POOL, notes[0]))
        return Forecast(self.odds(), headline, bars, "", notes)

    def size_in_words(self, classic: bool) -> str:
        return f"{self.pool.size} in 6" if classic else count(self.pool.size, "die", "dice")

    def _two_dice(self, size: int) -> bool:
        return self.printed and size >= 6

    def _classic_dice(self) -> tuple[Die, ...]:
        return (Die("d6"),) * (2 if self._two_dice(self.pool.size) else 1)

    def _chance(self, size: int, classic: bool) -> Fraction:
        if not classic:
            return chance_of_a_six(size)
        return Fraction(35, 36) if self._two_dice(size) else Fraction(min(size, 6), 6)

    def _judge(self, faces: tuple[int, ...]) -> tuple[bool, str]:
        size = self.pool.size
        if not self.classic and len(faces) < size:
            return 6 in faces, f"the highest of {size} dice is a {max(faces)}"
        if not self.classic:
            sixes = faces.count(6)
            found = count(sixes, "six", "sixes") if sixes else "no six"
            return sixes > 0, f"{found} in {count(size, 'die', 'dice')}"
        if self._two_dice(size):
            failed = faces == (6, 6)
            return not failed, "a double six" if failed else "only a double six fails"
        return faces[0] <= size, f"a {faces[0]}, needing {size} or less"
