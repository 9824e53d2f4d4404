"""Plain reading and writing of a campaign in today's format, in a file or in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache, partial

from dicetray.campaign.log.check_json import storable
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.search import SEARCHED, Search
from dicetray.campaign.state import State
from dicetray.campaign.storage.connections import transaction
from dicetray.campaign.storage.roll_rows import COLUMNS, entry_from, is_whole, row_of
from dicetray.campaign.storage.shared import Shared, read_shared, write_shared
from dicetray.campaign.storage.stamps import put_stamp, stamp_of
from dicetray.campaign.storage.state_rows import changed_rows, state_from

PAGE = 500  # rolls to a query
LOG_LENGTH = "log_length"  # a key of the state, by which recovery knows of lost last rolls
SELECT_STATE = "SELECT key, value FROM state"
SELECT_ROLLS = f"SELECT {', '.join(COLUMNS)} FROM rolls WHERE id >= ? AND id < ? ORDER BY id"
INTO_ROLLS = f"INTO rolls ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))})"


def is_json(value: object) -> bool:
    """Whether a state row's value is JSON, which is all that can be asked of an older format's."""
    try:
        json.loads(str(value))
    except ValueError:
        return False
    return True


class Contents:
    """The state and the rolls that one connection holds."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.unreadable: set[int] = set()  # the rolls that have been met and left out
        self._base = 0  # of the next stamp

    def close(self) -> None:
        self.connection.close()

    def state(self) -> State:
        """The stored state. A row that cannot be read takes its default."""
        return state_from(self.connection.execute(SELECT_STATE))[0]

    def unreadable_state(self) -> set[str]:
        return state_from(self.connection.execute(SELECT_STATE))[1]

    def ids(self) -> range:
        """The ids of the rolls. They have no gaps, unless damage has lost some."""
        query = "SELECT (SELECT min(id) FROM rolls), (SELECT max(id) FROM rolls)"
        first, last = self.connection.execute(query).fetchone()
        return range(first or 1, (last or 0) + 1)

    def entries(self, ids: range) -> Iterator[Entry]:
        """The rolls, read a page at a time, since an open query holds up the writer's merge."""
        for start in ids[::PAGE]:
            page = start, min(start + PAGE, ids.stop)
            look_up = cache(partial(read_shared, self.connection))
            for row in self.connection.execute(SELECT_ROLLS, page).fetchall():
                if entry := entry_from(row, look_up):
                    yield entry
                else:
                    self.unreadable.add(row[0])

    def check_rolls(self, ids: range) -> dict[int, bool]:
        """For each of these rolls that has a row, whether all of it can be read."""
        look_up = cache(partial(read_shared, self.connection))
        rows = self.connection.execute(SELECT_ROLLS, (ids.start, ids.stop))
        return {row[0]: is_whole(row, look_up) for row in rows}

    def likely_matches(self, search: Search, before: int, most: int) -> list[int]:
        """The ids of rolls that may match, newest first. `Search.matches` has the last word."""
        # SQLite's own functions fold only ASCII.
        self.connection.create_function("fold", 1, lambda text: str(text).casefold())
        text = " || ' ' || ".join(SEARCHED)
        query = (
            f"SELECT id FROM rolls WHERE id < ? AND (? OR roller = ? OR instr(people, ?)) "
            f"AND instr(fold({text}), ?) ORDER BY id DESC LIMIT ?"
        )
        longest = storable(max(search.words, key=len, default=""))
        values = before, not search.who, search.who, f":{search.who}", longest, most
        return [number for (number,) in self.connection.execute(query, values)]

    def is_empty(self) -> bool:
        return not self.ids() and self.state() == State()

    def edition(self) -> object:
        """A value that differs once anyone has written."""
        return stamp_of(self.connection) or (self.state(), self.ids())

    def write(self, state: State, before: State | None, entries: Iterable[Entry]) -> None:
        """Write the rolls, and whatever in the state differs from `before`, in one transaction."""
        shared: Shared = {}
        rolls, changes = [row_of(entry, shared) for entry in entries], changed_rows(state, before)
        if not (rolls or changes):
            return
        # Only a roll waits for the disk, against a power cut. A crash loses nothing either way.
        self.connection.execute(f"PRAGMA synchronous = {'FULL' if rolls else 'NORMAL'}")
        with transaction(self.connection):
            self.connection.executemany(f"REPLACE {INTO_ROLLS}", rolls)
            write_shared(self.connection, shared)
            if rolls:
                length = LOG_LENGTH, self.ids().stop - 1
                self.connection.execute("REPLACE INTO state VALUES (?, ?)", length)
            self.connection.executemany("REPLACE INTO state VALUES (?, ?)", changes)
            put_stamp(self.connection, self._base)
