"""A campaign's identity, which ties it to its own backups.

It is a row of the state, and is copied to a small file so that it outlasts any damage. A restore
makes a new one, so that recovery never brings back play that was given up.
"""

import json
import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from dicetray.campaign.storage.files import IDENTITY_NAME, write_text

IDENTITY = "identity"  # its key in the state


def new_identity() -> str:
    return os.urandom(16).hex()


def parse_identity(stored: object) -> str | None:
    """The identity in a stored value, or None if that is missing or damaged."""
    found = re.fullmatch(r'"([0-9a-f]{32})"', str(stored))
    return found[1] if found else None


def identity_of(connection: sqlite3.Connection) -> str | None:
    """The identity of the campaign in a database. Formats 1 and 2 have none."""
    rows = connection.execute("SELECT value FROM state WHERE key = ?", (IDENTITY,)).fetchall()
    return parse_identity(rows[0][0]) if rows else None


def put_identity(connection: sqlite3.Connection, identity: str) -> None:
    connection.execute("REPLACE INTO state VALUES (?, ?)", (IDENTITY, json.dumps(identity)))


def noted_identity(folder: Path) -> str | None:
    """The identity of the campaign that was last written in this folder."""
    with suppress(OSError), (folder / IDENTITY_NAME).open(errors="replace") as file:
        return parse_identity(file.read(100))
    return None


def note_identity(folder: Path, identity: str | None) -> None:
    """Copy the identity to its file. Play does not depend on that, so a failure is ignored."""
    if identity and identity != noted_identity(folder):
        with suppress(OSError):
            write_text(folder / IDENTITY_NAME, json.dumps(identity))
