"""What a line looks like on its own: a name, an entry such as `Elf: sword 7`, or numbers."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from dicetray.campaign.character_text.lines import QUOTED_NAME, Line, is_prose
from dicetray.campaign.character_text.numbers import number_names_in
from dicetray.campaign.character_text.patterns import BRACKETS, VALUE_START
from dicetray.campaign.character_text.vocabulary import ARMOUR_CLASS, GROUP, HIT_DICE, STATISTIC
from dicetray.campaign.character_text.written import without_count
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import plain_signs

_RATING = r"(?:CR|Creature|CREATURE) [-–−]?\d"  # which some books print beside the name
_NAME_FIELD = lazy_pattern(r"(?i:(?:character )?name) ?[:=;] ?([^,;]+)(?:[,;] ?(.*))?")
_NUMBERED = lazy_pattern(r"(\D+) #?\d+")  # Goblin 2
_IN_BRACKETS = lazy_pattern(r"([^:(]+(?:\(\d+\) )?)\((.*)\)\.?")  # Orc (AC 6, HD 1)
_OTHER_MARK = lazy_pattern(  # where a name ends, if it has no colon
    rf"[,;|=]| [-–—] |\.? (?=(?i:{ARMOUR_CLASS}|{HIT_DICE}) \d+\D+\d)| (?={_RATING})"
)
# A name, and then a class with its level.
_TITLE = lazy_pattern(
    r"([A-Z][^\d,:;(=]*?)(?:, | [-–—] | \()([^\d:;=]*\b\d\d?(?:st|nd|rd|th)?\b[^\d:;=]*)"
)
_VALUE_WITHIN = lazy_pattern(rf"(?:^| |\.\.|(?<=[^\W\d]{{2}})(?=[-+])){VALUE_START}", re.I)


class Entry(NamedTuple):
    """The halves of `Label: rest`. The label may be a person's name, a group's or a number's."""

    label: str
    rest: str
    numbers: frozenset[str]  # the names of those in `rest`

    @property
    def starts_with_value(self) -> bool:
        return bool(re.match(VALUE_START, plain_signs(self.rest[:20]), re.I))


class Shape(Struct, frozen=True):
    """A line, and the ways in which it could be read."""

    line: Line
    numbers: frozenset[str]  # the names of those on the whole line
    could_be_name: bool
    entry: Entry | None
    opens_block: bool = False  # as `Name: Elf` and `Orc CR 1` do. The entry's label is the name

    @property
    def is_words(self) -> bool:
        """Whether the line is only words: it neither gives numbers nor opens an entry."""
        text, entry = self.line.text, self.entry
        if self.could_be_name or self.line.is_remark:
            return True
        if self.numbers or self.opens_block:
            return is_prose(text) and not entry
        if entry:
            is_label = STATISTIC.fullmatch(entry.label) or GROUP.fullmatch(entry.label)
            has_numbers = entry.numbers or re.match(r"CR \d", entry.rest)
            return not has_numbers and bool(is_label or self.line.heading or ":" not in text)
        has_date = re.search(r"\d{4}", text)
        return bool(
            self.line.heading or has_date or is_prose(text) or not re.search(r"[\d+@=]", text)
        )

    @property
    def is_only_for_a_block(self) -> bool:
        """Whether the line has numbers, and cannot be an entry such as `Elf: sword 7`."""
        entry = self.entry
        if not entry or GROUP.fullmatch(entry.label):
            return bool(self.numbers)
        return (
            bool(self.numbers) and entry.starts_with_value and entry.label.lower() in self.numbers
        )


def shapes_of(lines: list[Line]) -> list[Shape]:
    stems = _stems_of_numbered_names(lines)
    return [_shape_of(line, stems) for line in lines]


def _shape_of(line: Line, stems: set[str]) -> Shape:
    if line.is_remark:
        return Shape(line, frozenset(), False, None)
    field = _NAME_FIELD.fullmatch(line.text)
    if field and field[1][0].islower() and _has_value(field[1]):
        field = None  # `Name: sword 7` is an entry
    if field and not re.search(r"[\d:]", field[2] or ":"):
        halves: tuple[str, str] | None = line.text[field.start(1) :], ""  # Elf, the Quiet
    else:
        halves = (field[1], field[2] or "") if field else _split_entry(line.text)
    entry = halves and Entry(*halves, number_names_in(replace(line, text=halves[1])))
    numbers = number_names_in(line)
    could_be_name = _could_be_name(line, stems) or (not numbers and bool(split_title(line.text)))
    is_rated = entry and re.fullmatch(rf"[^,:;]+ {_RATING}\S*", line.text)
    return Shape(line, numbers, could_be_name, entry, bool(field or is_rated))


def split_title(text: str) -> tuple[str, str] | None:
    """The name and the rest of a sheet's title, as in `Ilsa - Level 3 Wizard`."""
    title = _TITLE.fullmatch(text)
    if not title or without_count(text) != text or is_prose(text):
        return None
    is_label = STATISTIC.match(title[1]) or GROUP.match(title[1])
    return None if is_label else (title[1], title[2].removesuffix(")"))


def _could_be_name(line: Line, stems: set[str]) -> bool:
    text = line.text.removesuffix(":")
    if GROUP.fullmatch(text) or re.search('[:;=]|^"', text) or is_prose(text):
        return False
    numbered = _NUMBERED.fullmatch(text)
    if numbered and (line.heading or line.text != text or numbered[1] in stems):
        return not STATISTIC.fullmatch(numbered[1])
    return not _has_value(text) and not re.search(r"\w ?\+ ?\w", text)


def _split_entry(text: str) -> tuple[str, str] | None:
    """The label and the rest of a line such as `Elf: sword 7` or `Orc (AC 6)`, or else None."""
    if quoted := QUOTED_NAME.fullmatch(text):
        return quoted[1], quoted[3].strip()
    inside = _IN_BRACKETS.fullmatch(text)
    if (
        inside
        and STATISTIC.match(inside[2])
        and _has_value(inside[2])
        and not _has_value(inside[1])
    ):
        return inside[1].strip(), inside[2]
    outside_brackets = re.sub(BRACKETS, lambda found: "_" * len(found[0]), text)
    colon = outside_brackets.find(":")
    if colon >= 0 and not re.search(r"\d[,;]", text[:colon]):
        return text[:colon].strip(), text[colon + 1 :].strip()
    if not (mark := _OTHER_MARK.search(outside_brackets)):
        return None
    name, rest = text[: mark.start()].strip(), text[mark.end() :].strip()
    is_number = (mark[0] == "=" or STATISTIC.fullmatch(name)) and _VALUE_WITHIN.match(rest)
    return None if is_number or _has_value(name) else (name, rest)


def _has_value(name: str) -> bool:
    """Whether a would-be name holds a number or dice, other than a count."""
    return bool(_VALUE_WITHIN.search(plain_signs(without_count(name.strip()))))


def _stems_of_numbered_names(lines: list[Line]) -> set[str]:
    """The words, such as `Goblin`, that make a name when a number follows them.

    `Goblin 2` is a name if `Goblin 1` opens the text, or is on the line above or below it.
    """
    stems = [found and found[1] for found in (_NUMBERED.fullmatch(line.text) for line in lines)]
    names = {one for one, other in pairwise(stems) if one and one == other}
    first = stems[0] if stems else None
    if first and " " not in first and (first[0].isupper() or len(lines) == 1):
        names.add(first)
    return names
