"""Keeping a campaign's file open and sound, whatever happens to its folder."""

import errno
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dicetray.campaign.storage.connections import check_pages, in_memory
from dicetray.campaign.storage.contents import Contents
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.faults import (
    FAULTS,
    Damaged,
    Diverged,
    Refused,
    Taken,
    cause,
    is_damage,
)
from dicetray.campaign.storage.files import FILE_NAME, Signature, signature
from dicetray.campaign.storage.lock import Lock
from dicetray.campaign.storage.losses import Losses
from dicetray.campaign.storage.recovery import Recovery, replace_damaged


class Keeper:
    """The folder's lock and its open file, which it takes, mends and replaces as it must.

    It never writes over play that it has not seen.
    """

    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self.folder, self.path, self._tell = folder, folder / FILE_NAME, tell
        self.trouble = ""
        self.taken = False  # whether the trouble is that another copy has the folder
        self.contents: Contents | None = None  # the file, or else what can be read in its place
        self.damaged = False  # set by whoever finds that it is
        self._lock: Lock | None = None
        self._refused: list[Signature | None] = []  # the file that is not ours, if there is one
        self._began = False
        self._edition: object = None  # of the campaign that play goes on from
        self._next_id = 1
        if not self.write(lambda database: None) and not self.contents:
            self._open_read_only()
        self._began = True

    @property
    def writer(self) -> Database | None:
        found = self.contents
        return found if isinstance(found, Database) and found.writing else None

    def write(self, action: Callable[[Database], None]) -> bool:
        """Do something to the file, and say whether it was done. If not, `trouble` says why."""
        if self._refused and self._refused == [signature(self.path)]:
            return False
        self.taken = False
        try:
            try:
                self._run(action, self._open())
            except FAULTS as error:
                if not (self._lock and is_damage(error)):
                    raise
                self._run(action, self._recover())
        except Refused as error:
            self.trouble = str(error)
            self._release_lock()  # whoever the file is for may want the lock
            self._refused = [signature(self.path)]
        except Taken as error:
            self.trouble, self.taken = str(error), True
        except FAULTS as error:
            self.trouble = f"cannot write to {self.folder} ({cause(error)})"
        else:
            self.trouble, self._refused = "", []
        return not self.trouble

    def detach(self) -> None:
        """Leave the file, so that the next write opens whatever is there then."""
        if database := self.writer:
            copy = None
            if database.in_place():  # its -wal may be what has gone
                with suppress(*FAULTS):
                    database.merge()
            # A deleted file can be read for as long as it is open.
            if not database.is_overwritten():
                with suppress(*FAULTS):
                    copy = Contents(in_memory(database.connection))
            self._replace_contents(copy)

    def close(self) -> None:
        if (database := self.writer) and database.in_place():
            database.close()
            self.contents = None
        self._replace_contents(None)
        self._release_lock()

    def _run(self, action: Callable[[Database], None], database: Database) -> None:
        try:
            action(database)
        finally:  # it may have written before it failed
            with suppress(*FAULTS):
                self._note_edition(database)

    def _open(self) -> Database:
        """The open file, if it and the lock are still in place. That costs two `stat` calls."""
        locked = self._lock is not None and self._lock.holds()
        damaged, self.damaged = self.damaged, False
        if (database := self.writer) and locked and database.in_place():
            if damaged:
                raise Damaged("some of its pages are damaged")
            return database
        self.detach()
        if not self.contents and self._next_id > 1 and not self.path.exists():
            # A stick was pulled. A campaign with no log must not take the place of the whole one.
            raise OSError(errno.ENOENT, "the campaign has gone from there")
        if not locked:
            self._release_lock()
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock = Lock(self.folder)
        return self._adopt(Database(self.path, writing=True))

    def _adopt(self, database: Database) -> Database:
        try:
            if database.stale_wal:
                self._tell(
                    f"Unfinished changes to an earlier file were set aside as {database.stale_wal}"
                )
            if self._began and database.edition() != self._edition:
                self._write_out(database)
            self._note_edition(database)
        except FAULTS:
            database.close()
            raise
        self._replace_contents(database)
        return database

    def _write_out(self, database: Database) -> None:
        """Put our campaign in a file that holds another, provided that one is empty."""
        if not database.is_empty():
            raise Diverged
        if self._next_id > 1:
            if not (self.contents and self.contents.edition() == self._edition):
                raise Diverged
            database.load(self.contents)
            self._tell(f"The campaign had gone from {self.folder}, and has been written out again.")

    def _recover(self) -> Database:
        """Set the damaged file aside, and carry all that can be had into a new one."""
        campaign = self._sound_copy()
        if not campaign:
            self._replace_contents(None)
            self._replace_contents(campaign := Recovery(self.path))
            if self._began and campaign.ids().stop > self._next_id:
                self._replace_contents(None)
                raise Diverged
            self._note_edition(campaign)
        aside = replace_damaged(self.path, campaign)
        losses = campaign.losses if isinstance(campaign, Recovery) else Losses()
        self._tell(f"The campaign's file was damaged, and is kept as {aside}\n{losses.describe()}")
        return self._adopt(Database(self.path, writing=True))

    def _sound_copy(self) -> Contents | None:
        if self.contents and not isinstance(self.contents, Database):
            with suppress(*FAULTS):
                check_pages(self.contents.connection)
                return self.contents
        return None

    def _open_read_only(self) -> None:
        """Play on from a file that we cannot write to."""
        try:
            self._replace_contents(campaign := Database(self.path, writing=False))
            campaign.state()
            self._note_edition(campaign)
        except FAULTS as error:
            self._replace_contents(None)
            if is_damage(error):
                with suppress(*FAULTS):
                    self._replace_contents(recovery := Recovery(self.path))
                    self._note_edition(recovery)

    def _note_edition(self, campaign: Contents) -> None:
        self._edition, self._next_id = campaign.edition(), campaign.ids().stop

    def _replace_contents(self, contents: Contents | None) -> None:
        if database := self.writer:
            database.abandon()
        elif self.contents:
            self.contents.close()
        self.contents = contents

    def _release_lock(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None
