"""Keeping the table: on disk when that works, and in memory, saying why, when it does not."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from dicetray.table.database import FILE_NAME, Damaged, Database, TooNew, is_damage
from dicetray.table.entry import Entry
from dicetray.table.state import State

FAULTS = (OSError, sqlite3.Error, Damaged)
_PAGE = 500


def default_folder() -> Path:
    return user_data_path("dicetray", appauthor=False)


class Store:
    """With no folder, nothing is stored and that is no trouble."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.state = State()
        self.ids = range(1, 1)
        self.trouble = ""  # why play is not being saved
        self.notice = ""  # something to tell the user once
        self._database: Database | None = None
        self._lock: sqlite3.Connection | None = None
        self._writing = False
        self._written: State | None = None
        self._unsaved: dict[int, Entry] = {}
        if folder:
            self._open(folder)

    def save(self, state: State, entry: Entry | None = None) -> None:
        """Whatever could not be written before is written with it, once the disk allows."""
        self.state = state
        if entry:
            self._unsaved[entry.id] = entry
            self.ids = range(self.ids.start, max(self.ids.stop, entry.id + 1))
        try:
            self._flush()
        except FAULTS as error:
            self._meet(error)

    def entry(self, number: int) -> Entry | None:
        if number in self._unsaved or number not in self.ids:
            return self._unsaved.get(number)
        return next(iter(self._read(range(number, number + 1))), None)

    def entries(self) -> Iterator[Entry]:
        for start in self.ids[::_PAGE]:
            page = range(start, min(start + _PAGE, self.ids.stop))
            found = {entry.id: entry for entry in self._read(page)} | self._unsaved
            yield from (found[number] for number in page if number in found)

    def close(self) -> None:
        for resource in (self._database, self._lock):
            if resource:
                resource.close()
        self._database = self._lock = None

    def _open(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._writing = self._take_lock(folder)
            if not self._writing:
                self.trouble = "another Dice Tray is using this data"
            self._load(folder)
        except TooNew as error:
            self._writing, self.trouble = False, str(error)
        except FAULTS as error:
            self._meet(error)
            if not self._database:
                self._writing = False
                with suppress(*FAULTS, TooNew):
                    self._load(folder)

    def _load(self, folder: Path) -> None:
        database = Database(folder / FILE_NAME, self._writing)
        try:
            self.state, self.ids = database.state(), database.ids()
        except FAULTS:
            database.close()
            raise
        self._database = database

    def _take_lock(self, folder: Path) -> bool:
        """SQLite's lock is the system's own, so it ends with its process and is never stale."""
        try:
            self._lock = sqlite3.connect(folder / "table.lock", timeout=0)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def _flush(self) -> None:
        if self._database and self._writing:
            self._database.write(self.state, self._written, self._unsaved.values())
            self._written, self._unsaved, self.trouble = self.state, {}, ""

    def _read(self, ids: range) -> list[Entry]:
        try:
            return list(self._database.entries(ids)) if self._database else []
        except FAULTS as error:
            self._meet(error)
            return []

    def _meet(self, error: Exception) -> None:
        if self.folder and self._writing and is_damage(error):
            try:
                self._start_again(self.folder)
            except FAULTS as failure:
                self.trouble = f"the data file is damaged and cannot be replaced ({failure})"
        else:
            self.trouble = self.trouble or f"cannot write to {self.folder} ({error})"

    def _start_again(self, folder: Path) -> None:
        """Set the damaged file aside, and carry what is in memory into a new one."""
        if self._database:
            self._database.close()
        self._database = self._written = None
        aside = folder / f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite"
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                (folder / f"{FILE_NAME}{ending}").rename(f"{aside}{ending}")
        self.notice = f"The data file was damaged. Play goes on in a new one; the old is {aside}"
        self.ids = range(min(self._unsaved, default=self.ids.stop), self.ids.stop)
        self._database = Database(folder / FILE_NAME, writing=True)
        self._flush()
