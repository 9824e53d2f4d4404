"""Keeping the table: on disk when that works, and in memory, saying why, when it does not."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from heapq import merge
from itertools import groupby
from pathlib import Path

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.search import Search
from dicetray.campaign.state import State
from dicetray.campaign.storage.backups import (
    back_up_daily,
    read_backup,
    refuse_own_file,
    refusing,
    write_backup,
)
from dicetray.campaign.storage.contents import PAGE, Contents
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.faults import FAULTS, cause, is_damage
from dicetray.campaign.storage.files import backups_in, dated
from dicetray.campaign.storage.keeper import Keeper
from dicetray.campaign.storage.migrations import blank
from dicetray.campaign.storage.state_rows import last_roll_in
from dicetray.mechanics import RuleError

_RECENT = 200
_FOUND = 50  # to a query
_WRITES_TO_A_MERGE = 500  # if play never rests


class Store:
    """The table's state and log. With no folder, nothing is stored and that is no trouble."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.state = State()
        self.ids = range(1, 1)
        self.notice = ""  # something to tell the user once
        self._written: tuple[Contents | None, State] = None, self.state  # a file, and its state
        self._unsaved: dict[int, Entry] = {}
        self._recent: dict[int, Entry] = {}
        self._left_out: set[int] = set()
        self._writes = 0
        self._owes_backup = False
        self._last_trouble = ""  # once it is closed
        self._keeper = Keeper(folder, self._tell) if folder else None
        if self._keeper and (found := self._keeper.contents):
            self._play_from(found)
            self._owes_backup = bool(self.ids) or self.state != State()

    @property
    def trouble(self) -> str:
        """Why play is not being saved."""
        return self._keeper.trouble if self._keeper else self._last_trouble

    def save(self, state: State, entry: Entry | None = None) -> None:
        """Whatever could not be written before is written with it, once the disk allows."""
        self.state = state
        if entry:
            self._unsaved[entry.id] = self._recent[entry.id] = entry
            self.ids = range(self.ids.start, max(self.ids.stop, entry.id + 1))
        self._writes += 1
        if self._writes > _WRITES_TO_A_MERGE:
            self.rest()
        else:
            self._flush()

    def rest(self) -> None:
        """Use a pause in play: make the day's backup, and put everything in the one file."""
        self._writes = 0
        if keeper := self._keeper:
            if keeper.writer and not keeper.writer.wal_in_place():
                keeper.detach()
            keeper.write(self._settle)

    def entry(self, number: int) -> Entry | None:
        """None if there is no such roll, or it cannot be read."""
        if len(self._recent) > _RECENT:
            self._recent.clear()
        if number in self.ids and number not in self._recent:
            found = self._unsaved.get(number) or next(self._read(range(number, number + 1)), None)
            if found:
                self._recent[number] = found
        return self._recent.get(number)

    def entries(self, ids: range | None = None) -> Iterator[Entry]:
        ids = self.ids if ids is None else ids
        for start in ids[::PAGE]:
            page = range(start, min(start + PAGE, ids.stop))
            found = {entry.id: entry for entry in self._read(page)} | self._unsaved
            yield from (found[number] for number in page if number in found)

    def found(self, search: Search, before: int) -> Iterator[Entry]:
        """The rolls before this one that match, newest first."""
        numbers: Iterable[int] = reversed(range(self.ids.start, min(before, self.ids.stop)))
        if search:
            unsaved = sorted((number for number in self._unsaved if number < before), reverse=True)
            numbers = (
                number
                for number, _ in groupby(merge(unsaved, self._likely(search, before), reverse=True))
            )
        return filter(search.matches, filter(None, map(self.entry, numbers)))

    def export(self, form: str, path: Path) -> Generator[int, None, None]:
        """As `export_file`, but never over the table's own files."""
        if self.folder:
            refuse_own_file(path, self.folder)
        yield from export_file(self.entries(), form, path)

    def back_up(self, path: Path) -> None:
        """Write the table, saved or not, as one whole file. Raises RuleError if it cannot."""
        self._flush()
        with refusing(f"back up to {path}"):
            try:
                self._copy_to(path)
            except FAULTS as error:
                if not self._mended(error):
                    raise
                self._copy_to(path)

    def restore(self, path: Path) -> None:
        """Set the table aside, and play on from a backup. Raises RuleError if it cannot."""
        with refusing(f"restore {path}"), closing(read_backup(path)) as backup:
            if not (keeper := self._keeper):
                raise RuleError(f"Cannot restore {path}: nothing is being kept.")
            if self._flush():
                backups_in(keeper.folder).mkdir(exist_ok=True)
                self.back_up(aside := dated(backups_in(keeper.folder), "before-restore"))
            if self.trouble or not keeper.write(lambda database: database.load(backup)):
                raise RuleError(f"Cannot restore {path}: {self.trouble}.")
            self._play_from(backup)
        self._recent, self._left_out, self._owes_backup = {}, set(), False
        self.rest()
        self.notice = f"Restored {path}. The table as it was is kept as {aside}"

    def close(self) -> None:
        if keeper := self._keeper:
            self.rest()
            keeper.close()
            self._last_trouble, self._keeper = keeper.trouble, None

    def _tell(self, notice: str) -> None:
        self.notice = notice

    # Reading

    def _play_from(self, campaign: Contents) -> None:
        self.state, ids = campaign.state(), campaign.ids()
        self.ids = range(ids.start, max(ids.stop, last_roll_in(self.state) + 1))
        self._written = campaign, self.state

    def _read(self, ids: range) -> Iterator[Entry]:
        for _ in range(2):  # meeting damage makes a new file, which may hold them
            if campaign := self._keeper and self._keeper.contents:
                try:
                    found = list(campaign.entries(ids))
                except FAULTS as error:
                    if not self._mended(error):
                        self.notice = self.notice or f"Some rolls cannot be read: {cause(error)}."
                else:
                    while campaign.unreadable:
                        self._leave_out(campaign.unreadable.pop())
                    return iter(found)
        return iter(())

    def _likely(self, search: Search, before: int) -> Iterator[int]:
        with suppress(*FAULTS):  # reading those rolls will meet it, and say so
            while (campaign := self._keeper and self._keeper.contents) and (
                page := campaign.likely(search, before, _FOUND)
            ):
                yield from page
                before = page[-1]

    def _leave_out(self, number: int) -> None:
        if number not in self._left_out:
            self._left_out.add(number)
            self.notice = self.notice or f"Roll {number} cannot be read, and is left out."

    def _mended(self, error: Exception) -> bool:
        if not (self._keeper and self._keeper.writer and is_damage(error)):
            return False
        self._keeper.damaged = True
        return self._flush()

    # Writing

    def _flush(self) -> bool:
        return self._keeper is not None and self._keeper.write(self._write)

    def _write(self, database: Database) -> None:
        file, state = self._written
        before = state if file is database else database.state()
        database.write(self.state, before, self._unsaved.values())
        self._written, self._unsaved = (database, self.state), {}

    def _settle(self, database: Database) -> None:
        self._write(database)
        if self._owes_backup:  # before the merge, while the file alone is as it was found
            self._owes_backup = False
            try:
                back_up_daily(database)
            except FAULTS as error:
                if is_damage(error):
                    raise
                self.notice = self.notice or f"Today's backup could not be made: {cause(error)}."
        database.merge()

    def _copy_to(self, path: Path) -> None:
        with ExitStack() as stack:
            campaign = self._keeper and self._keeper.contents
            if not campaign:
                campaign = stack.enter_context(closing(Contents(blank())))
                if len(self._unsaved) < len(self.ids):
                    self.notice = "The earlier rolls cannot be read, so the backup lacks them."
            copy = stack.enter_context(write_backup(campaign, path, self.folder))
            # A second window reads a file that the first goes on adding to.
            copy.connection.execute("DELETE FROM rolls WHERE id >= ?", (self.ids.stop,))
            copy.write(self.state, copy.state(), self._unsaved.values())
