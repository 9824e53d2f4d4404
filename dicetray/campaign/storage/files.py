"""The files of a data folder: their names, and writing one whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

FILE_NAME = "table.sqlite"
LOCK_NAME = "table.lock"
IDENTITY_NAME = "table.id"
PART = ".part"


class Signature(NamedTuple):
    """What one `stat` tells of a file: which one it is, and whether it has been written."""

    file_id: tuple[int, int]
    size: int
    written: int


def default_folder() -> Path:
    return user_data_path("dicetray", appauthor=False)


def backups_in(folder: Path) -> Path:
    return folder / "backups"


def signature(path: Path) -> Signature | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Signature((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)


def file_id(path: Path) -> tuple[int, int] | None:
    """What tells this file from another that is put in its place."""
    return found.file_id if (found := signature(path)) else None


def size(path: Path) -> int:
    return found.size if (found := signature(path)) else 0


def side_file(path: Path, ending: str) -> Path:
    """The path with an ending, such as `-wal`. As in SQLite, a link is followed first."""
    return Path(os.path.realpath(path) + ending)


def dated_path(folder: Path, kind: str) -> Path:
    return folder / f"{kind}-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite"


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Give the block a new file to write, which takes the place of `path` if all goes well."""
    path = side_file(path, "")
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, "that is not a file")
    part = path.with_name(f".{path.name}.{os.getpid()}{PART}")
    try:
        part.write_bytes(b"")  # the system says why it cannot, where SQLite would not
        yield part
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one
        sync(path.parent, os.O_RDONLY)


def write_text(path: Path, text: str) -> None:
    """Write a small text file, wholly or not at all."""
    with write_atomically(path) as part:
        part.write_text(text, encoding="utf-8")
        sync(part)


def sync(path: Path, mode: int = os.O_RDWR) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
