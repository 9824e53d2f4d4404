"""The two ways in which an expression is refused."""

from typing import Any

from dicetray.mechanics.errors import RuleError


class NotationError(RuleError):
    """The error for unreadable notation. `start` and `end` span the wrong part of it, as typed.

    It is `unfinished` when typing on could put it right, so that there is no cause for alarm.
    """

    def __init__(self, message: str, start: int, end: int, unfinished: bool = False) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
        self.unfinished = unfinished

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.start, self.end, self.unfinished)


class TooCostly(RuleError):
    """The error for odds that would take too much time or memory. The dice can still be rolled."""
