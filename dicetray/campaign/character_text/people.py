"""Which lines are whose.

A character is an entry on one line, such as `Elf: sword 7`, or a block: a name, and under it lines
of numbers and of words. Words on a line of their own are a name if the numbers after them cannot
be the last character's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from dicetray.campaign.character_text.lines import QUOTED_NAME, Line, is_prose
from dicetray.campaign.character_text.numbers import gather_numbers, names_in
from dicetray.campaign.character_text.parts import BRACKETS, VALUE_START, split_parts, unquote
from dicetray.campaign.character_text.vocabulary import (
    ARMOUR_CLASS,
    CREATURE_KIND,
    GROUP,
    HIT_DICE,
    LIST_TITLE,
    NAME_HEADINGS,
    STATISTIC,
)
from dicetray.campaign.character_text.written import (
    Written,
    cited,
    name_and_count,
    on_line,
    read_count,
    read_name,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import clipped, plain_signs

_NAME_FIELD = re.compile(
    r"(?i:(?:character )?name) ?[:=;] ?([^a-z\d].*?|\D+?)(?:[,;] ?([^,;]*[\d:].*))?"
)
_COUNT = re.compile(r"(?:(?: \(?x| ?\(?×) ?\d+\)?| \(\d\d?\))$|^\d+(?: ?[x×] ?| (?=[A-Z].*s$))")
_NUMBERED = re.compile(r"(\D+) #?\d+")
_WHOLE_SHEET = 5  # numbers
_LOOK_AHEAD = 40  # lines, which is more than a block has without a heading


@dataclass
class _Person:
    """A character whose lines are still being collected."""

    line: Line
    written: Written
    is_block: bool
    is_entry: bool = False  # they began as `Name: numbers`, so the next such line is another
    lines: list[Line] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def add(self, *lines: Line) -> None:
        self.lines += lines
        self.names.update(name for line in lines for name in names_in(line))


def read_people(lines: list[Line]) -> Iterator[tuple[int, Written]]:
    """Each character, with the number of the line that names them."""
    if len(lines) == 1 and not re.search(r'[\d:="]', re.sub(r"[x×] ?\d+", "", lines[0].text)):
        names = [] if is_prose(lines[0].text) else re.split(" ?[,;|] ?", lines[0].text)
        lines = [replace(lines[0], text=name, bullet=True) for name in names if name]
    for person in _Sorter(lines).sort():
        numbers, left_out = gather_numbers(person.lines, strict=not person.is_block)
        left_out = person.written.left_out + left_out
        yield person.line.number, replace(person.written, numbers=numbers, left_out=left_out)


class _Sorter:
    """Goes down the lines, and gives each to a person."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._people: list[_Person] = []
        self._waiting: list[Line] = []  # lines of words, whose part the next numbers will show
        self._stems = _stems_of_numbered_names(lines)

    def sort(self) -> list[_Person]:
        for place, line in enumerate(self._lines):
            with on_line(line.number):
                self._take(line, self._lines[place : place + _LOOK_AHEAD])
        self._settle_waiting()
        if self._people:
            self._leave_out(self._people[-1], self._waiting)
        return self._people

    def _take(self, line: Line, ahead: list[Line]) -> None:
        named = _NAME_FIELD.fullmatch(line.text)
        entry = _split_entry(line.text)
        if named:
            self._start(line, named[1], named[2] or "", is_block=True)
        elif self._is_words(line):
            if LIST_TITLE.fullmatch(line.text) and self._people and not line.heading:
                raise RuleError(f"{cited(line.text)} heads a second list: add one at a time.")
            self._waiting.append(line)
        elif entry and self._is_new_entry(line, entry, ahead):
            self._start(line, *entry, is_block=False)
        else:
            self._add_to_block(line, ahead)

    def _is_words(self, line: Line) -> bool:
        """Whether the line gives no numbers, and is no entry."""
        if self._could_be_name(line) or (
            line.heading and not names_in(line) and ":" not in line.text
        ):
            return True
        if entry := _split_entry(line.text):
            is_label = STATISTIC.fullmatch(entry[0]) or GROUP.fullmatch(entry[0]) or line.heading
            has_numbers = names_in(replace(line, text=entry[1])) or names_in(line)
            if re.match(r"CR \d", entry[1]):
                return False
            return bool(is_label or ":" not in line.text) and not has_numbers
        if not self._people and not self._waiting and re.search(r"\d{4}", line.text):
            return not names_in(line)  # a title with a date
        return is_prose(line.text) or not re.search(r"[\d+@=]", line.text)

    def _could_be_name(self, line: Line) -> bool:
        text = line.text.removesuffix(":")
        if GROUP.fullmatch(text) or re.search("[:;=]", text) or is_prose(text) or text[:1] == '"':
            return False
        numbered = _NUMBERED.fullmatch(text)
        if numbered and (line.heading or line.text != text or numbered[1] in self._stems):
            return not STATISTIC.fullmatch(numbered[1])
        return not _has_value(text) and not re.search(r"\w ?\+ ?\w", text)

    def _is_new_entry(self, line: Line, entry: tuple[str, str], ahead: list[Line]) -> bool:
        """Whether `Label: numbers` is a character, and not a group of the last one's numbers."""
        label, rest = entry
        named = [one for one in self._waiting if self._could_be_name(one)]
        last = self._people[-1] if self._people else None
        if line.heading or QUOTED_NAME.match(line.text) or not (named or last):
            return True
        if GROUP.fullmatch(label):
            return False
        names = names_in(replace(line, text=rest))
        in_block = last is not None and last.is_block
        if _starts_with_value(rest) and (not names or STATISTIC.fullmatch(label)):
            return not (named or in_block or STATISTIC.fullmatch(label))
        if last and in_block and not named:
            if STATISTIC.fullmatch(label) or not names or is_prose(line.text):
                return False
            stands_apart = (line.after_gap or last.is_entry) and not _starts_with_value(rest)
            return not last.names.isdisjoint(names) or (
                stands_apart and (last.is_entry or not self._has_block(ahead))
            )
        return not (named and self._has_block(ahead))

    def _has_block(self, ahead: list[Line]) -> bool:
        """Whether this paragraph goes on with a line that can only be part of a block."""
        for line in takewhile(
            lambda one: not (one.after_gap or self._could_be_name(one)), ahead[1:]
        ):
            entry = _split_entry(line.text)
            if names_in(line) and (not entry or GROUP.fullmatch(entry[0]) or _is_value(entry[1])):
                return True
        return False

    def _add_to_block(self, line: Line, ahead: list[Line]) -> None:
        last = self._people[-1] if self._people else None
        name = self._waiting_name()
        if name and (not last or not last.is_block or self._is_another(last, name, ahead)):
            place = self._waiting.index(name)
            self._waiting, under = self._waiting[:place], self._waiting[place + 1 :]
            self._start(name, name.text.removesuffix(":"), "", is_block=True)
            self._people[-1].add(*under, line)
        elif last and (last.is_block or _carries_on(line)):
            last.is_block = True
            last.add(*self._waiting, line)
            self._waiting = []
        else:
            raise RuleError(
                f"Put a colon after the name in {cited(line.text)}, as in “Elf: sword 7”."
            )

    def _waiting_name(self) -> Line | None:
        """Of the lines of words, the last heading, or else the first of the last paragraph."""
        names = [
            one for one in self._waiting if self._could_be_name(one) and not _is_label(one.text)
        ]
        names = [one for one in names if not CREATURE_KIND.match(one.text)] or names[:1] * (
            not self._people
        )
        best = [one for one in names if one.heading] or [one for one in names if one.after_gap]
        return best[-1] if best else names[0] if names else None

    def _is_another(self, last: _Person, name: Line, ahead: list[Line]) -> bool:
        """Whether these words name someone new, and are not a heading within the last block."""
        if name.heading and last.line.heading and name.heading != last.line.heading:
            return name.heading < last.line.heading
        under = takewhile(lambda one: not self._could_be_name(one), ahead)
        names = {number for line in under for number in names_in(line)}
        if not last.names.isdisjoint(names) or (name.heading and last.line.heading):
            return True
        # Two whole sheets of one game would share a name, but two short ones need not.
        stands_apart = name.after_gap or (name.text[-1] == last.line.text[-1] == ":")
        return stands_apart and len(last.names) < _WHOLE_SHEET

    def _start(self, line: Line, name: str, rest: str, is_block: bool) -> None:
        self._settle_waiting(are_names=not is_block)
        if quoted := QUOTED_NAME.fullmatch(line.text):
            count = read_count(quoted[2]) if quoted[2] else None
            written = Written(read_name(unquote(quoted[1])), count, ())
        else:
            written = Written(*name_and_count(name), ())
        person = _Person(line, written, is_block, is_entry=not is_block and ":" in line.text)
        person.add(*[replace(line, text=rest)] * bool(rest))
        self._leave_out(person, self._waiting)
        self._people.append(person)
        self._waiting = []

    def _settle_waiting(self, are_names: bool = True) -> None:
        """No numbers came for the lines of words. They end a block, or are names in a list."""
        if self._people and self._people[-1].is_block:
            self._people[-1].add(*self._waiting)
            self._waiting = []
        waiting, self._waiting = self._waiting, []
        for line in waiting:
            is_title = line is self._lines[0] and _is_title(line, self._lines[1:_LOOK_AHEAD])
            if are_names and self._could_be_name(line) and not (line.heading or is_title):
                with on_line(line.number):
                    written = Written(*name_and_count(line.text.removesuffix(":")), ())
                self._people.append(_Person(line, written, is_block=False))
            else:
                self._waiting.append(line)

    @staticmethod
    def _leave_out(person: _Person, lines: list[Line]) -> None:
        left_out = person.written.left_out + tuple(clipped(line.text, 80) for line in lines)
        person.written = replace(person.written, left_out=left_out)


