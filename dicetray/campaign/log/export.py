"""The log as text, JSON lines or CSV. Secret rolls stay secret unless they are asked for."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.record import faces_in_words
from dicetray.campaign.log.secrets import bare_entry

_TEXTS = ("who", "what", "stakes", "verdict", "reason")
_FIELDS = ("id", "time", *_TEXTS, "outcome", "seeded", "hidden", "struck")


def _fields(entry: Entry) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in _FIELDS}


def _escape_formula(text: str) -> str:
    """The text, after a `'` if a spreadsheet would otherwise run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def export(entries: Iterable[Entry], form: str, out: TextIO, secrets: bool = False) -> None:
    """Write the rolls in a `form`: "text", "json" or "csv"."""
    for _ in export_in_steps(entries, form, out, secrets):
        pass


def export_in_steps(
    entries: Iterable[Entry], form: str, out: TextIO, secrets: bool = False
) -> Iterator[None]:
    """Write the rolls as `export` does, yielding after each one."""
    table = csv.DictWriter(out, (*_FIELDS, "faces"))
    if form == "csv":
        table.writeheader()
    for whole in entries:
        entry = bare_entry(whole) if whole.hidden and not secrets else whole
        if form == "csv":
            texts = {field: _escape_formula(getattr(entry, field)) for field in _TEXTS}
            # A game names its own outcomes, such as "+1 forward". A number must stay a number.
            if entry.outcome and not re.fullmatch(r"-?[0-9]+", entry.outcome):
                texts["outcome"] = _escape_formula(entry.outcome)
            table.writerow(_fields(entry) | texts | {"faces": faces_in_words(entry.face_record)})
        elif form == "json":
            fields = _fields(entry) | {"check": json.loads(entry.setup) or None} | entry.face_record
            print(json.dumps(fields), file=out)
        else:
            print(entry.id, entry.time, entry.line(), file=out)
        yield
