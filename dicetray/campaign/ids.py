"""The two kinds of id that the state holds, and a way to find all of them in it."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

Who = Annotated[int, "a character's id"]
RollId = Annotated[int, "a roll's id in the log"]


def find_ids(kind: Any, value: Any, declared: Any = None) -> Iterator[int]:
    """Every id of this kind, `Who` or `RollId`, at any depth of a value.

    It goes by the fields' declared types, so a new field needs no change here.
    """
    if declared == kind and isinstance(value, int):
        yield value
    elif is_dataclass(value) or isinstance(value, Struct):
        for name, inner in get_type_hints(type(value), include_extras=True).items():
            yield from find_ids(kind, getattr(value, name), inner)
    elif get_origin(declared) in (Union, UnionType):
        for option in get_args(declared):
            yield from find_ids(kind, value, option)
    elif get_origin(declared) in (tuple, frozenset) and isinstance(value, tuple | frozenset):
        for item in value:
            yield from find_ids(kind, item, get_args(declared)[0])
