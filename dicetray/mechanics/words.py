"""Wording for numbers, chances and names, and the reading of what people type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from dicetray.mechanics.errors import RuleError, require_range

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

MAX_TEXT = 500
# Tidying shortens text, but even a letter and three loose accents only come to one character.
_MAX_UNTIDY = 4 * MAX_TEXT

_RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}
# Invisible marks that come along with pasted text, or that would undo `short_name`'s isolation.
# Joiners are not among them: emoji and some scripts need those.
_UNSEEN = "\u00ad\u200b\u2060\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance as a percentage. Only the impossible reads 0%, and only the certain 100%.

    >>> percent(Fraction(11, 36), 1), percent(Fraction(1, 400)), percent(Fraction(999, 1000))
    ('30.6%', '<1%', '>99%')
    """
    ways, total = chance.as_integer_ratio()  # whole numbers are many times quicker
    if ways in (0, total):
        return f"{100 * ways}%"
    unit = 10**places
    rounded = (200 * unit * ways + total) // (2 * total)
    shown = min(max(rounded, 1), 100 * unit - 1)
    sign = "<" if rounded < shown else ">" if rounded > shown else ""
    return f"{sign}{shown / unit:.{places}f}%"


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun, singular or plural: `1 die`, `3 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def with_sign(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def list_with_counts(names: Iterable[str]) -> str:
    """The names, with a count for any that is repeated: "Elf, Goblin ×3"."""
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def handful(names: Iterable[str]) -> str:
    """These dice written as notation, such as `2d20 + d6`."""
    return " + ".join(f"{n if n > 1 else ''}{name}" for name, n in Counter(names).items())


def clip(name: str, length: int = MAX_TEXT) -> str:
    """The text, cut to a length with an ellipsis. A stored or given name may be of any size."""
    return name if len(name) <= length else name[: length - 1] + "…"


def short_name(name: str) -> str:
    """A name made safe for a sentence: cut short, and unable to reorder the words around it."""
    short = clip(name, 24)
    leftward = any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in short)
    return f"\u2068{short}\u2069" if leftward else short


def tidy(text: str, what: str = "A name") -> str:
    """Typed text as one line. Raises `RuleError` if that is over `MAX_TEXT` characters."""
    line = text if len(text) > _MAX_UNTIDY else one_line(text)  # a huge paste is never read
    if len(line) > MAX_TEXT:
        raise RuleError(f"{what} holds at most {MAX_TEXT} characters, not {len(line)}.")
    return line


def one_line(text: str) -> str:
    """The text with single spaces, in one Unicode form; empty if none of it is visible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = (
        char
        for char in text
        if char.isspace() or not (unicodedata.category(char) in ("Cc", "Cs") or char in _UNSEEN)
    )
    line = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    return line if plain_signs(line).strip() else ""


def plain_signs(text: str) -> str:
    """Fold wide characters, odd spaces and every dash into plain ones; drop invisible marks."""
    if text.isascii():  # most text, which has nothing to fold
        return text
    return "".join(
        "-" if unicodedata.category(char) == "Pd" or char in "−˗⁃➖" else char
        for char in "".join(map(_plain_character, text))
        if unicodedata.category(char) != "Cf"
    )


def _plain_character(char: str) -> str:
    """A character's plain form, unless that makes digits of what is no digit: 1² is not 12."""
    plain = unicodedata.normalize("NFKC", char)
    return plain if char.isdecimal() or not any(map(str.isdecimal, plain)) else char


def read_number(what: str, text: str, low: int, high: int) -> int:
    """Read a typed whole number. Raises `RuleError` unless it is from `low` to `high`."""
    plain = plain_signs(text).strip() if len(text) <= MAX_TEXT else ""
    match = re.fullmatch(r"([+-]?)\s*(\d{1,30}|\d{1,3}(?:,\d{3}){1,5})", plain)
    if not match:
        typed = text[:MAX_TEXT].strip()[:20]
        raise RuleError(f"{what} must be a whole number from {low} to {high}, not {typed!r}.")
    number = int(match[1] + match[2].replace(",", ""))
    require_range(what, number, low, high)
    return number
