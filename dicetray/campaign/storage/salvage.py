"""Reading rows out of a damaged file, trusting neither its header, its schema nor its trees.

The file's pages are put under a sound first page, and SQLite is asked to read each leaf as a
table of its own. The layouts are those of https://sqlite.org/fileformat.html.
"""

import sqlite3
import struct
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicetray.campaign.storage.connections import PAGE_SIZE, in_memory
from dicetray.campaign.storage.faults import SQL_FAULTS
from dicetray.campaign.storage.files import beside
from dicetray.campaign.storage.roll_rows import COLUMNS, Row
from dicetray.campaign.storage.shared import Shared, digest_of

_STATE_ROOT, _ROLLS_ROOT = 2, 4
_TABLE_LEAF = 13  # a page's first byte
_PAGE_COUNT, _FIRST_FREE, _USER_VERSION = 28, 32, 60  # places in the header
_WAL_HEADER, _FRAME_HEADER = 32, 24
_MAX_ID = 10_000_000  # a larger one is damage, and would make the log that long


@dataclass
class Salvage:
    """The rows that a damaged file gave up, and whether those are known to be all."""

    version: int  # as its header claims
    state: dict[str, object] = field(default_factory=dict)
    rolls: dict[int, Row] = field(default_factory=dict)
    shared: Shared = field(default_factory=dict)
    whole_state: bool = False
    whole_log: bool = False

    def add(self, rowid: int, cells: Row) -> None:
        first, second, third = cells[:3]
        if isinstance(second, bytes) and third is None:
            if first == digest_of(second):
                self.shared[first] = second
        elif isinstance(first, str) and second is not None and third is None:
            self.state.setdefault(first, second)
        elif first is None and third is not None and 0 < rowid < _MAX_ID:
            self.rolls.setdefault(rowid, (rowid, *cells[1:]))


def salvage(path: Path) -> Salvage:
    image = _image(path)
    found = Salvage(_number(image, _USER_VERSION))
    pages = range(2, len(image) // PAGE_SIZE + 1)
    free = _free_pages(image)  # they may hold rows as they once were
    leaves = [n for n in pages if image[(n - 1) * PAGE_SIZE] == _TABLE_LEAF and n not in free]
    with closing(in_memory()) as connection:
        connection.execute(f"CREATE TABLE page ({', '.join(COLUMNS)})")
        image[:PAGE_SIZE] = connection.serialize()[:PAGE_SIZE]
        struct.pack_into(">I", image, _PAGE_COUNT, len(image) // PAGE_SIZE)
        connection.deserialize(image)
        connection.execute("PRAGMA cell_size_check = ON")
        found.whole_state = _read(connection, _STATE_ROOT, found) and bool(found.state)
        found.whole_log = _read(connection, _ROLLS_ROOT, found)
        for leaf in leaves:
            if not _read(connection, leaf, found):
                _read_singly(connection, found)
    return found


def _read(connection: sqlite3.Connection, root: int, found: Salvage) -> bool:
    """Add the rows under a page. Returns whether all of them could be read."""
    try:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("UPDATE sqlite_master SET rootpage = ?", (root,))
        connection.execute("PRAGMA writable_schema = RESET")
        for row in connection.execute("SELECT rowid, * FROM page"):
            found.add(row[0], row[1:])
    except (*SQL_FAULTS, MemoryError):  # a damaged row can claim to be of any size
        return False
    return True


def _read_singly(connection: sqlite3.Connection, found: Salvage) -> None:
    """A long row goes on in other pages, and the loss of one need not cost its neighbours."""
    with suppress(*SQL_FAULTS):
        for (rowid,) in connection.execute("SELECT rowid FROM page").fetchall():
            with suppress(*SQL_FAULTS, MemoryError):
                for cells in connection.execute("SELECT * FROM page WHERE rowid = ?", (rowid,)):
                    found.add(rowid, cells)


def _image(path: Path) -> bytearray:
    """The file in whole pages, with what was committed to its `-wal` laid over it."""
    image, wal = bytearray(path.read_bytes()), b""
    with suppress(FileNotFoundError):
        wal = beside(path, "-wal").read_bytes()
    pages, length = _committed(wal), -(-len(image) // PAGE_SIZE)
    image += bytes(max([length, _ROLLS_ROOT, *pages]) * PAGE_SIZE - len(image))
    for number, page in pages.items():
        image[(number - 1) * PAGE_SIZE : number * PAGE_SIZE] = page
    return image


def _committed(wal: bytes) -> dict[int, bytes]:
    pages: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    frame, salt = _FRAME_HEADER + PAGE_SIZE, wal[16:24]
    for start in range(_WAL_HEADER, len(wal) - frame + 1, frame):
        if wal[start + 8 : start + 16] != salt:  # left from an earlier use of the file
            break
        pending[_number(wal, start)] = wal[start + _FRAME_HEADER : start + frame]
        if length := _number(wal, start + 4):  # only a commit gives the file's length
            pages |= {n: page for n, page in pending.items() if 0 < n <= min(length, 2**20)}
            pending = {}
    return pages


def _free_pages(image: bytearray) -> set[int]:
    free: set[int] = set()
    trunk = _number(image, _FIRST_FREE)
    while 1 < trunk <= len(image) // PAGE_SIZE and trunk not in free:
        start = (trunk - 1) * PAGE_SIZE
        count = _number(image, start + 4)
        if count > PAGE_SIZE // 4 - 2:  # it is no part of the list
            break
        free |= {trunk, *struct.unpack_from(f">{count}I", image, start + 8)}
        trunk = _number(image, start)
    return free


def _number(data: bytes | bytearray, place: int) -> int:
    return int.from_bytes(data[place : place + 4])
