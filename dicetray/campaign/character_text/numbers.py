"""One character's numbers, gathered from all the lines that are theirs."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicetray.campaign.character_text.lines import Line, is_prose
from dicetray.campaign.character_text.parts import (
    Hyphen,
    ends_in_number_word,
    hyphen_meaning,
    read_part,
    split_parts,
)
from dicetray.campaign.character_text.patterns import DICE, VALUE_START
from dicetray.campaign.character_text.sums import drop_unworkable, split_sum
from dicetray.campaign.character_text.vocabulary import ABILITIES, DESCRIPTION, GROUP, STATISTIC
from dicetray.campaign.character_text.written import (
    MAX_NUMBERS,
    TOO_MANY_NUMBERS,
    LineError,
    Numbers,
    Value,
    clip_left_out,
    given_twice,
    in_quotes,
    on_line,
    read_name_and_value,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import plain_signs, tidy

_LABEL = lazy_pattern(
    rf"([^\d:=\"]+): ?(?!{VALUE_START}|[ −–])(?=.)"
    rf"|(skills|senses|saving throws|saves|sv) (?!vs|against|{VALUE_START})(?=[^\W\d])",
    re.I,
)
_THEN_WORDS = lazy_pattern(rf"({STATISTIC.pattern}:? (?:{DICE}|\d+)) (?:\+ )?([^\W\d][^\d]*)", re.I)
_SPACED_DASH = lazy_pattern(r"(?<=[^\W\d]) [-–—] (?=d?\d)")
_MORE_HIT_POINTS = lazy_pattern(r"(\bhp:? \d+)((?:, ?\d+(?=[,;.)]|$))+)", re.I)
_REMARK = lazy_pattern(r" (?:of|the|an?|per|for|if|when) ")
_NO_VALUE = lazy_pattern(rf"{STATISTIC.pattern}(?::? [a-z?])?", re.I)
_MAX_MISTYPED_WORDS = 4  # a longer part is a remark, not a mistyped number
_MAX_PARTS = 5 * MAX_NUMBERS


class _Part(NamedTuple):
    """A piece of a line that may hold a number, such as `saves: dex +2`."""

    line: int
    typed: str
    label: str  # of the group that it is in, such as `saves`
    text: str  # without that label
    hyphen: Hyphen


def gather_numbers(lines: Sequence[Line], strict: bool) -> tuple[Numbers, tuple[str, ...]]:
    """The numbers on these lines in their order, and the text that was left out.

    With `strict`, a part that looks like a mistyped number is refused rather than left out.
    """
    if not strict and sum(len(_SPACED_DASH.findall(line.text)) for line in lines) > 1:
        # One such dash may be a minus. Several are the sheet's way to set a value off.
        lines = [replace(line, text=_SPACED_DASH.sub(": ", line.text)) for line in lines]
    parts = [part for line in lines for part in _parts_of(line, strict)]
    known = {name for line in lines for name in number_names_in(line)}
    numbers: dict[str, Value] = {}
    left_out = []
    for part in parts:
        with on_line(part.line):
            found, rest = _numbers_and_rest(part, known, strict)
            for name, value in found:
                if re.search(r"sav|\bsv", part.label) and (
                    re.fullmatch(ABILITIES, name) or name in numbers
                ):
                    name = f"{name} save"
                known.add(name)
                if numbers.setdefault(name, value) != value:
                    if strict:
                        raise given_twice(name, numbers[name], value)
                    rest = part.typed
            if len(numbers) > MAX_NUMBERS:
                raise RuleError(TOO_MANY_NUMBERS)
        left_out += [clip_left_out(rest)] * bool(rest)
    if strict:  # a sum may use what is stored already, so whoever keeps it must check it
        return tuple(numbers.items()), tuple(left_out)
    workable, unworkable = drop_unworkable(tuple(numbers.items()))
    return workable, (*left_out, *unworkable)


def read_typed_number(name: str, text: str, known: Collection[str]) -> tuple[str, Value]:
    """Read a name and a value from separate fields. The value may be a sum of `known` names."""
    if not text.strip():
        raise RuleError(f"{in_quotes(name)} needs a value, such as 7 or d6+1.")
    total = split_sum(f"_ = {tidy(text, 'A number')}", known, trusting=False)
    return read_name_and_value(name, str(total[1]) if total else text)


@lru_cache(maxsize=2048)
def number_names_in(line: Line) -> frozenset[str]:
    """The names of the numbers that are plainly on a line."""
    names: list[str] = []
    for part in _parts_of(line, strict=False):
        if not re.search(r"[^\W\d](?: [-+] |\+)\d", part.text):  # which may be a sum
            with suppress(RuleError):
                names += [name for name, _ in read_part(part.text, part.hyphen)]
    return frozenset(names)


def _parts_of(line: Line, strict: bool) -> Iterator[_Part]:
    parts = split_parts(_MORE_HIT_POINTS.sub(r"\1", line.text))
    if len(parts) > _MAX_PARTS:
        raise LineError(line.number, TOO_MANY_NUMBERS)
    has_words_only = not re.search(r"[\d+@=]", line.text)
    if line.is_remark or (not strict and (has_words_only or is_prose(line.text))):
        yield _Part(line.number, line.text, "", "", None)
        return
    label, hyphen = "", hyphen_meaning(line.text)
    for typed in parts:
        text = typed
        if (found := _LABEL.match(typed)) and not typed.lower().startswith("save as"):
            label, text = (found[1] or found[2]).lower(), typed[found.end() :]
            if not (GROUP.match(label) or STATISTIC.match(label)) and re.search(r"\d", text):
                yield _Part(line.number, f"{found[1]}:", "", "", None)  # it may have been a name
        yield _Part(line.number, typed, label, text, hyphen)
    if more := _MORE_HIT_POINTS.search(line.text):  # a group's, of which the card holds the first
        yield _Part(line.number, f"hp {more[2].strip(', ')}", "", "", None)


def _numbers_and_rest(part: _Part, known: set[str], strict: bool) -> tuple[Numbers, str]:
    """The numbers in a part, and whatever text of it gave no number."""
    if not part.text:
        return (), part.typed
    try:
        for text in dict.fromkeys((part.text, part.typed)):
            if '"' not in text and (pair := split_sum(text, known, trusting=strict)):
                return (pair,), ""
        numbers = read_part(part.text, part.hyphen)
        # Notation takes any words for a label, even those of `50% of the time`.
        is_remark = any(_REMARK.search(str(value)) for _, value in numbers)
        return ((), part.typed) if is_remark and not strict else (numbers, "")
    except RuleError:
        if strict and _is_mistyped_number(part.typed, known):
            raise
    if started := _THEN_WORDS.fullmatch(plain_signs(part.text)):  # as in `Level 3 Fighter`
        with suppress(RuleError):
            return read_part(started[1]), started[2]
    return (), part.typed


def _is_mistyped_number(text: str, known: Collection[str]) -> bool:
    """Whether a part that cannot be read was meant as a number."""
    if DESCRIPTION.match(text) or re.match(r"\d+(?:st|nd|rd|th)\b", text):
        return False
    # A monster's line may list a bare weapon. Elsewhere, `dodge` has lost its value.
    if _NO_VALUE.fullmatch(text) and not {"ac", "hd"} & set(known):
        return True
    is_short = len(text.split()) <= _MAX_MISTYPED_WORDS or len(re.findall(r"\d+", text)) > 1
    return ends_in_number_word(text) or '= "' in text or (is_short and bool(re.search(r"\d", text)))
