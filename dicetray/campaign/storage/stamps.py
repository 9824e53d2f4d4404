"""Stamps, which tell whether a `-wal` was written for the file that lies beside it.

SQLite cannot tell, and would lay the pages of one campaign over another that was copied into its
place. So each write puts a stamp in the header, as `application_id`: its low half is random, and
its high half is the low half of the stamp in the file alone.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from dicetray.campaign.storage.connections import check_pages, connect, connect_without_wal, pragma
from dicetray.campaign.storage.faults import FAULTS, is_damage
from dicetray.campaign.storage.files import dated_path, side_file, size

_HALF = 2**15


def stamp_of(connection: sqlite3.Connection) -> int:
    """The database's stamp. Format 1 has none, which reads as 0."""
    return pragma(connection, "application_id")


def base_of(stamp: int, merged: bool) -> int:
    """The next stamp's high half. `merged` is whether this one has reached the file itself."""
    return (stamp if merged else stamp // _HALF) % _HALF


def put_stamp(connection: sqlite3.Connection, base: int) -> None:
    own = int.from_bytes(os.urandom(4)) % (_HALF - 1) + 1
    connection.execute(f"PRAGMA application_id = {base * _HALF + own}")


def wal_is_stale(path: Path, thorough: bool) -> bool:
    """Whether the file is sound alone, and its `-wal` is another's.

    Without stamps that shows only in the two being unsound together, which takes `thorough`.
    """
    if not size(side_file(path, "-wal")):
        return False
    try:
        with closing(connect(path, "mode=ro")) as both, closing(connect_without_wal(path)) as one:
            newest, own = stamp_of(both), stamp_of(one)
            if own == newest or base_of(own, True) == base_of(newest, False):
                if thorough:
                    check_pages(both)
                return False
    except FAULTS as error:
        if not is_damage(error):
            return False
    try:
        with closing(connect_without_wal(path)) as one:
            check_pages(one)
    except FAULTS:
        return False
    return True


def set_wal_aside(path: Path) -> Path | None:
    """Clear the side files away. Returns where the `-wal` went, if it held anything."""
    wal, aside = side_file(path, "-wal"), None
    if size(wal):
        aside = wal.rename(side_file(dated_path(wal.parent, "stale"), "-wal"))
    for ending in ("-wal", "-shm"):
        side_file(path, ending).unlink(missing_ok=True)
    return aside
