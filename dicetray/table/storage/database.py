"""The SQLite file: its format, and plain reading and writing."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import msgspec

from dicetray.table.log.check_json import storable
from dicetray.table.log.entry import Entry
from dicetray.table.log.record import Faces
from dicetray.table.state import State
from dicetray.table.storage.state_rows import changed_rows, state_from

FILE_NAME = "table.sqlite"
FORMAT = 2

Row = tuple[Any, ...]
# SQLite's message about a damaged schema quotes it, and Python may then fail to decode that.
SQL_FAULTS = (sqlite3.Error, UnicodeDecodeError)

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
    faces TEXT NOT NULL,
    roller INTEGER,
    people TEXT NOT NULL DEFAULT '{{}}',
    picture BLOB
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COLUMNS = [field.name for field in fields(Entry)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM rolls"
_SELECT_STATE = "SELECT key, value FROM state"
_INTO = f"INTO rolls ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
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
    return isinstance(error, Damaged | UnicodeDecodeError)


class Database:
    def __init__(self, path: Path, writing: bool) -> None:
        self._refuse_newer(path)
        self.writing = writing
        self.unreadable: set[int] = set()  # the rolls that have been met and left out
        self._connection = _connect(path, "mode=rwc") if writing else _reader(path)
        try:
            if writing:
                self._prepare(path)
        except (*SQL_FAULTS, Damaged):
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def state(self) -> State:
        """A row that cannot be read is damage to a writer. A reader does without it."""
        state, unreadable = state_from(self._connection.execute(_SELECT_STATE))
        if self.writing and unreadable:
            raise Damaged("a state row cannot be read")
        return state

    def ids(self) -> range:
        """Rolls are never erased, so their ids have no gaps unless damage has lost some."""
        query = "SELECT (SELECT min(id) FROM rolls), (SELECT max(id) FROM rolls)"
        first, last = self._connection.execute(query).fetchone()
        return range(first or 1, (last or 0) + 1)

    def entries(self, ids: range) -> Iterator[Entry]:
        query = f"{_SELECT} WHERE id >= ? AND id < ? ORDER BY id"
        for row in self._connection.execute(query, (ids.start, ids.stop)):
            if entry := _entry(row):
                yield entry
            else:
                self.unreadable.add(row[0])

    def salvage(self, damaged: Path) -> State:
        """Copy in the rolls that can be read from a damaged file, and return its state."""
        rows: list[Row] = []
        with suppress(*SQL_FAULTS), closing(_connect(damaged, "mode=ro")) as old:
            old.execute("PRAGMA writable_schema = ON")  # or SQLite refuses a file that is cut short
            if _version(old) == FORMAT:
                rows = list(_until_damage(old, _SELECT_STATE))
                with self._connection:
                    # From both ends, to get round a bad page.
                    for order in ("DESC", "ASC"):
                        rolls = _until_damage(old, f"{_SELECT} ORDER BY id {order}")
                        self._connection.executemany(f"INSERT OR IGNORE {_INTO}", rolls)
        return state_from(rows)[0]

    def write(self, state: State, before: State | None, entries: Iterable[Entry]) -> None:
        """One transaction for the rolls and for whatever differs from `before`."""
        rolls = list(map(_row, entries))
        changes = changed_rows(state, before)
        # Only a roll is worth waiting for the disk: either way a crash loses nothing.
        self._connection.execute(f"PRAGMA synchronous = {'FULL' if rolls else 'NORMAL'}")
        with self._connection:
            self._connection.executemany(f"REPLACE {_INTO}", rolls)
            self._connection.executemany("REPLACE INTO state VALUES (?, ?)", changes)

    def _prepare(self, path: Path) -> None:
        execute = self._connection.execute
        if path.stat().st_size < _CHECK_UP_TO:
            (finding,) = execute("PRAGMA quick_check(1)").fetchone()
            if finding != "ok":
                raise Damaged(finding)
        tables = [sql for (sql,) in execute("SELECT sql FROM sqlite_master WHERE type = 'table'")]
        ours = sum(f"{sql};" in _SCHEMA for sql in tables) == _SCHEMA.count("CREATE TABLE")
        if tables and not (ours and _version(self._connection) == FORMAT):
            raise Damaged("its tables are not ours")
        execute("PRAGMA journal_mode = WAL")
        if not tables:
            self._connection.executescript(_SCHEMA)

    @staticmethod
    def _refuse_newer(path: Path) -> None:
        if path.exists():
            with closing(_reader(path)) as connection:
                if (version := _version(connection)) > FORMAT:
                    raise TooNew(path, version)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _connect(path: Path, options: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, timeout=0.2)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def _reader(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file."""
    connection = _connect(path, "mode=ro")
    try:
        _version(connection)
    except SQL_FAULTS as error:
        connection.close()
        if is_damage(error):
            raise
        # Even a reader makes a side file, which a full or read-only disk refuses.
        return _connect(path, "mode=ro&immutable=1")
    return connection


def _until_damage(connection: sqlite3.Connection, query: str) -> Iterator[Row]:
    with suppress(*SQL_FAULTS):
        yield from connection.execute(query)


def _row(entry: Entry) -> Row:
    cells = (getattr(entry, column) for column in _COLUMNS)
    return tuple(storable(cell) if isinstance(cell, str) else cell for cell in cells)


def _entry(row: Row) -> Entry | None:
    """None if it is not fit to export."""
    try:
        entry = msgspec.convert(dict(zip(_COLUMNS, row, strict=True)), Entry, strict=False)
        msgspec.json.decode(entry.setup, type=dict)
        msgspec.json.decode(entry.faces, type=Faces)
    except msgspec.MsgspecError:
        return None
    return entry
