"""The one error that the rules raise, and the checks on input that they share."""

import reprlib
from collections.abc import Collection


class RuleError(ValueError):
    """The error for all that the rules refuse. Its message is one sentence, fit for a player."""


def require_range(what: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise RuleError(
            f"{what} must be a whole number from {low} to {high}, not {_short_repr(value)}."
        )


def require_one_of(what: str, value: str, allowed: Collection[str]) -> None:
    if value not in tuple(allowed):  # a dict would raise TypeError for a list
        raise RuleError(f"{what} must be one of {', '.join(allowed)}, not {_short_repr(value)}.")


def wrong_type(what: str, wanted: str, value: object, example: str) -> RuleError:
    """The error for an argument of the wrong type, with an example of the right one."""
    return RuleError(f"{what} must be {wanted}, not {_short_repr(value)}: write {example}.")


def _short_repr(value: object) -> str:
    """The value as Python writes it, cut short so that the message stays a sentence."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python will not print a number of over 4,300 digits
        return "one so large"
