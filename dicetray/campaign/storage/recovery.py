"""Making a sound campaign out of a damaged file and the backups beside it."""

import shutil
from pathlib import Path

from dicetray.campaign.storage.backups import own_backups
from dicetray.campaign.storage.connections import copy_to, transaction
from dicetray.campaign.storage.contents import LOG_LENGTH, SELECT_STATE, Contents, is_json
from dicetray.campaign.storage.faults import FAULTS
from dicetray.campaign.storage.files import dated_path, side_file, sync
from dicetray.campaign.storage.identity import (
    IDENTITY,
    identity_of,
    new_identity,
    noted_identity,
    parse_identity,
    put_identity,
)
from dicetray.campaign.storage.losses import Losses
from dicetray.campaign.storage.migrations import FORMAT, empty_database, format_1, upgrade_to
from dicetray.campaign.storage.roll_rows import COLUMNS, Row, entry_from, is_whole
from dicetray.campaign.storage.salvage import MAX_ID, Salvage, salvage
from dicetray.campaign.storage.shared import SELECT_SHARED, digest_of, write_shared
from dicetray.campaign.storage.state_rows import state_from, with_lost_characters

_TIME, _WHAT, _ANSWERS, _PICTURE, _FACTS = map(
    COLUMNS.index, ("time", "what", "answers", "picture", "facts")
)


class Recovery(Contents):
    """A campaign in memory, with all that a damaged file and its backups still hold.

    The rows are gathered in the file's own format, and only then upgraded.
    """

    def __init__(self, path: Path) -> None:
        self._found = found = salvage(path)
        self._version = _format_of(found)
        self._whole: set[int] = set()  # the rolls that have been checked
        self.losses = Losses(unsure_of_state=not found.whole_state)
        identity = parse_identity(found.state.pop(IDENTITY, None))
        if self._version >= 3:
            identity = identity or noted_identity(path.parent)
        length = _log_length(found.state.pop(LOG_LENGTH, None))
        self._last_roll = max([length or 0, *found.rolls])
        self._fill_from_backups(path.parent, identity)
        self.losses.lost_rolls = self._missing_rolls()
        if length is None and not found.whole_log:
            self.losses.unsure_after = self._last_roll
        super().__init__(empty_database(self._version))
        self._insert_rows()
        upgrade_to(self.connection)
        put_identity(self.connection, identity or identity_of(self.connection) or new_identity())
        self._mend_state()

    def _fill_from_backups(self, folder: Path, identity: str | None) -> None:
        """Take what is missing from the newest backup, and then from older ones."""
        newest, rolls = True, self._found.rolls
        for path, backup in own_backups(folder, identity, self._version):
            theirs = {row[0]: row for row in backup.connection.execute("SELECT * FROM rolls")}
            if not _same_play(rolls, theirs):
                continue
            if newest and not self._found.whole_log:
                self._last_roll = max([self._last_roll, *theirs])
            gave = [self._fill_state(backup), self._fill_rolls(backup, theirs)]
            if any(gave):
                self.losses.backups.append(path)
            newest = False
            unreadable = self._unreadable_keys(self._found.state)
            if not (unreadable or self._missing_rolls() or self._spoilt_rolls()):
                return

    def _fill_state(self, backup: Contents) -> bool:
        """Take the state rows that are missing or unreadable. Returns whether there were any."""
        found, theirs = self._found, dict(backup.connection.execute(SELECT_STATE))
        wanted = self._unreadable_keys(found.state)
        if not found.whole_state:
            wanted |= theirs.keys() - found.state.keys()
        sound = theirs.keys() - self._unreadable_keys(theirs) - {IDENTITY, LOG_LENGTH}
        self.losses.keys_from_backups += sorted(wanted & sound)
        found.state |= {key: theirs[key] for key in wanted & sound}
        return bool(wanted & sound)

    def _unreadable_keys(self, rows: dict[str, object]) -> set[str]:
        if self._version == FORMAT:
            return state_from(rows.items())[1]
        return {key for key, value in rows.items() if not is_json(value)}

    def _fill_rolls(self, backup: Contents, theirs: dict[int, Row]) -> bool:
        """Take the rolls that are missing, and mend spoilt ones. Returns whether there were any."""
        rolls, shared, spoilt = self._found.rolls, self._found.shared, self._spoilt_rolls()
        for digest, content in (
            backup.connection.execute(SELECT_SHARED) if self._version >= 3 else ()
        ):
            if isinstance(content, bytes) and digest_of(content) == digest:
                shared[digest] = content
        for number in self._spoilt_rolls() & theirs.keys():
            ours, row = rolls[number], theirs[number]
            # Only its picture: the roll may have been struck or revealed since.
            if row[_ANSWERS] == ours[_ANSWERS] and is_whole(row, shared.get):
                rolls[number] = (*ours[:_PICTURE], row[_PICTURE], *ours[_PICTURE + 1 :])
        missing = self._missing_rolls()
        taken = {n: theirs[n] for n in missing if n in theirs and entry_from(theirs[n], shared.get)}
        mended = spoilt - self._spoilt_rolls()
        rolls |= taken
        self.losses.rolls_from_backups += len(taken)
        return bool(taken or mended)

    def _missing_rolls(self) -> list[int]:
        return [n for n in range(1, self._last_roll + 1) if n not in self._found.rolls]

    def _spoilt_rolls(self) -> set[int]:
        """The rolls that can be read, but lack their picture or something that they share."""
        found = self._found
        unchecked = found.rolls.keys() - self._whole
        self._whole |= {n for n in unchecked if is_whole(found.rolls[n], found.shared.get)}
        return unchecked - self._whole

    def _insert_rows(self) -> None:
        found = self._found
        columns = self.connection.execute("PRAGMA table_info(rolls)").fetchall()
        # A row that is older than a column does not hold that column's default.
        values = ", ".join(f"coalesce(?, {default or 'NULL'})" for *_, default, _ in columns)
        rolls = (row[: len(columns)] for row in found.rolls.values())
        with transaction(self.connection):
            self.connection.execute("DELETE FROM state")
            self.connection.executemany("INSERT INTO state VALUES (?, ?)", found.state.items())
            self.connection.executemany(f"INSERT OR IGNORE INTO rolls VALUES ({values})", rolls)
            if self._version >= 3:
                write_shared(self.connection, found.shared)
        self._found = Salvage(self._version)  # a long log is not held twice

    def _mend_state(self) -> None:
        """Drop the rows that are still unreadable, and give every id in use a character."""
        state, unreadable = state_from(self.connection.execute(SELECT_STATE))
        self.losses.lost_keys = sorted(key.removeprefix("unreadable.") for key in unreadable)
        query = """
            SELECT roller FROM rolls UNION
            SELECT value FROM rolls, json_each(iif(json_valid(people), people, '{}'))
            WHERE typeof(people) = 'text'
        """
        in_log = [who for (who,) in self.connection.execute(query) if isinstance(who, int)]
        self.connection.executemany("DELETE FROM state WHERE key = ?", zip(unreadable))
        self.write(with_lost_characters(state, in_log), None, ())


