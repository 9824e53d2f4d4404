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
PART = ".part"


class Signature(NamedTuple):
    """What one `stat` tells of a file: which one it is, and whether it has been written."""

    identity: tuple[int, int]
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


def identity(path: Path) -> tuple[int, int] | None:
    return found.identity if (found := signature(path)) else None


def size(path: Path) -> int:
    return found.size if (found := signature(path)) else 0


def beside(path: Path, ending: str) -> Path:
    """One of SQLite's side files, which it keeps where a link leads."""
    return Path(os.path.realpath(path) + ending)


def dated(folder: Path, kind: str) -> Path:
    return folder / f"{kind}-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Gives a path to write and sync, which takes the place of `path` only if all goes well."""
    path = beside(path, "")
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


def sync(path: Path, mode: int = os.O_RDWR) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
