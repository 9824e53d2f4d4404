"""Exports: the log as a file, written in steps so that a window can show progress."""

import errno
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.export import export_in_steps
from dicetray.campaign.storage.files import write_atomically
from dicetray.campaign.storage.overwriting import check_export_target

_STEP = 250  # rolls between two reports of progress


def export_file(
    entries: Iterable[Entry],
    form: str,
    path: Path,
    folder: Path | None = None,
    secrets: bool = False,
) -> Generator[int, None, None]:
    """Write a file in steps, yielding how many rolls are written, and last the total.

    `folder` holds the campaign in play. Raises OSError, and never replaces a campaign or a backup.
    If it fails or is closed early, a file at that path stays as it was.
    """
    encoding = "utf-8-sig" if form == "csv" else "utf-8"  # spreadsheets need the mark for accents
    written = 0
    with _open_export(path, folder, encoding) as out:
        for written, _ in enumerate(export_in_steps(entries, form, out, secrets), 1):
            if written % _STEP == 0:
                yield written
    yield written


def export_text(text: str, path: Path, folder: Path | None) -> None:
    """Write a text, such as a game's, with the same care as the log. Raises OSError."""
    with _open_export(path, folder, "utf-8") as out:
        out.write(text)


@contextmanager
def _open_export(path: Path, folder: Path | None, encoding: str) -> Iterator[TextIO]:
    check_export_target(path, folder)
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "that is not a file that can be written")
    with write_atomically(path) as part:
        with part.open("w", encoding=encoding, errors="replace", newline="") as out:
            yield out
        with suppress(OSError):  # it may be new, and not every disk has permissions
            part.chmod(path.stat().st_mode)
