"""The sorting of a text's lines among the characters that they describe.

A character is an entry on one line, such as `Elf: sword 7`, or a block: a name, and under it lines
of numbers and of words. Words on a line of their own are a name if the numbers after them cannot
be the last character's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from dicetray.campaign.character_text.lines import QUOTED_NAME, Line, is_prose
from dicetray.campaign.character_text.numbers import gather_numbers
from dicetray.campaign.character_text.parts import unquote
from dicetray.campaign.character_text.shapes import Entry, Shape, shapes_of, split_title
from dicetray.campaign.character_text.vocabulary import (
    CREATURE_KIND,
    GROUP,
    LIST_TITLE,
    NAME_HEADINGS,
    STATISTIC,
)
from dicetray.campaign.character_text.written import (
    MAX_CHARACTERS,
    Written,
    clip_left_out,
    in_quotes,
    name_and_count,
    on_line,
    read_count,
    read_name,
    without_count,
)
from dicetray.mechanics import RuleError

_NUMBERS_ON_A_WHOLE_SHEET = 5
_LOOK_AHEAD = 40  # lines, which is more than a block has without a heading


@dataclass
class _Person:
    """A character whose lines are still being collected."""

    line: Line  # that names them
    written: Written
    is_block: bool
    is_entry: bool = False  # they began as `Elf: sword 7`, so the next such line is another's
    lines: list[Line] = field(default_factory=list)
    numbers: set[str] = field(default_factory=set)

    def add(self, *shapes: Shape) -> None:
        for shape in shapes:
            self.lines.append(shape.line)
            self.numbers |= shape.numbers

    def leave_out(self, shapes: list[Shape]) -> None:
        left_out = self.written.left_out + tuple(clip_left_out(one.line.text) for one in shapes)
        self.written = replace(self.written, left_out=left_out)


def read_people(lines: list[Line]) -> Iterator[tuple[int, Written]]:
    """Each character, with the number of the line that names them."""
    if len(lines) == 1 and not re.search(r'[\d:="]', re.sub(r"[x×] ?\d+", "", lines[0].text)):
        names = [] if is_prose(lines[0].text) else re.split(" ?[,;|] ?", lines[0].text)
        lines = [replace(lines[0], text=name, bullet=True) for name in names if name]
        lines = lines[: MAX_CHARACTERS + 1]  # which is enough to be refused
    for person in _Sorter(shapes_of(lines)).sort():
        numbers, left_out = gather_numbers(person.lines, strict=not person.is_block)
        left_out = person.written.left_out + left_out
        yield person.line.number, replace(person.written, numbers=numbers, left_out=left_out)


class _Sorter:
    """Goes down the lines once, and gives each line to a person."""

    def __init__(self, shapes: list[Shape]) -> None:
        self._shapes = shapes
        self._people: list[_Person] = []
        self._waiting: list[Shape] = []  # lines of words, until numbers show whose they are

    def sort(self) -> list[_Person]:
        for place, shape in enumerate(self._shapes):
            with on_line(shape.line.number):
                self._place_line(shape, self._shapes[place + 1 : place + _LOOK_AHEAD])
        self._place_waiting_lines(are_names=True)
        if self._last:
            self._last.leave_out(self._waiting)
        return self._people

    @property
    def _last(self) -> _Person | None:
        return self._people[-1] if self._people else None

    def _place_line(self, shape: Shape, below: list[Shape]) -> None:
        line, entry = shape.line, shape.entry
        if shape.is_words:
            if LIST_TITLE.fullmatch(line.text) and self._people and not line.heading:
                raise RuleError(f"{in_quotes(line.text)} heads a second list: add one at a time.")
            self._waiting.append(shape)
        elif entry and (shape.opens_block or self._is_new_person(line, entry, below)):
            person = self._start_person(line, entry.label, is_block=shape.opens_block)
            person.is_entry = ":" in line.text and not shape.opens_block
            person.lines += [replace(line, text=entry.rest)] * bool(entry.rest)
            person.numbers |= entry.numbers
        else:
            self._add_to_block(shape, below)

    def _is_new_person(self, line: Line, entry: Entry, below: list[Shape]) -> bool:
        """Whether `Label: rest` is a character, and not some of a block's numbers."""
        last, has_name_above = self._last, any(one.could_be_name for one in self._waiting)
        if line.heading or QUOTED_NAME.match(line.text) or not (has_name_above or last):
            return True
        is_statistic = STATISTIC.fullmatch(entry.label)
        if GROUP.fullmatch(entry.label) or (is_statistic and entry.starts_with_value):
            return False
        if last and last.is_block and entry.rest and not entry.numbers:
            return False
        is_one_number = entry.starts_with_value and not entry.numbers
        if has_name_above:
            return not (is_one_number or _goes_on_as_block(below))
        if not (last and last.is_block):
            return True
        if is_statistic or not entry.numbers or is_prose(line.text):
            return False
        if not last.numbers.isdisjoint(entry.numbers):
            return True
        stands_apart = last.is_entry or (line.after_gap and not _goes_on_as_block(below))
        return stands_apart and not entry.starts_with_value

    def _add_to_block(self, shape: Shape, below: list[Shape]) -> None:
        last, name, text = self._last, _likeliest_name(self._waiting), shape.line.text
        if name and (
            not last or not last.is_block or _starts_another_person(last, name.line, shape, below)
        ):
            place = self._waiting.index(name)
            self._waiting, under = self._waiting[:place], self._waiting[place + 1 :]
            self._start_person(name.line, name.line.text, is_block=True).add(*under, shape)
        # Under an entry, any other line may be someone else's entry that lacks its colon.
        elif last and (
            last.is_block or shape.line.indented or STATISTIC.match(text) or GROUP.match(text)
        ):
            last.is_block = True
            last.add(*self._waiting, shape)
            self._waiting = []
        else:
            raise RuleError(
                f"Put a colon after the name in {in_quotes(text)}, as in “Elf: sword 7”."
            )

    def _start_person(self, line: Line, name: str, is_block: bool) -> _Person:
        self._place_waiting_lines(are_names=not is_block)
        person = _Person(line, _read_name_and_count(line, name), is_block)
        person.leave_out(self._waiting)
        self._people.append(person)
        self._waiting = []
        return person

    def _place_waiting_lines(self, are_names: bool) -> None:
        """Place the waiting lines of words, after which no numbers came.

        They join the last person's block if there is one. Otherwise, with `are_names`, each that
        could be a name becomes a person.
        """
        waiting, self._waiting = self._waiting, []
        if self._last and self._last.is_block:
            self._last.add(*waiting)
            return
        for shape in waiting:
            line = shape.line
            is_title = shape is self._shapes[0] and _is_title(line, self._shapes[1:])
            if are_names and shape.could_be_name and not (line.heading or is_title):
                with on_line(line.number):
                    self._people.append(
                        _Person(line, _read_name_and_count(line, line.text), is_block=False)
                    )
            else:
                self._waiting.append(shape)


