"""The dice, and the four things that a check can ask for next."""

from dataclasses import dataclass

from dicetray.mechanics.odds import Outcome

MAX_DICE = 200

_OWN_FACES = {
    "d1": (1, 1, 1, 1, 1, 1),
    "d2": (1, 1, 1, 2, 2, 2),
    "d3": (1, 1, 2, 2, 3, 3),
    "dF": (-1, -1, 0, 0, 1, 1),
    "d10-tens": tuple(range(0, 100, 10)),
    "d10-units": tuple(range(10)),
    "coin": (1, 2),
}


@dataclass(frozen=True)
class Die:
    """A die, such as `d20`, `d2`, `dF`, `d10-tens` or `coin`, and the side that throws it."""

    name: str
    side: str = "a"

    @property
    def faces(self) -> tuple[int, ...]:
        """What is on its equally likely faces."""
        return _OWN_FACES.get(self.name) or tuple(range(1, int(self.name[1:]) + 1))


@dataclass(frozen=True)
class Throw:
    """Throw these dice. The answer is a value for each."""

    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Draw:
    """Draw a chip for each entry of `sides`, without replacement. The answer is their numbers."""

    bowl: tuple[int, ...]
    sides: tuple[str, ...]


@dataclass(frozen=True)
class Option:
    """One way to answer a choice: its key, and its words with their price."""

    key: str
    label: str


@dataclass(frozen=True)
class Choice:
    """Ask the players. The answer is an option's key; the last option is the bold one."""

    options: tuple[Option, ...]
    settled: Outcome | None = None  # the outcome, if no answer can change it


@dataclass(frozen=True)
class Done:
    """The roll is over, with one of the outcomes that the odds list."""

    outcome: Outcome


Step = Throw | Draw | Choice | Done
Answer = tuple[int, ...] | str
Answers = tuple[Answer, ...]


def values(answer: Answer) -> tuple[int, ...]:
    """The numbers in an answer; a choice has none."""
    return () if isinstance(answer, str) else answer
