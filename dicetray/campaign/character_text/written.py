"""A character as it was written, and the reading of its name, count and numbers."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from dicetray.mechanics import Dice, RuleError, Throw
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import clip, plain_signs, read_number, tidy

MAX_CHARACTERS = 500
MAX_NUMBERS = 100
MAX_COUNT = 99
MAX_VALUE = 999
TOO_MANY_NUMBERS = f"A character has at most {MAX_NUMBERS} numbers."

_COUNT_AFTER = lazy_pattern(r"(.+?)(?: \(?x ?| ?\(?× ?| \((?=\d\d?\)))(\d+)\)?", re.I)
_COUNT_BEFORE = lazy_pattern(r"(\d+)(?: ?[xX] | ?× ?| (?=[A-Z]\D*s$))(.+)")
_WHOLE = lazy_pattern(r"([+-]? ?\d+)(?:[.,]00?)?")
_HAS_DICE = lazy_pattern(
    r"(?<![^\W\d])[dw] ?(?:[\d%]|f\b|f[^a-z])|\d(?: ?%|[- ]*in[- ]*\d)|^\d+-\d+$", re.I
)
_IN_SIX = lazy_pattern(r"[0-6] ?/ ?6")
_DICE_OR_DICE = lazy_pattern(r"d\d.*/ ?\d*d\d", re.I)
_NAME = r"[^\W\d](?:[\w'’]|[ -](?=[^\W\d])|\. (?=[^\W\d]))*+"
_TERM = rf"(?:\d{{1,3}}|@?{_NAME})"
_SUM = lazy_pattern(rf"@{_NAME}|(?=.*[^\W\d]){_TERM}(?:(?: ?\+ ?| - |-(?=[\d@])){_TERM})+")
REFERENCE = lazy_pattern(rf"(?<!\w)@({_NAME})")

Value = int | str
Numbers = tuple[tuple[str, Value], ...]


class LineError(RuleError):
    """A refusal that one line of the text caused. Lines are counted from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line = line


@dataclass(frozen=True)
class Written:
    """A character as the text gave it. `count` is None when none was written."""

    name: str
    count: int | None
    numbers: Numbers
    left_out: tuple[str, ...] = field(default=(), compare=False)  # text that gave no number

    @property
    def label(self) -> str:
        """The name with its count, if one was written: `Goblin ×4`."""
        return f"{self.name} ×{self.count}" if self.count else self.name


def given_twice(name: str, first: Value, second: Value) -> RuleError:
    """The error for a number that the text gives two different values."""
    return RuleError(f"{in_quotes(name)} is given twice, as {first} and as {second}.")


def merge(old: Written, new: Written) -> Written:
    """Make one character from two mentions of it, which must agree."""
    numbers = dict(old.numbers)
    for name, value in new.numbers:
        if numbers.setdefault(name, value) != value:
            raise given_twice(name, numbers[name], value)
    if len(numbers) > MAX_NUMBERS:
        raise RuleError(TOO_MANY_NUMBERS)
    if old.count and new.count and old.count != new.count:
        raise RuleError(f"{in_quotes(old.name)} has two counts, {old.count} and {new.count}.")
    count, left_out = old.count or new.count, old.left_out + new.left_out
    return Written(old.name, count, tuple(numbers.items()), left_out)


def read_name(text: str) -> str:
    if name := tidy(text):
        return name
    raise RuleError("The name is missing.")


def name_and_count(text: str) -> tuple[str, int | None]:
    """Split text such as `Goblin x4` or `4 Goblins` into the name and the count, if any."""
    name = read_name(text)
    if after := _COUNT_AFTER.fullmatch(name):
        return after[1].strip(), read_count(after[2])
    if before := _COUNT_BEFORE.fullmatch(name):
        return before[2], read_count(before[1])
    return name, None


def without_count(name: str) -> str:
    if after := _COUNT_AFTER.fullmatch(name):
        return after[1]
    return before[2] if (before := _COUNT_BEFORE.fullmatch(name)) else name


def read_count(text: str) -> int:
    return read_number("A count", re.sub(r"^[x×]|[.,]00?$", "", text), 1, MAX_COUNT)


def read_name_and_value(name: str, text: str) -> tuple[str, Value]:
    """Read one number, and return its name in lower case with its value."""
    if not (name := tidy(name.lower(), "A number's name")):
        raise RuleError(f"{in_quotes(text)} needs a name before it, as in “sword 7”.")
    try:
        return name, read_value(text)
    except RuleError as error:
        raise RuleError(f"For {in_quotes(name)}: {error}") from None


def read_value(text: str) -> Value:
    """Read a whole number, notation that has at least one die, or a sum of other numbers."""
    value, refusal = _value_or_refusal(text)
    if refusal:
        raise RuleError(refusal)
    return value


@lru_cache(maxsize=4096)  # each value is read several times, and bad dice are slow to refuse
def _value_or_refusal(text: str) -> tuple[Value, str]:
    try:
        return _parse_value(text), ""
    except RuleError as error:
        return 0, str(error)


def _parse_value(text: str) -> Value:
    typed = tidy(text, "A number")
    plain = plain_signs(typed)
    if whole := _WHOLE.fullmatch(plain):
        return read_number("A number", whole[1], -MAX_VALUE, MAX_VALUE)
    if _IN_SIX.fullmatch(plain):
        return plain.replace(" ", "")
    if is_sum(plain.lower()):
        return plain.lower()
    # Any value will do to try the notation around a name.
    notation = REFERENCE.sub("2", re.sub(rf"\({REFERENCE.pattern}\)", "2", plain))
    if not _HAS_DICE.search(notation):
        raise RuleError(f"{in_quotes(typed)} is neither a whole number nor dice.")
    if _DICE_OR_DICE.search(notation):
        raise RuleError(f"{in_quotes(typed)} may be several rolls: name each, as in “claw 1d6”.")
    if not isinstance(Dice(notation if "@" in plain else typed).next_step(()), Throw):
        raise RuleError(f"{in_quotes(typed)} has no die to throw.")
    return typed


def is_sum(text: str) -> bool:
    """Whether the text only adds and takes away names and whole numbers."""
    return bool(_SUM.fullmatch(text)) and not _HAS_DICE.search(text)


def clip_left_out(text: str) -> str:
    """The text, cut to the length that the list of what was left out allows."""
    return clip(text, 80)


def in_quotes(text: str) -> str:
    """The text, cut short and put in quotation marks for an error's message."""
    return f"“{clip(text, 40)}”"


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Turn any `RuleError` that the block raises into a `LineError` for this line."""
    try:
        yield
    except RuleError as error:
        raise LineError(line, str(error)) from None
