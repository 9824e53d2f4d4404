"""The lock that lets only one copy of the program write to a folder."""

import os
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from dicetray.campaign.storage.faults import Taken, code_of
from dicetray.campaign.storage.files import LOCK_NAME, file_id, size

if sys.platform != "win32":
    import fcntl


class Lock:
    """A hold on a folder. It is the system's own lock, so it ends with its process."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK_NAME
        with ExitStack() as held:
            _lock_folder(folder, held)
            _lock_file(self._path, held)
            self._held = held.pop_all()
        self._identity = file_id(self._path)

    def holds(self) -> bool:
        """Whether the lock's file is still the one that we locked. Costs one `stat`."""
        return self._identity is not None and file_id(self._path) == self._identity

    def close(self) -> None:
        self._held.close()


def _lock_file(path: Path, held: ExitStack) -> None:
    if size(path):
        path.write_bytes(b"")  # we never write to it, and SQLite cannot lock garbage
    connection = held.enter_context(closing(sqlite3.connect(path, timeout=0)))
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise Taken from None
        raise


def _lock_folder(folder: Path, held: ExitStack) -> None:
    """Lock the folder too, in case the lock's file is deleted. Windows forbids that deletion."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        held.callback(os.close, handle)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Taken from None
        except OSError:
            pass  # some network disks cannot lock a folder
