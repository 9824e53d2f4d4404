"""Reading rows out of a damaged file, trusting neither its header, its schema nor its trees.

The file's pages are put under a sound first page, and SQLite is asked to read each leaf as a
table of its own. The layouts are those of https://sqlite.org/fileformat.html.
"""

import re
import sqlite3
import struct
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicetray.campaign.storage.connections import PAGE_SIZE, in_memory
from dicetray.campaign.storage.faults import SQL_FAULTS
from dicetray.campaign.storage.files import side_file
from dicetray.campaign.storage.roll_rows import COLUMNS, Row, entry_from
from dicetray.campaign.storage.shared import Shared, digest_of

_STATE_ROOT, _ROLLS_ROOT = 2, 4
_TABLE_LEAF = 13  # a page's first byte
_PAGE_COUNT, _FIRST_FREE, _USER_VERSION = 28, 32, 60  # places in the header
_WAL_HEADER, _FRAME_HEADER = 32, 24
MAX_ID = 10_000_000  # a larger one is damage, and would make the log that long


@dataclass
class Salvage:
    """The rows that a damaged file gave up, and whether those are known to be all."""

    version: int  # as its header claims
    state: dict[str, object] = field(default_factory=dict)
    rolls: dict[int, Row] = field(default_factory=dict)
    shared: Shared = field(default_factory=dict)
    whole_state: bool = False
    whole_log: bool = False

    def add(self, rowid: int, cells: Row) -> bool:
        """Keep a row as whatever its shape shows it to be. Returns whether it is sound."""
        first, second, third = cells[:3]
        if isinstance(second, bytes) and third is None and first == digest_of(second):
            self.shared[first] = second
        elif isinstance(first, str) and second is not None and third is None:
            if not re.fullmatch(r"[\w.-]+", first, re.ASCII) or isinstance(second, bytes):
                return False
            self.state.setdefault(first, second)
        elif first is None and 0 < rowid < MAX_ID:
            row = (rowid, *cells[1:])
            if self.rolls.get(rowid) != row and not entry_from(row, lambda digest: None):
                return False
            self.rolls.setdefault(rowid, row)
        else:
            return False
        return True


def salvage(path: Path) -> Salvage:
    """Read every row that can be read from a damaged file and its `-wal`."""
    image = bytearray(path.read_bytes())
    size = _page_size(image)
    _lay_wal_over(image, path, size)
    found = Salvage(_number(image, _USER_VERSION))
    pages = range(2, len(image) // size + 1)
    free = _free_pages(image, size)  # they may hold rows as they once were
    leaves = [n for n in pages if image[(n - 1) * size] == _TABLE_LEAF and n not in free]
    with closing(in_memory()) as connection:
        connection.execute(f"PRAGMA page_size = {size}")
        connection.execute(f"CREATE TABLE page ({', '.join(COLUMNS)})")
        image[:size] = connection.serialize()[:size]
        struct.pack_into(">I", image, _PAGE_COUNT, len(image) // size)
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
    whole = True
    try:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("UPDATE sqlite_master SET rootpage = ?", (root,))
        connection.execute("PRAGMA writable_schema = RESET")
        for row in connection.execute("SELECT rowid, * FROM page"):
            whole &= found.add(row[0], row[1:])
    except (*SQL_FAULTS, MemoryError):  # a damaged row can claim to be of any size
        return False
    return whole


def _read_singly(connection: sqlite3.Connection, found: Salvage) -> None:
    """Add a page's rows one by one, so that a bad one does not cost its neighbours."""
    with suppress(*SQL_FAULTS):
        for (rowid,) in connection.execute("SELECT rowid FROM page").fetchall():
            with suppress(*SQL_FAULTS, MemoryError):
                for cells in connection.execute("SELECT * FROM page WHERE rowid = ?", (rowid,)):
                    found.add(rowid, cells)


def _page_size(image: bytearray) -> int:
    """The size that the header gives, or ours if that is not a size."""
    sizes = {2**power: 2**power for power in range(9, 16)} | {1: 65_536}
    return sizes.get(int.from_bytes(image[16:18]), PAGE_SIZE)


def _lay_wal_over(image: bytearray, path: Path, size: int) -> None:
    """Fill the image out to whole pages, and put in those that were committed to the `-wal`."""
    wal = b""
    with suppress(FileNotFoundError):
        wal = side_file(path, "-wal").read_bytes()
    pages, length = _committed_pages(wal, size), -(-len(image) // size)
    image += bytes(max([length, _ROLLS_ROOT, *pages]) * size - len(image))
    for number, page in pages.items():
        image[(number - 1) * size : number * size] = page


def _committed_pages(wal: bytes, size: int) -> dict[int, bytes]:
    pages: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    frame, salt = _FRAME_HEADER + size, wal[16:24]
    for start in range(_WAL_HEADER, len(wal) - frame + 1, frame):
        if wal[start + 8 : start + 16] != salt:  # left from an earlier use of the file
            break
        pending[_number(wal, start)] = wal[start + _FRAME_HEADER : start + frame]
        if length := _number(wal, start + 4):  # only a commit gives the file's length
            pages |= {n: page for n, page in pending.items() if 0 < n <= min(length, 2**20)}
            pending = {}
    return pages


def _free_pages(image: bytearray, size: int) -> set[int]:
    free: set[int] = set()
    trunk = _number(image, _FIRST_FREE)
    while 1 < trunk <= len(image) // size and trunk not in free:
        start = (trunk - 1) * size
        count = _number(image, start + 4)
        if count > size // 4 - 2:  # it is no part of the list
            break
        free |= {trunk, *struct.unpack_from(f">{count}I", image, start + 8)}
        trunk = _number(image, start)
    return free


def _number(data: bytes | bytearray, place: int) -> int:
    return int.from_bytes(data[place : place + 4])
