"""One person's numbers as a game reads them: by any spelling, with defaults for what is lacking."""

import re
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.attempt import Person, Value
from dicetray.mechanics.games.evaluate import Simplifier
from dicetray.mechanics.games.formula import name_key, parse_formula
from dicetray.mechanics.words import short_name

# Neither weapons nor ratings, even in a game that does not list them.
_NEVER_PICKED = ("hd", "hit dice", "hp", "hit points", "ac", "armor class", "armour class")
_DICE = re.compile(r"[dw]\s*[\d%f]", re.IGNORECASE)


class GameNumber(NamedTuple):
    """A number that a game reads from people's sheets."""

    name: str
    also: tuple[str, ...] = ()  # other spellings
    default: str = ""  # a formula over the person's other numbers
    start: int | None = None  # where the screen's stepper starts, for someone who lacks it
    leading: bool = False  # whether text such as `4+1` counts as the number that it starts with
    needed_by: str = "anyone"  # or "foes", or "nobody"


class MissingNumber(RuleError):
    """The error for a number that a roll needs, and that nobody has given."""


@lru_cache(maxsize=16)
def _by_spelling(numbers: tuple[GameNumber, ...]) -> Mapping[str, GameNumber]:
    return {name: one for one in numbers for name in (*one.also, one.name)}


@lru_cache(maxsize=128)
def _by_name(person: Person) -> Mapping[str, int | str]:
    return {name_key(name): value for name, value in person.numbers}


class Sheet:
    """Looks up one person's numbers. `chosen` overrules their own.

    With `assume`, a number that they lack takes its starting value. `lacking` collects each
    number that was needed and is not their own, with the value that was used for it.
    """

    def __init__(
        self,
        numbers: tuple[GameNumber, ...],
        person: Person,
        chosen: Mapping[str, Value] | None = None,
        *,
        assume: bool = False,
        prefix: str = "",
    ) -> None:
        self.person, self.prefix = person, prefix
        self.lacking: dict[str, int] = {}
        self._chosen, self._assume = chosen or {}, assume
        self._declared, self._own = _by_spelling(numbers), _by_name(person)

    def spelling(self, name: str) -> str | None:
        """The spelling under which the person has this number, or None if they lack it."""
        spellings = self._spellings(name)
        return next(
            (one for each in (self._own, self._chosen) for one in spellings if one in each), None
        )

    def written_value(self, name: str) -> int | str | None:
        """The number or the dice that were chosen or are on the sheet. No default is used."""
        chosen = self._find(name, self._chosen)
        return self._find(name, self._own) if chosen is None else chosen

    def whole_number(self, name: str) -> int | None:
        """What is written for this name, if it is a whole number or a percentage."""
        return self._as_whole(name, self.written_value(name))

    def dice(self, name: str) -> str:
        """What is written for this name, if it is dice."""
        written = self.written_value(name)
        return written if isinstance(written, str) and _DICE.search(written) else ""

    def number(self, name: str) -> int:
        """The value of a name in a formula. Raises `MissingNumber` if it has none."""
        if name.startswith("has("):
            return int(self.whole_number(name[4:-1]) is not None)
        declared = self._declared.get(name) or GameNumber(name)
        value = self.whole_number(name)
        # The default is only for a number that is lacking, not for one that is written as dice.
        if declared.default and self.written_value(name) is None:
            value = self._default(declared)
        if value is None:
            if not self._assume:
                raise self.missing_error(name)
            value = declared.start or 0
        if self._must_be_asked(declared):
            self.lacking[declared.name] = value
        return value

    def number_or_none(self, name: str) -> int | None:
        """The number, if the person has it or its default can be worked out."""
        try:
            return self._without_assuming().number(name)
        except RuleError:
            return None

    def has_any_number(self) -> bool:
        """Whether any number that the game reads is on the sheet, or was chosen."""
        return any(name in self._declared for name in (*self._own, *self._chosen))

    def _without_assuming(self) -> "Sheet":
        strict = copy(self)
        strict._assume, strict.lacking = False, {}
        return strict

    def missing_error(self, name: str) -> MissingNumber:
        """The error for a number that the person lacks, or that is not a whole number."""
        written = self.written_value(name)
        lacks = "has none" if written is None else f"has {written}, which is not a whole number"
        who = short_name(self.person.name)
        return MissingNumber(f"This roll needs {self.prefix}{name}, and {who} {lacks}.")

    def weapons(self) -> dict[str, str]:
        """The person's numbers that are dice, apart from those that the game reads for itself."""
        return {
            name: value
            for name, value in self._own.items()
            if isinstance(value, str)
            and _DICE.search(value)
            and name not in self._declared
            and name not in _NEVER_PICKED
        }

    def ratings(self) -> dict[str, int]:
        """The person's whole numbers, apart from those that the game reads for itself."""
        return {
            name: value
            for name in self._own
            if name not in (*self._declared, *_NEVER_PICKED)
            and (value := self.whole_number(name)) is not None
        }

    def _must_be_asked(self, declared: GameNumber) -> bool:
        """Whether a number is neither on their sheet nor given by its default."""
        if (own := self._find(declared.name, self._own)) is not None:
            return self._as_whole(declared.name, own) is None
        if declared.default and declared.start is not None:
            return self._default(declared) is None
        return not declared.default

    def _default(self, declared: GameNumber) -> int | None:
        """The value of a number's default formula.

        If the number has a `start` and the formula needs one that is lacking, this is None, so that
        the screen asks for the number itself.
        """
        formula = parse_formula(declared.default)
        if declared.start is None:
            return Simplifier(self.number).number(formula)
        try:
            return Simplifier(self._without_assuming().number).number(formula)
        except MissingNumber:
            return None

    def _spellings(self, name: str) -> tuple[str, ...]:
        declared = self._declared.get(name)
        return (name, declared.name, *declared.also) if declared else (name,)

    def _find(self, name: str, among: Mapping[str, Value]) -> int | str | None:
        for spelling in self._spellings(name):
            if isinstance(value := among.get(spelling), (int, str)):
                return value
        return None

    def _as_whole(self, name: str, value: int | str | None) -> int | None:
        if not isinstance(value, str):
            return value
        leading = name in self._declared and self._declared[name].leading
        found = (re.match if leading else re.fullmatch)(r"([+-]?\d{1,9}) ?%?", value.strip())
        return int(found[1]) if found else None
