"""The files that a backup or an export must never replace."""

import errno
from pathlib import Path

from dicetray.campaign.storage.files import (
    FILE_NAME,
    IDENTITY_NAME,
    LOCK_NAME,
    backups_in,
    side_file,
)

_LIVE_NAMES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", LOCK_NAME, IDENTITY_NAME)
_SQLITE = b"SQLite format 3\0"
_WAL_MODE = slice(18, 20), b"\2\2"  # its place in the header, and its value


def check_backup_target(path: Path, folder: Path | None) -> None:
    """Raise OSError if a backup there would harm any campaign. `folder` holds the one in play."""
    _refuse_live_file(path, folder)
    place, value = _WAL_MODE
    if _header(path).startswith(_SQLITE) and _header(path)[place] == value:
        raise OSError(errno.EEXIST, "that is a database that is played on, and not a backup")
    parent = side_file(path, "").parent
    if path.exists() and parent == backups_in(parent.parent) and _holds_campaign(parent.parent):
        raise OSError(errno.EEXIST, "that is one of a campaign's own backups")


def check_export_target(path: Path, folder: Path | None) -> None:
    """Raise OSError if an export there would replace any campaign or any backup."""
    _refuse_live_file(path, folder)
    if _header(path).startswith(_SQLITE):
        raise OSError(errno.EEXIST, "that is a backup or another database")


def _refuse_live_file(path: Path, folder: Path | None) -> None:
    """Raise OSError for one of a campaign's own files.

    Call it before reading the path, since closing a file drops SQLite's own locks on it.
    """
    for name in (path, side_file(path, "")):  # as given, and where a link leads
        in_use = name.parent == folder or _holds_campaign(name.parent)
        if in_use and name.name.casefold() in _LIVE_NAMES:
            raise OSError(errno.EEXIST, "that is one of a campaign's own files")
    for ending in ("", "-wal", "-shm") if folder and path.exists() else ():
        own = side_file(Path(folder or "", FILE_NAME), ending)
        if own.exists() and own.samefile(path):
            raise OSError(errno.EEXIST, "that is one of a campaign's own files")


def _holds_campaign(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


def _header(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(20)
