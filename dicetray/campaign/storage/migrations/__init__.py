"""Upgrades: one step from each format to the next.

A new campaign is an empty one of format 1, upgraded, so that all files have the same schema.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

from dicetray.campaign.storage.connections import in_memory, pragma, transaction
from dicetray.campaign.storage.faults import Damaged, TooNew
from dicetray.campaign.storage.migrations import format_1, to_format_2, to_format_3

# To change the format, add a step.
STEPS: list[Callable[[sqlite3.Connection], None]] = [to_format_2.upgrade, to_format_3.upgrade]
FORMAT = len(STEPS) + 1


def upgrade_to(connection: sqlite3.Connection, to: int = FORMAT) -> None:
    """Take every step up to that format, in one transaction."""
    with transaction(connection):
        for found in range(pragma(connection, "user_version"), to):
            STEPS[found - 1](connection)
            connection.execute(f"PRAGMA user_version = {found + 1}")


def empty_database(version: int = FORMAT) -> sqlite3.Connection:
    """An empty campaign in memory."""
    connection = in_memory()
    connection.executescript(format_1.SCHEMA)
    upgrade_to(connection, version)
    return connection


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The file's format. Raises unless it is one of ours, with that format's columns."""
    found = pragma(connection, "user_version")
    # A known format under a stray high byte is damage, rather than hundreds of releases ahead.
    if found > FORMAT and not 1 <= found % 256 <= FORMAT:
        raise TooNew(path, found, FORMAT)
    if not 1 <= found <= FORMAT or _shape(connection) != _shape_of(found):
        raise Damaged("it does not hold a Dice Tray campaign")
    return found


def _shape(connection: sqlite3.Connection) -> list[object]:
    asked = ("table_info(state)", "table_info(rolls)", "table_info(shared)", "auto_vacuum")
    return [connection.execute(f"PRAGMA {question}").fetchall() for question in asked]


@cache
def _shape_of(version: int) -> list[object]:
    with closing(empty_database(version)) as connection:
        return _shape(connection)
