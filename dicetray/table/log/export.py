"""The log as text, JSON lines or CSV. Hidden rolls stay hidden."""

import csv
import errno
import json
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from dicetray.table.log.entry import Entry
from dicetray.table.log.record import faces_in_words

_TEXTS = ("who", "what", "stakes", "verdict", "reason")
_FIELDS = ("id", "time", *_TEXTS, "outcome", "seeded", "hidden", "struck")
_STEP = 250  # rolls between two reports of progress


def _fields(entry: Entry) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in _FIELDS}


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def export(entries: Iterable[Entry], form: str, out: TextIO) -> None:
    """`form` is "text", "json" or "csv"."""
    for _ in _write(entries, form, out):
        pass


def export_file(entries: Iterable[Entry], form: str, path: Path) -> Generator[int, None, None]:
    """Write a file in steps, yielding how many rolls are written, and last the total.

    Raises OSError. If it fails or is closed early, a file at that path stays as it was.
    """
    path = Path(os.path.realpath(path))  # through a link, not over it
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "that is not a file that can be written")
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    encoding = "utf-8-sig" if form == "csv" else "utf-8"  # spreadsheets need the mark for accents
    written = 0
    try:
        with part.open("w", encoding=encoding, errors="replace", newline="") as out:
            for written, _ in enumerate(_write(entries, form, out), 1):
                if written % _STEP == 0:
                    yield written
        if path.exists():
            with suppress(OSError):  # not every disk has permissions
                part.chmod(path.stat().st_mode)
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
    yield written


def _write(entries: Iterable[Entry], form: str, out: TextIO) -> Iterator[None]:
    """Yields after each roll."""
    table = csv.DictWriter(out, (*_FIELDS, "faces"))
    if form == "csv":
        table.writeheader()
    for entry in map(Entry.masked, entries):
        if form == "csv":
            texts = {field: _inert(getattr(entry, field)) for field in _TEXTS}
            table.writerow(
                _fields(entry) | texts | {"faces": faces_in_words(json.loads(entry.faces))}
            )
        elif form == "json":
            whole = _fields(entry) | {"check": json.loads(entry.setup)} | json.loads(entry.faces)
            print(json.dumps(whole), file=out)
        else:
            print(entry.id, entry.time, entry.line(), file=out)
        yield
