"""Tests of the types of a constructor's arguments, each of which raises `RuleError`."""

from collections.abc import Iterable
from typing import Any

from dicetray.mechanics.errors import wrong_type


def require_text(what: str, given: object, example: str) -> None:
    if not isinstance(given, str):
        raise wrong_type(what, "text", given, example)


def require_flag(name: str, given: object) -> None:
    if not isinstance(given, bool):
        raise wrong_type(f"The {name} setting", "True or False", given, f"{name}=True")


def as_tuple(what: str, given: Any, example: str, of: type | None = None) -> tuple[Any, ...]:
    """Return the items of any sequence but text. With `of`, each must be of that type."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise wrong_type(what, "a list", given, example)
    items = tuple(given)
    if of:
        for item in items:
            if not isinstance(item, of):
                raise wrong_type(f"Each of {what.lower()}", f"of type {of.__name__}", item, example)
    return items