def _split_entry(text: str) -> tuple[str, str] | None:
    """The name and the rest of a line that has the shape of `Elf: sword 7`."""
    if quoted := QUOTED_NAME.fullmatch(text):
        return quoted[1], quoted[3].strip()
    if (inside := re.fullmatch(r"([^:(]+?(?: \(\d+\))?) \((.*\d.*)\)\.?", text)) and (
        STATISTIC.match(inside[2]) and not _has_value(inside[1])
    ):
        return inside[1], inside[2]
    unbracketed = re.sub(BRACKETS, lambda found: "_" * len(found[0]), text)
    if colon := re.search(":", unbracketed):
        name = text[: colon.start()].strip()
        if not re.search(r"\d[,;]", name):
            return name, text[colon.end() :].strip()
    marks = rf"[,;|=]| [-–—] |\.? (?=(?i:{ARMOUR_CLASS}|{HIT_DICE}) \d.*\d)| (?=CR \d)"
    mark = re.search(marks, unbracketed)
    if mark and not _has_value(name := text[: mark.start()].strip()):
        is_number = STATISTIC.match(name) or (
            _starts_with_value(text[mark.end() :].strip()) and mark[0] == "="
        )
        return None if is_number else (name, text[mark.end() :].strip())
    return None


def _has_value(name: str) -> bool:
    """Whether there is a number or dice in it, other than a count."""
    text = _COUNT.sub("", plain_signs(name))
    return bool(re.search(rf"(?:^| |\.\.|(?<=[^\W\d]{{2}})(?=[-+])){VALUE_START}", text, re.I))


