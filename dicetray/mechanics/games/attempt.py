"""What a caller brings to a game's roll, and the inputs that the screen shows for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

STEPPER_LIMIT = 999


@dataclass(frozen=True)
class Person:
    """Someone who rolls or is rolled against. Their numbers have lower-case names."""

    name: str
    numbers: tuple[tuple[str, int | str], ...] = ()


@dataclass(frozen=True)
class Sum:
    """A DP that is picked on someone's card: some of their numbers, and a plain number."""

    names: tuple[str, ...] = ()
    plus: int = 0


Value = int | bool | str | tuple[str, ...] | Sum
InputKind = Literal["number", "switch", "choice", "dice", "sum"]


@dataclass(frozen=True)
class Attempt:
    """One person's try at a roll.

    A key of `choices` is an ask, a house rule, one of the roller's numbers or `target.NAME`.
    `carried` is the held successes that each side adds to its DP.
    """

    roller: Person
    target: Person | None = None
    choices: Mapping[str, Value] = field(default_factory=dict)
    carried: tuple[int, int] = (0, 0)
    foe: bool = False  # which side the roller is on, for initiative by side

    def __hash__(self) -> int:
        return hash((self.roller, self.target, frozenset(self.choices.items()), self.carried))


@dataclass(frozen=True)
class InputOption:
    """One thing that an input can be set to. The detail is small print, such as its number."""

    key: str
    label: str
    detail: str = ""


@dataclass(frozen=True)
class Input:
    """One control of a roll or a house rule, with the value that is in force."""

    key: str
    label: str
    kind: InputKind
    value: Value
    options: tuple[InputOption, ...] = ()
    low: int = -STEPPER_LIMIT
    high: int = STEPPER_LIMIT
    total: int | None = None  # a sum's DP, with any successes that are carried in
    stays: bool = False  # whether it keeps its setting when someone else is picked to roll
