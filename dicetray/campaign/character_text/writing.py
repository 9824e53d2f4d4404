"""A character written as a line that reads back the same."""

import re
from contextlib import suppress

from dicetray.campaign.character_text.parts import read_part, split_parts
from dicetray.campaign.character_text.vocabulary import GROUP, LIST_TITLE, NAME_HEADINGS
from dicetray.campaign.character_text.written import Value, Written, is_sum, without_count
from dicetray.mechanics import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern

_PLAIN_NAME = lazy_pattern(r"(?!(?:and|or|sv)\b)(?:[^\W\d_]|[ '’])+")


def as_line(written: Written) -> str:
    """The line that reads back as this character."""
    name = written.name
    is_label = name.lower() in NAME_HEADINGS or GROUP.fullmatch(name) or LIST_TITLE.fullmatch(name)
    if (
        is_label
        or without_count(name) != name
        or not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-])*(?: \d+)?", name)
    ):
        name = _quote(name)
    numbers = ", ".join(_as_pair(*number) for number in written.numbers)
    return f"{name}{f' x{written.count}' if written.count else ''}: {numbers}".rstrip()


def _as_pair(name: str, value: Value) -> str:
    """One number as `sword 7`, or quoted as `sword = "7"` if that would read back differently."""
    plain_name = _PLAIN_NAME.fullmatch(name) and not GROUP.match(name)
    pair = f"{name} {value}"
    if plain_name and not is_sum(str(value)) and re.fullmatch(r"[\w%!+/()@ -]+", str(value)):
        with suppress(RuleError):
            if split_parts(pair) == [pair] and read_part(pair) == ((name, value),):
                return pair
    return f"{name if plain_name else _quote(name)} = {_quote(str(value))}"


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