def _starts_with_value(text: str) -> bool:
    return bool(re.match(VALUE_START, plain_signs(text[:20]), re.I))


def _is_value(text: str) -> bool:
    """Whether the text's first part is a value with no name."""
    return _starts_with_value(text) and not names_in(Line(0, split_parts(text)[0]))


def _carries_on(line: Line) -> bool:
    """Whether a line under an entry is more of it, and not another that lacks its colon."""
    return bool(line.indented or STATISTIC.match(line.text) or GROUP.match(line.text))


def _is_label(text: str) -> bool:
    return bool(LIST_TITLE.fullmatch(text)) or text.casefold() in NAME_HEADINGS


def _stems_of_numbered_names(lines: list[Line]) -> set[str]:
    """`Goblin 2` is a name if it opens the text, or if `Goblin 1` is next to it."""
    stems = [found and found[1] for found in (_NUMBERED.fullmatch(line.text) for line in lines)]
    names = {one for one, other in pairwise(stems) if one and one == other}
    first = stems[0] if stems else None
    if first and " " not in first and (first[0].isupper() or len(lines) == 1):
        names.add(first)
    return names


def _is_title(first: Line, rest: list[Line]) -> bool:
    """Whether the text's first line heads the list, and is not its first name."""
    if not rest or first.bullet or _COUNT.search(first.text):
        return False
    if _is_label(first.text) or all(line.bullet for line in rest):
        return True
    # Above another name that stands alone, it is more likely the first of the list.
    has_numbers = any(re.search(r"\d", line.text) for line in rest)
    return not first.text.endswith(":") and bool(_split_entry(rest[0].text)) and has_numbers
