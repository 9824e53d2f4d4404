"""The one error that the rules raise, and the checks on input that they share."""

from collections.abc import Collection


class RuleError(ValueError):
    """The rules refuse this. The message is one plain sentence, fit to show a player."""


def require_range(what: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise RuleError(f"{what} must be a whole number from {low} to {high}, not {value!r}.")


def require_one_of(what: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise RuleError(f"{what} must be one of {', '.join(allowed)}, not {value!r}.")
