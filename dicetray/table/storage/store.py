"""Keeping the table: on disk when that works, and in memory, saying why, when it does not."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from dicetray.table.log.entry import Entry
from dicetray.table.state import State
from dicetray.table.storage.database import (
    FILE_NAME,
    SQL_FAULTS,
    Damaged,
    Database,
    TooNew,
    is_damage,
)
from dicetray.table.storage.lock import Taken, take_lock

FAULTS = (OSError, *SQL_FAULTS, Damaged)
_PAGE = 500
_RECENT = 200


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
        self._may_write = True
        self._found: tuple[State, range] | None = None  # what play began from, once it has
        self._written: State | None = None
        self._unsaved: dict[int, Entry] = {}
        self._recent: dict[int, Entry] = {}
        self._left_out: set[int] = set()
        self._flush()
        if folder and not self._database:
            self._look(folder)
        self._found = self.state, self.ids

    def save(self, state: State, entry: Entry | None = None) -> None:
        """Whatever could not be written before is written with it, once the disk allows."""
        self.state = state
        if entry:
            self._unsaved[entry.id] = self._recent[entry.id] = entry
            self.ids = range(self.ids.start, max(self.ids.stop, entry.id + 1))
        self._flush()

    def entry(self, number: int) -> Entry | None:
        """None if there is no such roll, or it cannot be read."""
        if len(self._recent) > _RECENT:
            self._recent.clear()
        if number in self.ids and number not in self._recent:
            found = self._unsaved.get(number) or next(self._read(range(number, number + 1)), None)
            if found:
                self._recent[number] = found
        return self._recent.get(number)

    def entries(self) -> Iterator[Entry]:
        for start in self.ids[::_PAGE]:
            page = range(start, min(start + _PAGE, self.ids.stop))
            found = {entry.id: entry for entry in self._read(page)} | self._unsaved
            yield from (found[number] for number in page if number in found)

    def close(self) -> None:
        if self.trouble:
            self._flush()
        self._use(None)
        self._let_go()

    # Reading

    def _look(self, folder: Path) -> None:
        """Play on from a file that we cannot write to."""
        with suppress(*FAULTS, TooNew):
            self._database = Database(folder / FILE_NAME, writing=False)
            self.state, self.ids = self._database.state(), self._database.ids()

    def _read(self, ids: range) -> Iterator[Entry]:
        for _ in range(2):  # meeting damage makes a new file, which may hold them
            if database := self._database:
                try:
                    found = list(database.entries(ids))
                except FAULTS as error:
                    if database.writing:
                        self._meet(error)
                else:
                    while database.unreadable:
                        self._leave_out(database.unreadable.pop())
                    return iter(found)
        return iter(())

    def _leave_out(self, number: int) -> None:
        if number not in self._left_out:
            self._left_out.add(number)
            self.notice = self.notice or f"Roll {number} cannot be read, and is left out."

    # Writing

    def _flush(self) -> None:
        if not (self.folder and self._may_write):
            return
        try:
            if database := self._writer(self.folder):
                self._write(database)
        except TooNew as error:
            self.trouble = str(error)
            self._let_go()  # the newer program may want the lock
        except Taken as error:
            self.trouble = str(error)
        except FAULTS as error:
            self._meet(error)

    def _writer(self, folder: Path) -> Database | None:
        """Open the file for writing, at the start or once whatever stood in the way has gone."""
        if self._database and self._database.writing:
            return self._database
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or take_lock(folder)
        database = Database(folder / FILE_NAME, writing=True)
        try:
            found = database.state(), database.ids()
        except FAULTS:
            database.close()
            raise
        if not self._found:
            self.state, self.ids = found
        elif found not in (self._found, (State(), range(0))):  # ours would overwrite its rolls
            database.close()
            self.trouble = "the data holds changes that this window lacks; start it again"
            self._let_go()
            return None
        self._written = None
        self._use(database)
        return database

    def _write(self, database: Database) -> None:
        database.write(self.state, self._written, self._unsaved.values())
        self._written, self._unsaved, self.trouble = self.state, {}, ""

    def _meet(self, error: Exception) -> None:
        if self.folder and self._lock and is_damage(error):
            try:
                self._start_again(self.folder)
            except FAULTS as failure:
                self.trouble = f"the data file is damaged and cannot be replaced ({failure})"
        else:
            self.trouble = f"cannot write to {self.folder} ({error})"

    def _start_again(self, folder: Path) -> None:
        """Set the damaged file aside, and carry all that can be had into a new one."""
        self._use(None)
        aside = folder / f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite"
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                (folder / f"{FILE_NAME}{ending}").rename(f"{aside}{ending}")
        self.notice = (
            "The data file was damaged. Play goes on in a new one, with all that could be read; "
            f"the old is {aside}"
        )
        self._database = database = Database(folder / FILE_NAME, writing=True)
        self._written = None
        salvaged = database.salvage(aside)
        if not self._found:
            self.state, self.ids = salvaged, database.ids()
        self._write(database)
        kept = database.ids()
        self.ids = range(kept.start if kept else self.ids.stop, max(kept.stop, self.ids.stop))

    def _use(self, database: Database | None) -> None:
        if self._database:
            self._database.close()
        self._database = database

    def _let_go(self) -> None:
        """Stop writing, for good."""
        if self._lock:
            self._lock.close()
        self._lock, self._may_write = None, False
