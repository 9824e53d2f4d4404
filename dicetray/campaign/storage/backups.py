"""Backups: whole copies of a table, each in one file."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import date
from pathlib import Path

from dicetray.campaign.storage.connections import alone, check, closed_on_error, copy_to, in_memory
from dicetray.campaign.storage.contents import Contents
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.faults import FAULTS, Damaged, cause
from dicetray.campaign.storage.files import FILE_NAME, LOCK_NAME, PART, backups_in, beside
from dicetray.mechanics import RuleError

KEPT = 10  # daily ones


@contextmanager
def refusing(doing: str) -> Iterator[None]:
    """Turn a fault into a sentence for the user."""
    try:
        yield
    except FAULTS as error:
        raise RuleError(f"Cannot {doing}: {cause(error)}.") from error


def refuse_own_file(path: Path, folder: Path) -> None:
    """Raise OSError if writing there would harm the table that is kept in `folder`."""
    live = (beside(folder / FILE_NAME, ending) for ending in ("", "-wal", "-shm"))
    for own in (*live, beside(folder / LOCK_NAME, "")):
        # Some disks ignore case, so the names alone do not settle it.
        if own == beside(path, "") or (own.exists() and path.exists() and own.samefile(path)):
            raise OSError(errno.EEXIST, "that is one of the table's own files")


@contextmanager
def write_backup(campaign: Contents, path: Path, folder: Path | None) -> Iterator[Contents]:
    """Write a checked copy of the table that is kept in `folder`. The block may amend it."""
    if folder:
        refuse_own_file(path, folder)
    with copy_to(campaign.connection, path) as connection:
        check(connection)
        yield Contents(connection)


def read_backup(path: Path) -> Contents:
    """A checked copy in memory, in today's format."""
    if not path.is_file():
        raise Damaged("that is not a file" if path.exists() else "there is no such file")
    with closing(Database(path, writing=False)) as database:
        backup = Contents(in_memory(database.connection))
    with closed_on_error(backup.connection):
        check(backup.connection)
        if backup.unreadable_state():
            raise Damaged("part of its state cannot be read")
    return backup


def newest_first(folder: Path) -> list[Path]:
    """The daily backups, and then those that upgrades made."""
    backups = backups_in(folder)
    return [
        path
        for kind in ("daily", "format")
        for path in sorted(backups.glob(f"{kind}-*.sqlite"), reverse=True)
    ]


def back_up_daily(database: Database) -> None:
    """Back up the table as it was at its last merge, unless today has its backup."""
    folder = backups_in(database.path.parent)
    path = folder / f"daily-{date.today()}.sqlite"
    if path.exists():
        return
    check(database.connection)  # a damaged table must not push a sound backup out
    folder.mkdir(exist_ok=True)
    as_found = (
        closing(alone(database.path)) if database.merged else nullcontext(database.connection)
    )
    with as_found as source, copy_to(source, path):
        pass
    older = sorted(set(folder.glob("daily-????-??-??.sqlite")) - {path}, reverse=True)
    for old in (*older[KEPT - 1 :], *folder.glob(f".*{PART}*")):  # a kill leaves its part
        old.unlink()
