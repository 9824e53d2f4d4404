"""Backups: whole copies of a campaign, each in one file."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import date, datetime
from pathlib import Path

from dicetray.campaign.storage.connections import (
    check_pages,
    close_on_error,
    connect_without_wal,
    copy_to,
    in_memory,
)
from dicetray.campaign.storage.contents import Contents
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.faults import FAULTS, Damaged
from dicetray.campaign.storage.files import PART, backups_in
from dicetray.campaign.storage.identity import identity_of
from dicetray.campaign.storage.migrations import FORMAT, format_of, upgrade_to
from dicetray.campaign.storage.overwriting import check_backup_target

DAYS_KEPT = 10


@contextmanager
def write_backup(campaign: Contents, path: Path, folder: Path | None) -> Iterator[Contents]:
    """Write a checked copy of the campaign that is kept in `folder`. The block may amend it."""
    check_backup_target(path, folder)
    with copy_to(campaign.connection, path) as connection:
        check_pages(connection)
        yield Contents(connection)


def read_backup(path: Path) -> Contents:
    """A checked copy of a backup in memory, in today's format."""
    if not path.is_file():
        raise Damaged("that is not a file" if path.exists() else "there is no such file")
    with closing(Database(path, writing=False)) as database:
        backup = Contents(in_memory(database.connection))
    with close_on_error(backup.connection):
        check_pages(backup.connection)
        if backup.unreadable_state():
            raise Damaged("part of its state cannot be read")
    return backup


def own_backups(
    folder: Path, identity: str | None, version: int = FORMAT
) -> Iterator[tuple[Path, Contents]]:
    """A campaign's sound automatic backups, newest first, each in memory and in that format.

    With no identity to go by, they are those that were made since the folder's last restore.
    """
    backups = backups_in(folder)
    restores = [] if identity else backups.glob("before-restore-*.sqlite")
    since = max(map(_when, restores), default="")
    paths = (*backups.glob("daily-*.sqlite"), *backups.glob("format-*.sqlite"))
    for path in sorted(paths, key=_when, reverse=True):
        if _when(path) < since:
            return
        if backup := _read_if_own(path, identity, version):
            with closing(backup):
                yield path, backup


def _when(backup: Path) -> str:
    """The digits of the date and time in a backup's name."""
    return re.sub(r"^format-\d+|\D", "", backup.name)


def _read_if_own(path: Path, identity: str | None, version: int) -> Contents | None:
    with suppress(*FAULTS), closing(connect_without_wal(path)) as file:
        # An older format has no identity until it is upgraded.
        if format_of(file, path) > version or (
            identity and identity_of(file) not in (None, identity)
        ):
            return None
        backup = Contents(in_memory(file))
        with close_on_error(backup.connection):
            check_pages(backup.connection)
            upgrade_to(backup.connection, version)
            if identity in (None, identity_of(backup.connection)):
                return backup
        backup.close()
    return None


def back_up_daily(database: Database) -> None:
    """Back up the campaign as it was at its last merge, unless it has a backup from today."""
    folder, today = backups_in(database.path.parent), f"daily-{date.today()}"
    if identity_of(database.connection) in map(_identity_in, folder.glob(f"{today}*.sqlite")):
        return
    check_pages(database.connection)  # a damaged campaign must not push a sound backup out
    folder.mkdir(exist_ok=True)
    path = folder / f"{today}.sqlite"
    if path.exists():  # from before a restore
        path = folder / f"{today}-{datetime.now():%H%M%S-%f}.sqlite"
    as_found = (
        closing(connect_without_wal(database.path))
        if database.merged
        else nullcontext(database.connection)
    )
    with as_found as source, copy_to(source, path):
        pass
    _prune(folder, today)


def _identity_in(backup: Path) -> str | None:
    with suppress(*FAULTS), closing(connect_without_wal(backup)) as connection:
        return identity_of(connection)
    return None


def _prune(folder: Path, today: str) -> None:
    """Delete the daily backups of all but the last days, and any part that a kill has left."""
    days = {path: path.name[: len(today)] for path in folder.glob("daily-????-??-??*.sqlite")}
    too_old = sorted(set(days.values()) - {today}, reverse=True)[DAYS_KEPT - 1 :]
    for path in (*(path for path in days if days[path] in too_old), *folder.glob(f".*{PART}*")):
        path.unlink()
