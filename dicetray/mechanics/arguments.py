"""Helpers that turn a constructor's arguments into immutable, hashable fields."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import Any

from dicetray.mechanics.errors import wrong_type


def freeze(value: object, *fields: str) -> None:
    """Turn the lists in these fields of a frozen dataclass into tuples, and refuse nothing.

    For names and flags: the odds and the roll take any object there, and programs rely on it.
    """
    for field in fields:
        given = getattr(value, field)
        if not isinstance(given, (str, int)):
            object.__setattr__(value, field, _frozen(given))


def _frozen(given: object) -> object:
    if isinstance(given, (str, tuple, Mapping)) or not isinstance(given, Iterable):
        return given
    listed = isinstance(given, (Sequence, Iterator, ValuesView)) or not isinstance(given, Hashable)
    return tuple(given) if listed else given


def as_tuple(what: str, given: Any, example: str, of: type | None = None) -> tuple[Any, ...]:
    """The items of any sequence but text; with `of`, each must be of that type."""
    if type(given) is tuple:
        items = given
    else:
        try:
            each = None if isinstance(given, str) else iter(given)
        except TypeError:
            each = None
        if each is None:
            raise wrong_type(what, "a list", given, example)
        items = tuple(each)
    if of:
        for item in items:
            if not isinstance(item, of):
                raise wrong_type(f"Each of {what.lower()}", f"of type {of.__name__}", item, example)
    return items