def backups_can_mend(campaign: Contents, folder: Path, spoilt: set[int]) -> bool:
    """Whether one of the campaign's backups holds any of these rolls whole."""
    backups = own_backups(folder, identity_of(campaign.connection)) if spoilt else ()
    checks = (backup.check_rolls(range(n, n + 1)) for _, backup in backups for n in spoilt)
    return any(any(checked.values()) for checked in checks)


def _same_play(ours: dict[int, Row], theirs: dict[int, Row]) -> bool:
    """Whether two logs agree. That tells campaigns apart where an old format has no identity."""
    common = ours.keys() & theirs.keys()
    unlike = [
        n
        for n in common
        if (ours[n][_TIME], ours[n][_WHAT]) != (theirs[n][_TIME], theirs[n][_WHAT])
        and entry_from(theirs[n], lambda digest: None)
    ]
    return not unlike or len(unlike) == 1 < len(common)  # one may be the damage


def _format_of(found: Salvage) -> int:
    """The file's format. Its rows say that more surely than its header, which may be damaged."""
    has_facts = any(row[_FACTS] is not None for row in found.rolls.values())
    if has_facts or found.state.keys() & {IDENTITY, LOG_LENGTH}:
        return found.version if 3 <= found.version <= FORMAT else FORMAT
    if "characters" in found.state:
        return found.version if 2 <= found.version <= FORMAT else 2
    if format_1.OWN_KEYS & found.state.keys():
        return 1
    return found.version if found.rolls and 1 <= found.version <= FORMAT else FORMAT


def _log_length(stored: object) -> int | None:
    text = str(stored)
    return int(text) if text.isdecimal() and len(text) < len(str(MAX_ID)) else None


def replace_damaged(path: Path, campaign: Contents) -> Path:
    """Put the campaign in the damaged file's place, and return where that is kept.

    It is copied rather than moved, so that a kill never leaves the folder without a campaign.
    """
    aside = dated_path(path.parent, "damaged")
    kept = {side_file(path, end): side_file(aside, end) for end in ("", "-wal")}
    try:
        with copy_to(campaign.connection, path):
            for old, new in kept.items():
                if old.exists() and (old.stat().st_size or new.suffix == aside.suffix):
                    shutil.copyfile(old, new)
                    sync(new)
            for ending in ("-shm", "-wal"):
                side_file(path, ending).unlink(missing_ok=True)
    except FAULTS:
        if all(old.exists() for old, new in kept.items() if new.exists()):
            for new in kept.values():  # nothing is lost, and each new try would leave another
                new.unlink(missing_ok=True)
        raise
    return aside
