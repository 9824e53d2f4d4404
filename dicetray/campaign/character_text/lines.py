"""Characters as lines, such as `Elf: sword 7, bow d6+1`."""

import re
from collections import Counter
from collections.abc import Iterator

from dicetray.campaign.character_text.written import (
    NAME_HEADINGS,
    Value,
    Written,
    cited,
    ends_in_count,
    name_and_count,
    on_line,
    read_count,
    read_name,
    read_named,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.cells import BULLETS, bare
from dicetray.mechanics.words import tidy

_QUOTED = r'"(?:[^"]|"")*+"'
_BULLET = re.compile(rf"(?:[{BULLETS}] ?|[-–—*+>] |-(?=[^\W\d])|\d{{1,3}}[.)] )+")
_BOLD = re.compile(r'^([^"*]*|\* )\*\*([^*]+)\*\*')
_QUOTED_HEAD = re.compile(rf"({_QUOTED})(?: x(\d+))?:(.*)")
_BRACKETED = r"\((?:[^()]|\([^()]*\))*+\)"
# The commas of `max(d8, d6)` and `1,000` part nothing.
_PART = re.compile(rf"(?:{_QUOTED}|(?<=m..){_BRACKETED}|(?<=\d),(?=\d{{3}}\b)|[^,;|])+", re.I)
_NAMED = re.compile(rf"({_QUOTED}|[^:=]*[^:=<> ]) ?[:=] ?(.*)")
_VALUE = r"[-+−–(]* ?(?:\d|[dw](?:\d|%)|df\b|(?:ceil|floor|round|abs|min|max)\()"
_VALUE_START = re.compile(rf"(?:^| |(?<=[^\W\d])(?=[-+−]\d+$))(?={_VALUE})", re.I)
_NEXT_PAIR = re.compile(rf" (?!{_VALUE}|x\b|x\d|in \d)(?=[^\W\d_])", re.I)
_NEXT_NAMED = re.compile(r"(?<=[\d%!)]) (?=[^\W\d][^\d:=<>]*[:=])")
_GROUP = re.compile(
    r"(?:the |my |our )?(?:party|players|characters|pcs|heroes|npcs|foes|enemies|monsters):?", re.I
)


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
            if len(kept) > 1 and _GROUP.fullmatch(whole):
                raise RuleError(f"{cited(whole)} heads a second list: add one at a time.")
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
    if first.casefold() in NAME_HEADINGS or _GROUP.fullmatch(first):
        return True
    if first.endswith(":") and not _BULLET.match(first):
        return all(map(_BULLET.match, rest))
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
    numbers: list[tuple[str, Value]] = []
    for part in _PART.findall(text.removesuffix(".")):
        rest = tidy(part, "A number")
        while rest:
            name, value, rest = _first_number(rest.removeprefix("and ") if numbers else rest)
            numbers.append(read_named(name, value))
    return tuple(numbers)


def _first_number(text: str) -> tuple[str, str, str]:
    """A number's name and its value, and any numbers that follow with no comma."""
    if named := _NAMED.fullmatch(text):
        name, value = named.groups()
        if name == _unquote(name) and re.search(r"\d [^\W\d]", name):
            raise RuleError(f"Put commas between the numbers in {cited(text)}.")
        if value == _unquote(value) and (gap := _NEXT_NAMED.search(value)):
            return _unquote(name), value[: gap.start()], value[gap.end() :]
        return _unquote(name), _unquote(value), ""
    if not (start := _VALUE_START.search(text)):
        raise RuleError(f"{cited(text)} needs a whole number or dice, as in “sword 7”.")
    name, values = text[: start.start()], text[start.end() :]
    if values[:2] in ("- ", "– "):
        raise RuleError(f"The dash in {cited(text)} may be a minus: write “sword 7” or “sword -7”.")
    word = _NEXT_PAIR.search(values)
    following = _VALUE_START.search(values, word.end()) if word else None
    if word and following and values[following.end() :][:2] not in ("+ ", "- "):
        return name, values[: word.start()], values[word.end() :]
    return name, values, ""  # any words are the value's label


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def as_line(written: Written) -> str:
    """The line that reads back as this character."""
    name = written.name
    if not re.fullmatch(r"[^\W\d_][\w '’.-]*", name) or ends_in_count(name):
        name = _quote(name)
    numbers = ", ".join(_as_pair(*number) for number in written.numbers)
    return f"{name}{f' x{written.count}' if written.count else ''}: {numbers}".rstrip()


def has_quoting(line: str) -> bool:
    """Whether it quotes a name or a value as `as_line` does, which no spreadsheet would."""
    return bool(_QUOTED_HEAD.match(line)) or ' = "' in line


def _as_pair(name: str, value: Value) -> str:
    plain_name = re.fullmatch(r"(?!and )(?:[^\W\d_]|[ '’])+", name) and not _VALUE_START.search(
        name
    )
    plain_value = re.fullmatch(rf"(?={_VALUE})[\w%!+*/()-]+(?: [-+] \w+)*", str(value), re.I)
    if plain_name and plain_value:
        return f"{name} {value}"
    return f"{name if plain_name else _quote(name)} = {_quote(str(value))}"


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text
