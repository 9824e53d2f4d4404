"""The dice, and the four things that a check can ask for next."""

from dataclasses import dataclass, field

from dicetray.mechanics.arguments import as_tuple, require_text
from dicetray.mechanics.errors import wrong_type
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

    def __post_init__(self) -> None:
        require_text("A die's name", self.name, 'Die("d6")')
        require_text("A die's side", self.side, 'Die("d6", "a")')

    @property
    def faces(self) -> tuple[int, ...]:
        """The numbers on the die's faces, which are equally likely."""
        return _OWN_FACES.get(self.name) or tuple(range(1, int(self.name[1:]) + 1))


@dataclass(frozen=True)
class Throw:
    """A step that asks for these dice to be thrown. The answer is a value for each."""

    dice: tuple[Die, ...]
    # Whether only the highest matters, so that the answer may be that value alone.
    highest: bool = field(default=False, kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        dice = as_tuple("The dice", self.dice, 'Throw([Die("d6")])', Die)
        object.__setattr__(self, "dice", dice)


@dataclass(frozen=True)
class Draw:
    """A step that asks for a chip for each entry of `sides`, drawn without replacement.

    The answer is their numbers.
    """

    bowl: tuple[int, ...]
    sides: tuple[str, ...]

    def __post_init__(self) -> None:
        example = 'Draw([1, 2, 3], ["a", "b"])'
        object.__setattr__(self, "bowl", as_tuple("The bowl", self.bowl, example, int))
        object.__setattr__(self, "sides", as_tuple("The sides", self.sides, example, str))


@dataclass(frozen=True)
class Lots(Draw):
    """A draw that only puts the sides in an order, and is not shown."""


@dataclass(frozen=True)
class Option:
    """One way to answer a choice: its key, and its words with their price."""

    key: str
    label: str

    def __post_init__(self) -> None:
        example = 'Option("leave", "Leave it")'
        require_text("An option's key", self.key, example)
        require_text("An option's label", self.label, example)


@dataclass(frozen=True)
class Choice:
    """A step that asks the players to choose.

    The answer is an option's key; the last option is the bold one.
    """

    options: tuple[Option, ...]
    settled: Outcome | None = None  # the outcome, if no answer can change it

    def __post_init__(self) -> None:
        example = 'Choice([Option("leave", "Leave it")])'
        object.__setattr__(self, "options", as_tuple("The options", self.options, example, Option))
        if self.settled is not None:
            _require_outcome(self.settled)


@dataclass(frozen=True)
class Done:
    """The last step of a roll, with one of the outcomes that the odds list."""

    outcome: Outcome

    def __post_init__(self) -> None:
        _require_outcome(self.outcome)


def _require_outcome(given: object) -> None:
    if not isinstance(given, Outcome):
        raise wrong_type("An outcome", "a whole number or text", given, '2 or "success"')


Step = Throw | Draw | Choice | Done
Answer = tuple[int, ...] | str
Answers = tuple[Answer, ...]


def values(answer: Answer) -> tuple[int, ...]:
    """The numbers in an answer; a choice has none."""
    return () if isinstance(answer, str) else tuple(answer)
