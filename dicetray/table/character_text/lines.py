"""Characters as lines, such as `Elf: sword 7, bow d6+1`."""

import re
from collections import Counter
from collections.abc import Iterator

from dicetray.mechanics import RuleError
from dicetray.mechanics.cells import bare
from dicetray.mechanics.words import tidy
from dicetray.table.character_text.written import (
    NAME_HEADINGS,
    Value,
    Written,
    cited,
    name_and_count,
    on_line,
    read_count,
    read_name,
    read_named,
)

_QUOTED = r'"(?:[^"]|"")*+"'
_BULLET = re.compile(r"(?:[•◦▪‣·●○■\uf0a7\uf0b7] ?|[-–—*+>] |-(?=[^\W\d])|\d{1,3}[.)] )+")
_BOLD = re.compile(r'^([^"*]*|\* )\*\*([^*]+)\*\*')
_QUOTED_HEAD = re.compile(rf"({_QUOTED})(?: x(\d+))?:(.*)")
_PART = re.compile(rf"(?:{_QUOTED}|[^,;|])+")
_NAMED = re.compile(rf"({_QUOTED}|[^:=]*[^:=<> ]) ?[:=] ?(.*)")
_VALUE = r"[-+−–(]* ?(?:\d|d(?:\d|%|f\b))"
_VALUE_START = re.compile(rf"(?:^| |(?<=[^\W\d])(?=[-+−]\d+$))(?={_VALUE})", re.I)
_NEXT_PAIR = re.compile(rf" (?!{_VALUE}|x\b|x\d)(?=[^\W\d_])", re.I)


def read_lines(lines: list[str]) -> Iterator[tuple[int, Written]]:
    """Each character, with the number of its line. A title and comments are passed over."""
    tidied = (bare(_BOLD.sub(r"\1\2", line.strip().replace("\t", ";"))) for line in lines)
    kept = [(n, text) for n, line in enumerate(tidied, 1) if (text := line.strip(" ,;|"))]
    kept = [(n, text) for n, text in kept if not re.match(r"#+ |#[^:]*$", text)]
    if len(kept) > 1 and _is_title(kept[0][1], [text for _, text in kept[1:]]):
        del kept[0]
    stems = Counter(_unbulleted(text).rstrip("0123456789") for _, text in kept)
    for line, whole in kept:
        with on_line(line):
            text = _unbulleted(whole)
            if re.fullmatch(rf"{_QUOTED}(?:[,;]{_QUOTED})*", text):  # saved by a spreadsheet
                text = ",".join(map(_unquote, re.findall(_QUOTED, text)))
            if len(kept) == 1 and not re.search(r'[\d:="]', re.sub(r"[x×] ?\d+", "", text)):
                people = [Written(*name_and_count(name), ()) for name in _PART.findall(text)]
            else:
                numbered = len(kept) == 1 or stems[text.rstrip("0123456789")] > 1
                people = [_character(text, numbered)]
        yield from ((line, one) for one in people)


def _is_title(first: str, rest: list[str]) -> bool:
    if first.casefold() in NAME_HEADINGS:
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
        count = read_count(quoted[2]) if quoted[2] else None
        return Written(read_name(_unquote(quoted[1])), count, _numbers(quoted[3]))
    mark = re.search(":", text) or re.search(r"[,;|=]| [-–—] ", text)
    name, count = name_and_count(text[: mark.start()] if mark else text)
    unclear = _VALUE_START.search(name, 1) and not (numbered and re.fullmatch(r"\S+ \d+", name))
    if unclear and (not mark or mark[0] != ":" or re.search(r"\d[,;]", name)):
        raise RuleError(f"Put a colon after the name in {cited(text)}, as in “Elf: sword 7”.")
    return Written(name, count, _numbers(text[mark.end() :]) if mark else ())


def _numbers(text: str) -> tuple[tuple[str, Value], ...]:
    numbers = []
    for part in _PART.findall(text.removesuffix(".")):
        rest = tidy(part, "A number")
        while rest:
            if named := _NAMED.fullmatch(rest):
                name, value, rest = _unquote(named[1]), _unquote(named[2]), ""
                if name == named[1] and re.search(r"\d [^\W\d]", name):
                    raise RuleError(f"Put commas between the numbers in {cited(part.strip())}.")
            elif start := _VALUE_START.search(rest):
                name, (value, rest) = rest[: start.start()], _first_value(rest[start.end() :])
            else:
                raise RuleError(f"{cited(rest)} needs a whole number or dice, as in “sword 7”.")
            numbers.append(read_named(name, value))
    return tuple(numbers)


def _first_value(text: str) -> tuple[str, str]:
    """The value, and any numbers that follow it with no comma. Other words are its label."""
    word = _NEXT_PAIR.search(text)
    value = _VALUE_START.search(text, word.end()) if word else None
    if word and value and text[value.end() :][:2] not in ("+ ", "- "):
        return text[: word.start()], text[word.end() :]
    return text, ""


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def as_line(written: Written) -> str:
    """The line that reads back as this character."""
    name = written.name
    if not re.fullmatch(r"[^\W\d_][\w '’.-]*", name) or name_and_count(name)[1]:
        name = _quote(name)
    numbers = ", ".join(_as_pair(*number) for number in written.numbers)
    return f"{name}{f' x{written.count}' if written.count else ''}: {numbers}".rstrip()


def has_quoting(line: str) -> bool:
    """Whether it quotes a name or a value as `as_line` does, which no spreadsheet would."""
    return bool(_QUOTED_HEAD.match(line)) or ' = "' in line


def _as_pair(name: str, value: Value) -> str:
    plain_name = re.fullmatch(r"(?:[^\W\d_]|[ '’])+", name) and not _VALUE_START.search(name)
    plain_value = re.fullmatch(rf"(?={_VALUE})[\w%!+*/()-]+(?: [-+] \w+)*", str(value), re.I)
    if plain_name and plain_value:
        return f"{name} {value}"
    return f"{name if plain_name else _quote(name)} = {_quote(str(value))}"


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text
