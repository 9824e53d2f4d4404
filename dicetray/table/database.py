"""The SQLite file: its format, and plain reading and writing."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any

import msgspec

from dicetray.table.entry import Entry
from dicetray.table.packing import to_json
from dicetray.table.state import State

FILE_NAME = "table.sqlite"
FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    who TEXT NOT NULL,
    stakes TEXT NOT NULL,
    seeded INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    what TEXT NOT NULL,
    outcome TEXT,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    setup TEXT NOT NULL,
    answers TEXT NOT NULL,
    faces TEXT NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COLUMNS = [field.name for field in fields(Entry)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM rolls"
_WRITE = f"REPLACE INTO rolls ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
# A whole check of a larger file would slow the start; damage there is met when it is read.
_CHECK_UP_TO = 2_000_000


class TooNew(Exception):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is from a newer Dice Tray (format {version}; this one reads {FORMAT}), "
            "and is left untouched"
        )


class Damaged(Exception):
    pass


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, rather than the disk or a lock."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, Damaged)


class Database:
    def __init__(self, path: Path, writing: bool) -> None:
        self._refuse_newer(path)
        self._connection = sqlite3.connect(path, timeout=0.2) if writing else _reader(path)
        try:
            if writing:
                self._prepare(path)
        except (sqlite3.Error, Damaged):
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def state(self) -> State:
        rows = self._connection.execute("SELECT key, value FROM state").fetchall()
        try:
            return msgspec.convert({key: msgspec.json.decode(value) for key, value in rows}, State)
        except (msgspec.MsgspecError, TypeError) as error:
            raise Damaged(str(error)) from error

    def ids(self) -> range:
        """Rolls are never erased, so their ids have no gaps."""
        query = "SELECT (SELECT min(id) FROM rolls), (SELECT max(id) FROM rolls)"
        first, last = self._connection.execute(query).fetchone()
        return range(first or 1, (last or 0) + 1)

    def entries(self, ids: range) -> Iterator[Entry]:
        query = f"{_SELECT} WHERE id >= ? AND id < ? ORDER BY id"
        return map(_entry, self._connection.execute(query, (ids.start, ids.stop)))

    def write(self, state: State, before: State | None, entries: Iterable[Entry]) -> None:
        """One transaction for the rolls and for whatever differs from `before`."""
        rolls = [[getattr(entry, column) for column in _COLUMNS] for entry in entries]
        changes = [
            (field.name, to_json(getattr(state, field.name)))
            for field in fields(State)
            if before is None or getattr(state, field.name) != getattr(before, field.name)
        ]
        # Only a roll is worth waiting for the disk: either way a crash loses nothing.
        self._connection.execute(f"PRAGMA synchronous = {'FULL' if rolls else 'NORMAL'}")
        with self._connection:
            self._connection.executemany(_WRITE, rolls)
            self._connection.executemany("REPLACE INTO state VALUES (?, ?)", changes)

    def _prepare(self, path: Path) -> None:
        execute = self._connection.execute
        if path.stat().st_size < _CHECK_UP_TO:
            (finding,) = execute("PRAGMA quick_check(1)").fetchone()
            if finding != "ok":
                raise Damaged(finding)
        fresh = _version(self._connection) != FORMAT
        if fresh and execute("SELECT 1 FROM sqlite_master").fetchall():
            raise Damaged("it is some other program's database")
        execute("PRAGMA journal_mode = WAL")
        if fresh:
            self._connection.executescript(_SCHEMA)

    @staticmethod
    def _refuse_newer(path: Path) -> None:
        if path.exists():
            with closing(_reader(path)) as connection:
                if (version := _version(connection)) > FORMAT:
                    raise TooNew(path, version)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _reader(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    connection = sqlite3.connect(address, uri=True, timeout=0.2)
    try:
        _version(connection)
    except sqlite3.Error as error:
        connection.close()
        if is_damage(error):
            raise
        # Even a reader makes a side file, which a full or read-only disk refuses.
        return sqlite3.connect(f"{address}&immutable=1", uri=True)
    return connection


def _entry(row: tuple[Any, ...]) -> Entry:
    try:
        return msgspec.convert(dict(zip(_COLUMNS, row, strict=True)), Entry, strict=False)
    except msgspec.MsgspecError as error:
        raise Damaged(str(error)) from error
