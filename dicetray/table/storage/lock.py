"""Only one copy of the program may write to a folder."""

import sqlite3
from pathlib import Path


class Taken(Exception):
    def __init__(self) -> None:
        super().__init__("another Dice Tray is using this data")


def take_lock(folder: Path) -> sqlite3.Connection:
    """Close it to let go. SQLite's lock is the system's own, so it ends with its process."""
    path = folder / "table.lock"
    if path.exists() and path.stat().st_size:
        path.write_bytes(b"")  # we never write to it, and SQLite cannot lock garbage
    lock = sqlite3.connect(path, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken from None
        raise
    return lock
