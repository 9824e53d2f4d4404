"""Keeping the campaign: on disk when that works, and in memory, saying why, when it does not."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from heapq import merge
from itertools import groupby
from pathlib import Path

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.search import Search
from dicetray.campaign.state import Settings, State
from dicetray.campaign.storage.backups import back_up_daily, read_backup, write_backup
from dicetray.campaign.storage.contents import PAGE, Contents
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.faults import FAULTS, Damaged, cause, explain_faults, is_damage
from dicetray.campaign.storage.files import backups_in, dated_path
from dicetray.campaign.storage.identity import new_identity, put_identity
from dicetray.campaign.storage.keeper import Keeper
from dicetray.campaign.storage.migrations import empty_database
from dicetray.campaign.storage.recovery import backups_can_mend
from dicetray.campaign.storage.settings_file import read_settings, write_settings
from dicetray.campaign.storage.state_rows import last_roll_in
from dicetray.mechanics import RuleError

_RECENT = 200
_FOUND = 50  # to a query
_MOST_SURVEYED = 2000  # of the latest rolls; reading more at each start would hold up play
_WRITES_TO_A_MERGE = 500  # if play never rests


class Store:
    """A campaign's state and log. With no folder, nothing is stored and that is no trouble.

    `state.settings` are the machine's, and are kept in `data_folder`. That is the campaign's own
    folder unless another is given.
    """

    def __init__(self, folder: Path | None, data_folder: Path | None = None) -> None:
        self.data_folder = data_folder or folder
        self.notice = ""  # something to tell the user once
        self._kept_settings = read_settings(self.data_folder) if self.data_folder else None
        self._begin(folder, Keeper(folder, self._tell) if folder else None, self._kept_settings)

    def _begin(self, folder: Path | None, keeper: Keeper | None, settings: Settings | None) -> None:
        """Play on from what the keeper holds. With no settings, those in its file are taken up."""
        self.folder, self._keeper = folder, keeper
        self.state = State()
        self.ids = range(1, 1)
        self._written: tuple[Contents | None, State] = None, self.state  # a file, and its state
        self._unsaved: dict[int, Entry] = {}
        self._recent: dict[int, Entry] = {}
        self._left_out: set[int] = set()
        self._writes = 0
        self._changed = False  # since the start, or the last backup by hand
        self._last_trouble = ""  # once it is closed
        if keeper and keeper.contents:
            self._play_from(keeper.contents)
        self._owes_backup = bool(self.ids) or self.state != State()
        self.state = replace(self.state, settings=settings or self.state.settings)
        self._keep_settings()

    @property
    def trouble(self) -> str:
        """Why play is not being saved."""
        return self._keeper.trouble if self._keeper else self._last_trouble

    @property
    def is_taken(self) -> bool:
        """Whether another copy of the program has this campaign open."""
        return self._keeper is not None and self._keeper.taken

    def has_unsaved_play(self) -> bool:
        """Try once more to save, and say whether closing now would lose anything."""
        if self.trouble:
            self.rest()
        return self._changed and bool(self.trouble)

    def save(self, state: State, entry: Entry | None = None) -> None:
        """Store the state and any new or changed roll, and whatever could not be stored before."""
        self.state, self._changed = state, True
        if entry:
            self._unsaved[entry.id] = self._recent[entry.id] = entry
            self.ids = range(self.ids.start, max(self.ids.stop, entry.id + 1))
        self._writes += 1
        if self._writes > _WRITES_TO_A_MERGE:
            self.rest()
        else:
            self._flush()
        self._keep_settings()

    def rest(self) -> None:
        """Use a pause in play: make the day's backup, and put everything in the one file."""
        self._writes = 0
        if keeper := self._keeper:
            if keeper.writer and not keeper.writer.wal_in_place():
                keeper.detach()
            keeper.write(self._back_up_and_merge)

    def entry(self, number: int) -> Entry | None:
        """The roll with this id, or None if there is none or it cannot be read."""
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

    def search(self, search: Search, before: int) -> Iterator[Entry]:
        """The rolls before this one that match, newest first."""
        numbers: Iterable[int] = reversed(range(self.ids.start, min(before, self.ids.stop)))
        if search:
            unsaved = sorted((number for number in self._unsaved if number < before), reverse=True)
            numbers = (
                number
                for number, _ in groupby(
                    merge(unsaved, self._likely_matches(search, before), reverse=True)
                )
            )
        return filter(search.matches, filter(None, map(self.entry, numbers)))

    def export(self, form: str, path: Path) -> Generator[int, None, None]:
        """Write the log to a file, as `export_file` does."""
        return export_file(self.entries(), form, path, self.folder)

    def back_up(self, path: Path) -> None:
        """Write the campaign, saved or not, as one whole file. Raises RuleError if it cannot."""
        self._flush()
        with explain_faults(f"back up to {path}"):
            try:
                self._copy_to(path)
            except FAULTS as error:
                if not self._recover_from(error):
                    raise
                self._copy_to(path)
        self._changed = False

    def restore(self, path: Path) -> None:
        """Set the campaign aside, and play on from a backup. Raises RuleError if it cannot."""
        with explain_faults(f"restore {path}"), closing(read_backup(path)) as backup:
            if not (keeper := self._keeper):
                raise RuleError(f"Cannot restore {path}: nothing is being kept.")
            if self._flush():
                backups_in(keeper.folder).mkdir(exist_ok=True)
                self.back_up(aside := dated_path(backups_in(keeper.folder), "before-restore"))
            put_identity(backup.connection, new_identity())
            if self.trouble or not keeper.write(lambda database: database.load(backup)):
                raise RuleError(f"Cannot restore {path}: {self.trouble}.")
        keeper.write(Database.merge)  # so that the day's backup is of what was restored
        self._begin(keeper.folder, keeper, self.state.settings)
        self.rest()
        self.notice = f"Restored {path}. The campaign as it was is kept as {aside}"

    def switch_to(self, folder: Path) -> None:
        """Close this campaign and play the one in that folder, with the same settings.

        Raises RuleError, and stays with this one, if the other could not be saved.
        """
        keeper = Keeper(folder, self._tell)
        if keeper.trouble:
            keeper.close()
            raise RuleError(f"Cannot open that campaign: {keeper.trouble}.")
        self.close()
        self._begin(folder, keeper, self.state.settings)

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
                    if not self._recover_from(error):
                        self.notice = self.notice or f"Some rolls cannot be read: {cause(error)}."
                else:
                    unreadable, campaign.unreadable = campaign.unreadable - self._left_out, set()
                    if not self._recover_rolls(unreadable):
                        self._leave_out(unreadable)
                        return iter(found)
        return iter(())

    def _likely_matches(self, search: Search, before: int) -> Iterator[int]:
        with suppress(*FAULTS):  # reading those rolls will meet it, and say so
            while (campaign := self._keeper and self._keeper.contents) and (
                page := campaign.likely_matches(search, before, _FOUND)
            ):
                yield from page
                before = page[-1]

    def _leave_out(self, unreadable: set[int]) -> None:
        self._left_out |= unreadable
        if unreadable and not self.notice:
            self.notice = f"Roll {min(unreadable)} cannot be read, and is left out."

    def _recover_rolls(self, unreadable: set[int]) -> bool:
        """Recover the file if a backup holds any of these rolls, and say whether that was done."""
        if unreadable and self._keeper and (database := self._keeper.writer):
            with suppress(*FAULTS):
                if backups_can_mend(database, self._keeper.folder, unreadable):
                    return self._recover_from(Damaged("some rolls cannot be read"))
        return False

    def _recover_from(self, error: Exception) -> bool:
        """Recover the file if this error shows it to be damaged, and say whether that was done."""
        if not (self._keeper and self._keeper.writer and is_damage(error)):
            return False
        self._keeper.damaged = True
        return self._flush()

    # Writing

    def _flush(self) -> bool:
        return self._keeper is not None and self._keeper.write(self._write)

    def _keep_settings(self) -> None:
        settings = self.state.settings
        changed = settings != (self._kept_settings or Settings())
        if changed and self.data_folder and not self.trouble:
            self._kept_settings = settings
            try:
                write_settings(self.data_folder, settings)
            except OSError as error:
                self.notice = self.notice or f"The settings could not be saved: {cause(error)}."

    def _write(self, database: Database) -> None:
        file, state = self._written
        before = state if file is database else database.state()
        database.write(self.state, before, self._unsaved.values())
        self._written, self._unsaved = (database, self.state), {}

    def _back_up_and_merge(self, database: Database) -> None:
        self._write(database)
        if self._owes_backup:  # before the merge, while the file alone is as it was found
            self._owes_backup = False
            try:
                # SQLite's own check does not see damage that lies wholly inside a row.
                checked = database.check_rolls(database.ids()[-_MOST_SURVEYED:])
                spoilt = {number for number, whole in checked.items() if not whole}
                if backups_can_mend(database, database.path.parent, spoilt):
                    raise Damaged("some rolls cannot be read")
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
                campaign = stack.enter_context(closing(Contents(empty_database())))
                if len(self._unsaved) < len(self.ids):
                    self.notice = "The earlier rolls cannot be read, so the backup lacks them."
            copy = stack.enter_context(write_backup(campaign, path, self.folder))
            # A file that we can only read may have been added to by its owner.
            copy.connection.execute("DELETE FROM rolls WHERE id >= ?", (self.ids.stop,))
            copy.write(self.state, copy.state(), self._unsaved.values())
