"""Characters and their named numbers, read from lines or a spreadsheet and written as lines."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dicetray.mechanics import Dice, RuleError, Throw
from dicetray.mechanics.cells import SEPARATORS, Cells, bare, cells_of, lines_of
from dicetray.mechanics.words import clipped, plain_signs, read_number, tidy

MAX_CHARACTERS = 500
MAX_NUMBERS = 100
MAX_COUNT = 99
MAX_VALUE = 999
MAX_PASTE = 2_000_000  # characters

_QUOTED = r'"(?:[^"]|"")*+"'
_BULLET = re.compile(r"(?:[•◦▪‣·●○■\uf0a7\uf0b7] ?|[-–—*+>] |-(?=[^\W\d])|\d{1,3}[.)] )+")
_BOLD = re.compile(r'^([^"*]*|\* )\*\*([^*]+)\*\*')
_COUNT_AFTER = re.compile(r"(.+?)(?: \(?x| ?\(?×) ?(\d+)\)?", re.I)
_COUNT_BEFORE = re.compile(r"(\d+) ?(?:x |× ?)(.+)", re.I)
_QUOTED_HEAD = re.compile(rf"({_QUOTED})(?: x(\d+))?:(.*)")
_PART = re.compile(rf"(?:{_QUOTED}|[^,;|])+")
_NAMED = re.compile(rf"({_QUOTED}|[^:=]*[^:=<> ]) ?[:=] ?(.*)")
_VALUE = r"[-+−–(]* ?(?:\d|d(?:\d|%|f\b))"
_VALUE_START = re.compile(rf"(?:^| |(?<=[^\W\d])(?=[-+−]\d+$))(?={_VALUE})", re.I)
_NEXT_PAIR = re.compile(rf" (?!{_VALUE}|x\b|x\d)(?=[^\W\d_])", re.I)
_WHOLE = re.compile(r"([+-]? ?\d+)(?:[.,]00?)?")
_ONLY_VALUE = re.compile(r"[-+ ]*(?:\d+(?:[.,]\d+)?|\d*d[\d%f]\S*(?: ?[-+].*)?)", re.I)
_NAME_HEADINGS = {"name", "names", "character", "character name", "foe", "monster", "who"}
_COUNT_HEADINGS = {"count", "qty", "quantity"}

Value = int | str


@dataclass(frozen=True)
class Written:
    """A character as the text gave it. `count` is None when none was written."""

    name: str
    count: int | None
    numbers: tuple[tuple[str, Value], ...]


def read_characters(text: str) -> tuple[Written, ...]:
    """Everyone in the text, or a `RuleError` that names the line and the cause."""
    if len(text) > MAX_PASTE:
        raise RuleError(f"The text holds at most {MAX_PASTE:,} characters, not {len(text):,}.")
    lines = lines_of(text)
    found: dict[str, Written] = {}
    for line, one in _from_sheet(sheet) if (sheet := _sheet(lines)) else _from_lines(lines):
        with _on(line):
            key = one.name.casefold()
            found[key] = _merged(found.get(key) or Written(one.name, None, ()), one)
            if len(found) > MAX_CHARACTERS:
                raise RuleError(f"There is room for at most {MAX_CHARACTERS} characters.")
    return tuple(found.values())


def read_value(text: str) -> Value:
    """A whole number, or notation that has at least one die."""
    typed = tidy(text, "A number")
    plain = plain_signs(typed)
    if whole := _WHOLE.fullmatch(plain):
        return read_number("A number", whole[1], -MAX_VALUE, MAX_VALUE)
    if not re.search(r"d ?(?:[\d%]|f\b|f[^a-z])", plain, re.I):
        raise RuleError(f"{_said(typed)} is neither a whole number nor dice.")
    if not isinstance(Dice(typed).next_step(()), Throw):
        raise RuleError(f"{_said(typed)} has no die to throw.")
    return typed


def as_line(written: Written) -> str:
    """The line that reads back as this character."""
    name = written.name
    if not re.fullmatch(r"[^\W\d_][\w '’.-]*", name) or _COUNT_AFTER.fullmatch(name):
        name = _quote(name)
    numbers = ", ".join(_as_pair(*number) for number in written.numbers)
    return f"{name}{f' x{written.count}' if written.count else ''}: {numbers}".rstrip()


def _as_pair(name: str, value: Value) -> str:
    plain_name = re.fullmatch(r"(?:[^\W\d_]|[ '’])+", name) and not _VALUE_START.search(name)
    plain_value = re.fullmatch(rf"(?={_VALUE})[\w%!+*/()-]+(?: [-+] \w+)*", str(value), re.I)
    if plain_name and plain_value:
        return f"{name} {value}"
    return f"{name if plain_name else _quote(name)} = {_quote(str(value))}"


def _merged(old: Written, new: Written) -> Written:
    numbers = dict(old.numbers)
    for name, value in new.numbers:
        if numbers.setdefault(name, value) != value:
            raise RuleError(f"{_said(name)} is given twice, as {numbers[name]} and as {value}.")
    if len(numbers) > MAX_NUMBERS:
        raise RuleError(f"A character has at most {MAX_NUMBERS} numbers.")
    if old.count and new.count and old.count != new.count:
        raise RuleError(f"{_said(old.name)} has two counts, {old.count} and {new.count}.")
    return Written(old.name, old.count or new.count, tuple(numbers.items()))


def _sheet(lines: list[str]) -> list[Cells]:
    """The headings and the rows under them, if the text is a spreadsheet."""
    if any(_QUOTED_HEAD.match(line) or ' = "' in line for line in lines):  # as `as_line` quotes
        return []
    for separator in SEPARATORS:
        if not any(separator in line for line in lines):
            continue
        rows = cells_of(lines, separator)
        widest = 0
        for n, row in enumerate(rows):
            if len(row.cells) > 1 and _NAME_HEADINGS & {cell.casefold() for cell in row.cells}:
                return rows[n:]
            if any(_ONLY_VALUE.fullmatch(plain_signs(cell)) for cell in row.cells[1:]):
                if len(rows[widest].cells) > 1 and widest < n and ":" not in rows[widest].cells[0]:
                    return rows[widest:]
            elif len(row.cells) > len(rows[widest].cells):
                widest = n
    return []


def _from_sheet(rows: list[Cells]) -> Iterator[tuple[int, Written]]:
    headings = [cell.lower() for cell in rows[0].cells]
    leftmost = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
    names = next((n for n, cell in enumerate(headings) if cell in _NAME_HEADINGS), leftmost)
    for line, cells in rows[1:]:
        if cells == rows[0].cells:
            continue
        with _on(line):
            name, count = _counted(cells[names] if names < len(cells) else "")
            if _ONLY_VALUE.fullmatch(name):
                raise RuleError(f"{_said(name)} is no name: put the names in the first column.")
            if name.casefold() in ("total", "totals"):
                raise RuleError(f"{_said(name)} is no character: leave that row out.")
            numbers = []
            for column, cell in enumerate(cells):
                if column == names or plain_signs(cell) in ("", "-"):
                    continue
                if column >= len(headings) or not headings[column]:
                    raise RuleError(f"{_said(cell)} is in a column with no heading.")
                if headings[column] in _COUNT_HEADINGS:
                    count = _merged(Written(name, count, ()), Written(name, _count(cell), ())).count
                else:
                    numbers.append(_number(headings[column], cell))
        yield line, Written(name, count, tuple(numbers))


def _from_lines(lines: list[str]) -> Iterator[tuple[int, Written]]:
    tidied = (bare(_BOLD.sub(r"\1\2", line.strip().replace("\t", ";"))) for line in lines)
    kept = [(n, text) for n, line in enumerate(tidied, 1) if (text := line.strip(" ,;|"))]
    kept = [(n, text) for n, text in kept if not re.match(r"#+ |#[^:]*$", text)]
    if len(kept) > 1 and _is_title(kept[0][1], [text for _, text in kept[1:]]):
        del kept[0]
    stems = Counter(_unbulleted(text).rstrip("0123456789") for _, text in kept)
    for line, whole in kept:
        with _on(line):
            text = _unbulleted(whole)
            if re.fullmatch(rf"{_QUOTED}(?:[,;]{_QUOTED})*", text):  # saved by a spreadsheet
                text = ",".join(map(_unquote, re.findall(_QUOTED, text)))
            if len(kept) == 1 and not re.search(r'[\d:="]', re.sub(r"[x×] ?\d+", "", text)):
                people = [Written(*_counted(name), ()) for name in _PART.findall(text)]
            else:
                numbered = len(kept) == 1 or stems[text.rstrip("0123456789")] > 1
                people = [_character(text, numbered)]
        yield from ((line, one) for one in people)


def _is_title(first: str, rest: list[str]) -> bool:
    if first.casefold() in _NAME_HEADINGS:
        return True
    if _BULLET.match(first) or re.search(r"[:=,;|]|[x×] ?\d|\d ?[x×]|\w \w+ [-+]?d?\d", first):
        return False
    numbers = [bool(re.search(r"(?:[:,;|]| [–—-] ).*\d", text[:1000])) for text in rest]
    # Above another name that stands alone, it is more likely the first of the list.
    alone = not numbers[0] and ":" not in rest[0]
    return (any(numbers) and not alone) or all(map(_BULLET.match, rest))


def _character(text: str, numbered: bool) -> Written:
    """One line. `numbered` says that a name may end in a number, as Goblin 2 does."""
    if quoted := _QUOTED_HEAD.fullmatch(text):
        count = _count(quoted[2]) if quoted[2] else None
        return Written(_name(_unquote(quoted[1])), count, _numbers(quoted[3]))
    mark = re.search(":", text) or re.search(r"[,;|=]| [-–—] ", text)
    name, count = _counted(text[: mark.start()] if mark else text)
    unclear = _VALUE_START.search(name, 1) and not (numbered and re.fullmatch(r"\S+ \d+", name))
    if unclear and (not mark or mark[0] != ":" or re.search(r"\d[,;]", name)):
        raise RuleError(f"Put a colon after the name in {_said(text)}, as in “Elf: sword 7”.")
    return Written(name, count, _numbers(text[mark.end() :]) if mark else ())


def _numbers(text: str) -> tuple[tuple[str, Value], ...]:
    numbers = []
    for part in _PART.findall(text.removesuffix(".")):
        rest = tidy(part, "A number")
        while rest:
            if named := _NAMED.fullmatch(rest):
                name, value, rest = _unquote(named[1]), _unquote(named[2]), ""
                if name == named[1] and re.search(r"\d [^\W\d]", name):
                    raise RuleError(f"Put commas between the numbers in {_said(part.strip())}.")
            elif start := _VALUE_START.search(rest):
                name, (value, rest) = rest[: start.start()], _first_value(rest[start.end() :])
            else:
                raise RuleError(f"{_said(rest)} needs a whole number or dice, as in “sword 7”.")
            numbers.append(_number(name, value))
    return tuple(numbers)


def _first_value(text: str) -> tuple[str, str]:
    """The value, and any numbers that follow it with no comma. Other words are its label."""
    word = _NEXT_PAIR.search(text)
    value = _VALUE_START.search(text, word.end()) if word else None
    if word and value and text[value.end() :][:2] not in ("+ ", "- "):
        return text[: word.start()], text[word.end() :]
    return text, ""


def _number(name: str, text: str) -> tuple[str, Value]:
    if not (name := tidy(name.lower(), "A number's name")):
        raise RuleError(f"{_said(text)} needs a name before it, as in “sword 7”.")
    try:
        return name, read_value(text)
    except RuleError as error:
        raise RuleError(f"For {_said(name)}: {error}") from None


def _counted(text: str) -> tuple[str, int | None]:
    name = _name(text)
    if after := _COUNT_AFTER.fullmatch(name):
        return after[1].strip(), _count(after[2])
    if before := _COUNT_BEFORE.fullmatch(name):
        return before[2], _count(before[1])
    return name, None


def _count(text: str) -> int:
    return read_number("A count", re.sub(r"^[x×]|[.,]00?$", "", text), 1, MAX_COUNT)


def _name(text: str) -> str:
    if name := tidy(text):
        return name
    raise RuleError("The name is missing.")


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _said(text: str) -> str:
    return f"“{clipped(text, 40)}”"


@contextmanager
def _on(line: int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"Line {line}: {error}") from None
