"""Characters and their numbers, read from lines, stat blocks or a spreadsheet.

A `spreadsheet` is read by its headings. Any other text goes through four steps: `lines` undoes the
page's layout, `shapes` says what each line could be, `people` gives each line to someone, and
`numbers` gathers theirs from the line's `parts`. `writing` turns a character back into a line.
"""

import re

from dicetray.campaign.character_text.lines import plain_lines
from dicetray.campaign.character_text.numbers import read_typed_number
from dicetray.campaign.character_text.people import read_people
from dicetray.campaign.character_text.spreadsheet import read_spreadsheet, spreadsheet_rows
from dicetray.campaign.character_text.sums import require_workable, work_out
from dicetray.campaign.character_text.writing import as_line
from dicetray.campaign.character_text.written import (
    MAX_CHARACTERS,
    MAX_COUNT,
    MAX_NUMBERS,
    MAX_VALUE,
    LineError,
    Numbers,
    Written,
    merge,
    on_line,
    read_value,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.cells import lines_of
from dicetray.mechanics.lazy_pattern import lazy_pattern

__all__ = [
    "MAX_CHARACTERS",
    "MAX_COUNT",
    "MAX_NUMBERS",
    "MAX_PASTE",
    "MAX_VALUE",
    "LineError",
    "Numbers",
    "Written",
    "as_line",
    "read_characters",
    "read_typed_number",
    "read_value",
    "require_workable",
    "work_out",
]

MAX_PASTE = 2_000_000  # characters
_MAX_LINES = 10_000
_MAX_LINE = 20_000  # characters
_QUOTE_MARKS = lazy_pattern(r"^(?:> ?)+", re.MULTILINE)  # Markdown's, around a whole stat block


def read_characters(text: str) -> tuple[Written, ...]:
    """The characters in the text. Raises a `RuleError` that names the line and the cause."""
    if len(text) > MAX_PASTE:
        raise RuleError(f"The text holds at most {MAX_PASTE:,} characters, not {len(text):,}.")
    if len(lines := lines_of(_QUOTE_MARKS.sub("", text))) > _MAX_LINES:
        raise RuleError(f"The text holds at most {_MAX_LINES:,} lines, not {len(lines):,}.")
    for number, typed in enumerate(lines, 1):
        if len(typed) > _MAX_LINE:
            raise LineError(number, f"A line holds at most {_MAX_LINE:,} characters.")
    found: dict[str, Written] = {}
    rows = spreadsheet_rows(lines)
    for line, one in read_spreadsheet(rows) if rows else read_people(plain_lines(lines)):
        with on_line(line):
            key = one.name.casefold()
            found[key] = merge(found.get(key) or Written(one.name, None, ()), one)
            if len(found) > MAX_CHARACTERS:
                raise RuleError(f"There is room for at most {MAX_CHARACTERS} characters.")
    if not found and text.strip():
        raise RuleError("No character was found. Write a name and numbers, as in “Elf: sword 7”.")
    return tuple(found.values())
