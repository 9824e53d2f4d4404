"""A campaign's file: opening it, upgrading it, and keeping it whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from dicetray.campaign.storage.connections import (
    check_pages,
    close_on_error,
    connect,
    connect_to_read,
    connect_without_wal,
    copy_to,
    in_memory,
    pragma,
    transaction,
)
from dicetray.campaign.storage.contents import SELECT_STATE, Contents, is_json
from dicetray.campaign.storage.faults import Damaged, code_of
from dicetray.campaign.storage.files import (
    FILE_NAME,
    backups_in,
    dated_path,
    file_id,
    side_file,
    signature,
    size,
)
from dicetray.campaign.storage.identity import (
    identity_of,
    new_identity,
    note_identity,
    put_identity,
)
from dicetray.campaign.storage.migrations import FORMAT, empty_database, format_of, upgrade_to
from dicetray.campaign.storage.stamps import (
    base_of,
    put_stamp,
    set_wal_aside,
    stamp_of,
    wal_is_stale,
)

__all__ = ["FILE_NAME", "Database"]

# A whole check of a larger file would slow the start. The daily backup checks that.
_CHECK_UP_TO = 2_000_000
_WRITE_VERSION = 18  # its place in SQLite's header


class Database(Contents):
    """An open file. A writer makes or upgrades it; a reader upgrades a copy in memory."""

    def __init__(self, path: Path, writing: bool) -> None:
        self.path, self.writing = path, writing
        self.stale_wal: Path | None = None  # where one was set aside
        self.merged = False  # whether the file alone is whole, as of the last `merge`
        self._last_to_close: sqlite3.Connection | None = None
        if not writing:
            super().__init__(_read(path))
            return
        self._make_ready()
        super().__init__(connect(path, "mode=rw"))
        try:
            self._begin_writing()
        except BaseException as error:
            self.abandon()
            if isinstance(error, sqlite3.Error) and code_of(error) == sqlite3.SQLITE_READONLY:
                _require_writable_header(path)
            raise

    def close(self) -> None:
        if self._last_to_close:
            self._last_to_close.close()
        super().close()

    def abandon(self) -> None:
        """Close without merging the `-wal` into a file that is damaged, or no longer ours.

        Only the last connection to close merges it, so that is one which cannot write.
        """
        super().close()
        self.close()

    def in_place(self) -> bool:
        """Whether the path still leads to this file, as we left it. Costs one `stat`."""
        return signature(self.path) == self._left

    def wal_in_place(self) -> bool:
        """Whether the `-wal` is still there. Without it, a crash would lose what is not merged."""
        return file_id(side_file(self.path, "-wal")) == self._wal

    def is_overwritten(self) -> bool:
        """Whether another program has written into this very file."""
        now, left = signature(self.path), self._left
        return bool(now and left and now != left and now.file_id == left.file_id)

    def merge(self) -> None:
        """Move everything from the `-wal` into the file, unless a reader is in the way."""
        self.merged = False
        try:
            query = "PRAGMA wal_checkpoint(TRUNCATE)"
            _, written, moved = self.connection.execute(query).fetchone()
        finally:
            self._left = signature(self.path)
        self.merged = written == moved
        self._base = base_of(stamp_of(self.connection), self.merged)
        note_identity(self.path.parent, identity_of(self.connection))

    def load(self, campaign: Contents) -> None:
        """Replace all that the file holds, in one transaction."""
        execute = self.connection.execute
        execute("PRAGMA synchronous = FULL")
        execute("PRAGMA secure_delete = ON")  # or a recovery might find the rows of both
        with transaction(self.connection):
            # Row by row, since the two may have pages of different sizes.
            for table in ("state", "rolls", "shared"):
                execute(f"DELETE FROM {table}")
                rows = campaign.connection.execute(f"SELECT * FROM {table}")
                places = ", ".join("?" * len(rows.description))
                self.connection.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
            put_stamp(self.connection, self._base)

    def _make_ready(self) -> None:
        """See to it that there is a sound file of ours, before anything can write to it."""
        path = self.path
        if not path.exists():
            self.stale_wal = set_wal_aside(path)
            # Made whole, so that an empty file is always a damaged one.
            with closing(empty_database()) as empty, copy_to(empty, path) as new:
                put_identity(new, new_identity())
            return
        _require_pages(path)
        if wal_is_stale(path, thorough=True):
            self.stale_wal = set_wal_aside(path)
        with closing(connect_to_read(path)) as connection:
            format_of(connection, path)
            if size(path) < _CHECK_UP_TO:
                check_pages(connection)

    def _begin_writing(self) -> None:
        execute = self.connection.execute
        execute("PRAGMA journal_mode = WAL")
        execute("PRAGMA wal_autocheckpoint = 0")  # so that only `merge` changes the file
        # A file that cannot be written says so only when that is tried.
        self.connection.executescript("BEGIN; PRAGMA application_id = 0; ROLLBACK")
        self._last_to_close = connect(self.path, "mode=ro")
        self._wal = file_id(side_file(self.path, "-wal"))
        if pragma(self.connection, "user_version") < FORMAT:
            self._upgrade()
        if self.unreadable_state():
            raise Damaged("a state row cannot be read")
        self.merge()

    def _upgrade(self) -> None:
        # Backups can mend a row only while it still has the key that they know it by.
        if not all(is_json(value) for _, value in self.connection.execute(SELECT_STATE).fetchall()):
            raise Damaged("a state row cannot be read")
        folder = backups_in(self.path.parent)
        folder.mkdir(exist_ok=True)
        backup = dated_path(folder, f"format-{pragma(self.connection, 'user_version')}")
        with copy_to(self.connection, backup):
            pass
        try:
            upgrade_to(self.connection)
        except sqlite3.Error:
            backup.unlink()  # nothing has changed, and each new try would leave another
            raise


def _read(path: Path) -> sqlite3.Connection:
    _require_pages(path)
    connection = (
        connect_without_wal(path) if wal_is_stale(path, thorough=False) else connect_to_read(path)
    )
    with close_on_error(connection):
        if format_of(connection, path) == FORMAT:
            return connection
    with closing(connection):
        upgraded = in_memory(connection)
    with close_on_error(upgraded):
        upgrade_to(upgraded)
    return upgraded


def _require_pages(path: Path) -> None:
    """Refuse an empty file, which SQLite would take for a new database, deleting its `-wal`."""
    if path.stat().st_size < 2 and path.is_file():
        raise Damaged("it is empty")


def _require_writable_header(path: Path) -> None:
    """Raise Damaged for the one bad byte of the header that SQLite reports as a read-only disk."""
    with path.open("rb") as file:
        if file.read(_WRITE_VERSION + 1)[-1] > 2:
            raise Damaged("its header is damaged")