def _read_name_and_count(line: Line, name: str) -> Written:
    """The name and the count of whoever starts on this line."""
    if quoted := QUOTED_NAME.fullmatch(line.text):
        count = read_count(quoted[2]) if quoted[2] else None
        return Written(read_name(unquote(quoted[1])), count, ())
    if name == line.text and (title := split_title(name)):
        return Written(read_name(title[0]), None, (), (clip_left_out(title[1]),))
    return Written(*name_and_count(name.removesuffix(":")), ())


def _likeliest_name(words: list[Shape]) -> Shape | None:
    """The line likeliest to be a name: the last heading, or else the last paragraph's opening."""
    names = [one for one in words if one.could_be_name and not _is_list_title(one.line.text)]
    names = [one for one in names if not CREATURE_KIND.match(one.line.text)] or names
    headings = [one for one in names if one.line.heading]
    openings = [one for one in names if one.line.after_gap]
    return next(reversed(headings or openings or names[:1]), None)


def _starts_another_person(last: _Person, name: Line, first: Shape, below: list[Shape]) -> bool:
    """Whether the `name` line starts a new person, and is not a heading in the last one's block."""
    if name.heading and last.line.heading:
        return name.heading <= last.line.heading
    under = (first, *takewhile(lambda one: not one.could_be_name, below))
    if any(one.numbers & last.numbers for one in under):
        return True
    # Two whole sheets of one game would share a number's name, but two short ones need not.
    stands_apart = name.after_gap or name.text[-1] == last.line.text[-1] == ":"
    return stands_apart and len(last.numbers) < _NUMBERS_ON_A_WHOLE_SHEET


def _goes_on_as_block(below: list[Shape]) -> bool:
    """Whether the rest of this paragraph has a line that only a block can have."""
    paragraph = takewhile(lambda one: not (one.line.after_gap or one.could_be_name), below)
    return any(one.is_only_for_a_block for one in paragraph)


def _is_list_title(text: str) -> bool:
    return bool(LIST_TITLE.fullmatch(text)) or text.casefold() in NAME_HEADINGS


def _is_title(first: Line, rest: list[Shape]) -> bool:
    """Whether the text's first line heads the list, and is not its first name."""
    if not rest or first.bullet or without_count(first.text) != first.text:
        return False
    if _is_list_title(first.text) or all(one.line.bullet for one in rest):
        return True
    # Above another name that stands alone, it is more likely the first of the list.
    has_numbers = any(one.entry and one.entry.numbers for one in rest)
    return has_numbers and bool(rest[0].entry) and not first.text.endswith(":")
