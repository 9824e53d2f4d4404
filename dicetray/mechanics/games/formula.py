"""Formulas: the small arithmetic language of a game file, and its parser."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.words import plain_signs

if TYPE_CHECKING:
    from lark import Lark

MAX_FORMULA = 500
MAX_VALUE = 10**15

_GRAMMAR = r"""
?start: either
?either: both | either "or" both -> either
?both: negation | both "and" negation -> both
?negation: test | "not" negation -> deny
?test: sum | sum COMPARE sum -> operate
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: factor | product TIMES factor -> operate
?factor: atom | "-" factor -> negate | "+" factor
?atom: NUMBER -> number | NAME -> name | NAME "(" either ("," either)* ")" -> call | "(" either ")"
COMPARE: /[=!<>]=|[<>]/
TIMES: /[*\/]/
NUMBER: /[0-9]+(?!\w)/
NAME: /[^\W\d]\w*(\.[^\W\d]\w*)?/
%ignore /\s+/
"""
_TYPESET_SIGNS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})


class Call(NamedTuple):
    """An operator or a function, and what it works on. A minus sign is the function `negate`."""

    name: str
    arguments: tuple[Formula, ...]


class Reading(NamedTuple):
    """One thing that is read from a group of dice: its total, highest, lowest or a count."""

    group: int
    kind: str = "total"
    sign: str = ""  # for a count, the comparison that each die must meet
    number: int = 0


Formula = int | str | Call | Reading  # text is a name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name as it is compared: case is ignored, and `_` stands for a space."""
    return " ".join(name.replace("_", " ").lower().split())


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Parse a formula. Raises a `RuleError` that says where it cannot be read."""
    if len(text) > MAX_FORMULA:
        raise RuleError(f"A formula holds at most {MAX_FORMULA} characters, not {len(text)}.")
    if re.fullmatch(r"-?[0-9]{1,9}", text):  # the commonest default needs no parser
        return int(text)
    from lark import UnexpectedInput

    plain = plain_signs(text).translate(_TYPESET_SIGNS).lower()
    try:
        return cast(Formula, _parser().parse(plain))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        raise RuleError(_describe_mistake(plain, None if ended else error.pos_in_stream)) from None


def parts_of(formula: Formula) -> Iterator[Formula]:
    """The formula and everything inside it."""
    waiting = [formula]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Call):
            waiting += part.arguments


def _describe_mistake(text: str, place: int | None) -> str:
    if place is None:
        return f"The formula `{text.strip()}` is unfinished."
    rest = text[place:].strip()
    if re.match(r"=(?!=)", rest):
        return "Write `==` to compare two things, not `=`."
    if re.match(r"\d+d\d", rest):
        return f"A formula cannot throw `{rest[:20]}`: give those dice a name under `dice`."
    return f"The formula cannot be read from `{rest[:20]}` on."


class _Builder:
    """Makes a formula's parts as the parser meets them. Each method is a rule of the grammar."""

    def number(self, found: list[Any]) -> Formula:
        if int(found[0]) > MAX_VALUE:
            raise RuleError(f"A number in a formula is at most {MAX_VALUE:,}.")
        return int(found[0])

    def name(self, found: list[Any]) -> Formula:
        return name_key(found[0])

    def call(self, found: list[Any]) -> Formula:
        return Call(str(found[0]), tuple(found[1:]))

    def operate(self, found: list[Any]) -> Formula:
        return Call(str(found[1]), (found[0], found[2]))

    def add(self, found: list[Any]) -> Formula:
        match found[0]:
            case Call("+", terms):  # one flat call, so that a long sum is not deep
                return Call("+", (*terms, found[1]))
        return Call("+", tuple(found))

    def subtract(self, found: list[Any]) -> Formula:
        return self.add([found[0], self.negate(found[1:])])

    def negate(self, found: list[Any]) -> Formula:
        return Call("negate", (found[0],))

    def deny(self, found: list[Any]) -> Formula:
        return Call("==", (found[0], 0))

    def both(self, found: list[Any]) -> Formula:
        return Call("if", (found[0], Call("!=", (found[1], 0)), 0))

    def either(self, found: list[Any]) -> Formula:
        return Call("if", (found[0], 1, Call("!=", (found[1], 0))))


@lru_cache(maxsize=1)
def _parser() -> Lark:
    from lark import Lark  # imported on first use, since it would add to every start-up

    builder: Any = _Builder()
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=builder)
