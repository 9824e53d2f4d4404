"""`Check`, the interface that every rule has, and `Roll`, a check in play."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from random import Random, SystemRandom
from typing import Any, ClassVar

from dicetray.mechanics.arguments import as_tuple
from dicetray.mechanics.errors import RuleError, require_one_of, wrong_type
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import CHIP, Piece, Proof, pieces_of
from dicetray.mechanics.steps import Answer, Answers, Choice, Die, Done, Draw, Lots, Step, Throw


class Check(ABC):
    """Something to roll for: an immutable value that knows its odds and its next step."""

    kind: ClassVar[str]
    has_extremes: ClassVar[bool] = True  # whether some of its outcomes are notably rare

    @abstractmethod
    def odds(self) -> Odds[Any]:
        """The exact chance of each outcome."""

    @abstractmethod
    def next_step(self, answers: Answers) -> Step:
        """What happens next, given the answers to the steps so far."""

    @abstractmethod
    def title(self) -> str:
        """What is being rolled, in a few words."""

    @abstractmethod
    def proof(self, answers: Answers) -> Proof:
        """The tray after these answers; with none, the dice about to be thrown."""

    @abstractmethod
    def forecast(self) -> Forecast:
        """The odds, worded for the screen."""

    def wins(self, outcome: Outcome) -> bool:
        """Whether this outcome is a win for whoever rolls. Some checks cannot be won."""
        return False

    def slow(self) -> bool:
        """Whether the forecast may take longer than a frame."""
        return False

    def other_odds(self) -> dict[str, Fraction]:
        """Named chances that are not outcomes, such as a door's risk of an encounter."""
        return {}

    def facts(self, answers: Answers) -> dict[str, Any]:
        """What a script needs to know of a roll besides its dice and outcome."""
        return {}

    def roll(self, source: Random | None = None) -> "Roll":
        """Roll until done or until a choice waits. Faces come from the system unless given."""
        return Roll(self).play(source)


@dataclass(frozen=True)
class Roll:
    """A check, and the answers to its steps so far."""

    check: Check
    answers: Answers = ()

    def __post_init__(self) -> None:
        if not isinstance(self.check, Check):
            raise wrong_type("What is rolled", "a check", self.check, 'Roll(Dice("2d6"))')
        example = 'Roll(check, [[2, 5], "leave"])'
        given = as_tuple("The answers", self.answers, example)
        answers = [
            answer if isinstance(answer, str) else as_tuple("A throw's faces", answer, example)
            for answer in given
        ]
        object.__setattr__(self, "answers", tuple(answers))

    @property
    def step(self) -> Step:
        return self.check.next_step(self.answers)

    @property
    def outcome(self) -> Outcome | None:
        """The roll's outcome, or None until it is done."""
        step = self.step
        return step.outcome if isinstance(step, Done) else None

    @property
    def settled(self) -> Outcome | None:
        """The outcome as soon as it is certain, which may be before a choice is made."""
        step = self.step
        return step.settled if isinstance(step, Choice) else self.outcome

    def play(self, source: Random | None = None) -> "Roll":
        """Make every throw and draw up to the next choice or the end."""
        source = source or SystemRandom()
        roll = self
        while True:
            match roll.step:
                case Throw(dice):
                    roll = roll._with_answer(tuple(source.choice(die.faces) for die in dice))
                case Draw(bowl, sides):
                    roll = roll._with_answer(tuple(source.sample(bowl, len(sides))))
                case _:
                    return roll

    def choose(self, key: str, source: Random | None = None) -> "Roll":
        """Answer the waiting choice, and play on."""
        step = self.step
        if not isinstance(step, Choice):
            raise RuleError("No choice is waiting.")
        require_one_of("The choice", key, [option.key for option in step.options])
        return self._with_answer(key).play(source)

    def pieces_at(self, stage: int) -> list[Piece]:
        """The dice or chips of one answer, in the order thrown."""
        match self.check.next_step(self.answers[:stage]):
            case Throw(dice):
                return pieces_of(dice, self.answers, stage)
            case Lots():
                return []
            case Draw(_, sides):
                return pieces_of([Die(CHIP, side) for side in sides], self.answers, stage)
            case _:
                return []

    def _with_answer(self, answer: Answer) -> "Roll":
        return Roll(self.check, (*self.answers, answer))
