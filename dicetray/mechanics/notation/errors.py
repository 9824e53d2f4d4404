"""The two ways in which an expression is refused."""

from dataclasses import dataclass
from typing import Any

from dicetray.mechanics.errors import RuleError


@dataclass(frozen=True)
class Reading:
    """One thing that unclear text may mean: a spelling that is never asked about, and its words."""

    text: str
    words: str


class NotationError(RuleError):
    """The error for unreadable notation. `start` and `end` span the wrong part of it, as typed.

    It is `unfinished` when typing on could put it right, so that there is no cause for alarm.
    Where the text could mean more than one thing, `readings` has each.
    """

    def __init__(
        self,
        message: str,
        start: int,
        end: int,
        unfinished: bool = False,
        readings: tuple[Reading, ...] = (),
    ) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
        self.unfinished = unfinished
        self.readings = readings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.start, self.end, self.unfinished, self.readings)


class TooCostly(RuleError):
    """The error for odds that would take too much time or memory. The dice can still be rolled."""
