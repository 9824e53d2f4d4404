"""Ways to open, check and copy an SQLite file, whatever it holds."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from dicetray.campaign.storage.faults import SQL_FAULTS, Damaged, code_of, is_damage
from dicetray.campaign.storage.files import side_file, write_atomically

PAGE_SIZE = 4096


def uri(path: PurePath) -> str:
    """The path as a URI. `as_uri` makes a Windows share's server the host, which SQLite refuses."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def _connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(name, uri=True, timeout=0.2, isolation_level=None)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def connect(path: Path, options: str) -> sqlite3.Connection:
    """A connection to an existing file, whose header and schema have been read."""
    connection = _connect(f"{uri(path.absolute())}?{options}")
    try:
        connection.execute("PRAGMA fullfsync = ON")  # a plain sync on macOS stops at the cache
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except SQL_FAULTS as error:
        connection.close()
        if code_of(error) == sqlite3.SQLITE_ERROR and "unsupported file format" in str(error):
            raise Damaged(str(error)) from error  # the one damage that has no code of its own
        raise
    return connection


def connect_without_wal(path: Path) -> sqlite3.Connection:
    """A connection that reads the one file, without its `-wal` and without locks."""
    return connect(path, "mode=ro&immutable=1")


def connect_to_read(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, and leaves no side files where there were none."""
    in_use = any(side_file(path, ending).exists() for ending in ("-wal", "-journal"))
    if not (in_use or os.access(path, os.W_OK)):
        return connect_without_wal(path)
    try:
        # Only a connection that may write clears up after itself, but it would also merge a -wal.
        connection = connect(path, "mode=ro" if in_use else "mode=rw")
    except SQL_FAULTS as error:
        if is_damage(error):
            raise
        return connect_without_wal(path)  # a full or read-only disk refuses side files
    connection.execute("PRAGMA query_only = ON")
    return connection


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A database in memory: empty, or a copy."""
    connection = _connect(":memory:")
    with close_on_error(connection):
        # SQLite copies into memory only between pages of one size.
        page_size = pragma(source, "page_size") if source else PAGE_SIZE
        connection.execute(f"PRAGMA page_size = {page_size}")
        if source:
            _copy(source, connection)
    return connection


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all that the target holds, in one transaction."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would wait for ever
            raise OSError(errno.EBUSY, "another program has locked the data")

    source.backup(target, progress=give_up_if_locked)


@contextmanager
def copy_to(source: sqlite3.Connection, path: Path) -> Iterator[sqlite3.Connection]:
    """Write a copy as one whole file. The block may amend the copy, or raise to call it off."""
    with write_atomically(path) as part, closing(connect(part, "mode=rw")) as target:
        target.execute("PRAGMA journal_mode = OFF")
        _copy(source, target)
        # The copy took WAL mode from its source, and would need side files just to be read.
        target.execute("PRAGMA user_version").fetchall()
        target.execute("PRAGMA journal_mode = MEMORY")
        yield target


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def check_pages(connection: sqlite3.Connection) -> None:
    """Read every page, and raise if any is damaged."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("some of its pages are damaged")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def close_on_error(connection: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.close()
        raise
