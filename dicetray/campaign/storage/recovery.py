"""Making a sound table out of a damaged file and the backups beside it."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from dicetray.campaign.storage.backups import newest_first, read_backup
from dicetray.campaign.storage.connections import copy_to, transaction
from dicetray.campaign.storage.contents import INTO_ROLLS, SELECT_ROLLS, SELECT_STATE, Contents
from dicetray.campaign.storage.faults import FAULTS
from dicetray.campaign.storage.files import beside, dated, sync
from dicetray.campaign.storage.migrations import FORMAT, blank, climb, format_1
from dicetray.campaign.storage.salvage import Salvage, salvage
from dicetray.campaign.storage.shared import SELECT_SHARED, write_shared
from dicetray.campaign.storage.state_rows import state_from, with_everyone


class Rescued(Contents):
    """A table in memory, with all that a damaged file and its backups still hold."""

    def __init__(self, path: Path) -> None:
        found = salvage(path)
        version = _format_of(found)
        super().__init__(blank(version))
        self.backup: Path | None = None  # the one that filled gaps
        self._take(found)
        climb(self.connection)
        write_shared(self.connection, found.shared)
        # An upgrade gives out ids as it meets names, so another file's would not match.
        if version > 1:
            self._fall_back(path.parent, found)
        self._mend_state()

    def _take(self, found: Salvage) -> None:
        columns = self.connection.execute("PRAGMA table_info(rolls)").fetchall()
        # A row that is older than a column does not hold that column's default.
        values = ", ".join(f"coalesce(?, {default or 'NULL'})" for *_, default, _ in columns)
        rolls = (row[: len(columns)] for row in found.rolls.values())
        with transaction(self.connection):
            self.connection.execute("DELETE FROM state")
            self.connection.executemany("INSERT INTO state VALUES (?, ?)", found.state.items())
            self.connection.executemany(f"INSERT OR IGNORE INTO rolls VALUES ({values})", rolls)

    def _fall_back(self, folder: Path, found: Salvage) -> None:
        if found.whole_log and found.whole_state and not self.unreadable_state():
            return
        for path in newest_first(folder):
            with suppress(*FAULTS), closing(read_backup(path)) as backup:
                if self._same_table(backup):
                    self.backup = path if self._fill_gaps(backup, found) else None
                    return

    def _same_table(self, backup: Contents) -> bool:
        """After a restore, the folder also holds backups of play that was given up."""
        query = "SELECT id, time, setup FROM rolls"
        theirs = {row[0]: row for row in backup.connection.execute(query)}
        alike = [
            row == theirs[row[0]] for row in self.connection.execute(query) if row[0] in theirs
        ]
        return alike.count(False) <= 1 and (any(alike) or not alike)  # one may be the damage

    def _fill_gaps(self, backup: Contents, found: Salvage) -> bool:
        """Returns whether the backup had anything that was lost."""
        unreadable, before = self.unreadable_state(), self.connection.total_changes
        rows = [
            (key, value)
            for key, value in backup.connection.execute(SELECT_STATE)
            if key in unreadable or not (found.whole_state or key in found.state)
        ]
        with transaction(self.connection):
            self.connection.executemany("REPLACE INTO state VALUES (?, ?)", rows)
            write_shared(self.connection, dict(backup.connection.execute(SELECT_SHARED)))
            if not found.whole_log:
                rolls = backup.connection.execute(SELECT_ROLLS)
                self.connection.executemany(f"INSERT OR IGNORE {INTO_ROLLS}", rolls)
        return self.connection.total_changes > before

    def _mend_state(self) -> None:
        state, unreadable = state_from(self.connection.execute(SELECT_STATE))
        query = """
            SELECT roller FROM rolls UNION
            SELECT value FROM rolls, json_each(iif(json_valid(people), people, '{}'))
            WHERE typeof(people) = 'text'
        """
        in_log = [who for (who,) in self.connection.execute(query) if isinstance(who, int)]
        self.connection.executemany("DELETE FROM state WHERE key = ?", zip(unreadable))
        self.write(with_everyone(state, in_log), None, ())


def _format_of(found: Salvage) -> int:
    """The rows say more surely than the header, which may be what is damaged."""
    if "identity" in found.state:
        return found.version if 3 <= found.version <= FORMAT else FORMAT
    if "characters" in found.state:
        return found.version if 2 <= found.version <= FORMAT else 2
    if format_1.OWN_KEYS & found.state.keys():
        return 1
    return found.version if found.rolls and 1 <= found.version <= FORMAT else FORMAT


def replace_damaged(path: Path, campaign: Contents) -> Path:
    """Put the table in the damaged file's place, and return where that is kept.

    It is copied rather than moved, so that a kill never leaves the folder without a table.
    """
    aside = dated(path.parent, "damaged")
    kept = {beside(path, end): beside(aside, end) for end in ("", "-wal")}
    try:
        with copy_to(campaign.connection, path):
            for old, new in kept.items():
                if old.exists() and (old.stat().st_size or new.suffix == aside.suffix):
                    shutil.copyfile(old, new)
                    sync(new)
            for ending in ("-shm", "-wal"):
                beside(path, ending).unlink(missing_ok=True)
    except FAULTS:
        if all(old.exists() for old, new in kept.items() if new.exists()):
            for new in kept.values():  # nothing is lost, and each new try would leave another
                new.unlink(missing_ok=True)
        raise
    return aside
