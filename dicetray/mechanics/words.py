"""Numbers and chances as the table says them, and numbers as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from dicetray.mechanics.errors import RuleError, require_range

_RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}
# Invisible marks that come along with pasted text, or that would undo `named`'s isolation.
# Joiners are not among them: emoji and some scripts need those.
_UNSEEN = "\u00ad\u200b\u2060\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def percent(chance: Fraction, places: int = 0) -> str:
    """Only the impossible reads 0%, and only the certain 100%.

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


def one_in(chance: Fraction) -> str:
    """How likely a rolled outcome was: a percentage when common, "1 in N" when rare."""
    if chance >= Fraction(1, 10) or not chance:
        return percent(chance)
    times = round(1 / chance)
    return f"1 in {times:,}" if times < 1_000_000 else "1 in 1,000,000+"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def handful(names: Iterable[str]) -> str:
    """Dice in notation: `2d20 + d6`."""
    return " + ".join(f"{n if n > 1 else ''}{name}" for name, n in Counter(names).items())


def named(name: str) -> str:
    """A name as part of a sentence: short, and unable to reorder the words around it."""
    short = name if len(name) <= 24 else name[:23] + "…"
    leftward = any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in short)
    return f"\u2068{short}\u2069" if leftward else short


def one_line(text: str) -> str:
    """Typed or pasted text with single spaces, in one Unicode form; empty if nothing shows."""
    kept = (
        char
        for char in text
        if char.isspace() or not (unicodedata.category(char) in ("Cc", "Cs") or char in _UNSEEN)
    )
    line = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    return line if plain_signs(line).strip() else ""


def plain_signs(text: str) -> str:
    """Fold wide characters, odd spaces and every dash into plain ones; drop invisible marks."""
    return "".join(
        "-" if unicodedata.category(char) == "Pd" or char in "−˗⁃➖" else char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char) != "Cf"
    )


def read_number(what: str, text: str, low: int, high: int) -> int:
    """A typed whole number within its range."""
    match = re.fullmatch(r"\s*([+-]?)\s*(\d{1,30}|\d{1,3}(?:,\d{3}){1,5})\s*", plain_signs(text))
    if not match:
        typed = text.strip()[:20]
        raise RuleError(f"{what} must be a whole number from {low} to {high}, not {typed!r}.")
    number = int(match[1] + match[2].replace(",", ""))
    require_range(what, number, low, high)
    return number
