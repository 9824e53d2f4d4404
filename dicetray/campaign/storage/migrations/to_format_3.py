"""Format 2 to format 3: a campaign gets an identity, and a rule is stored once."""

import json
import sqlite3
import zlib
from functools import lru_cache

import msgspec

from dicetray.campaign.storage.migrations.state_to_format_3 import convert_state
from dicetray.campaign.storage.shared import (
    LARGE_CHART,
    Shared,
    digest_of,
    share_chart,
    share_rules,
    write_shared,
)

_TRAY_KEYS = ("proof", "settled", "chance")  # the rest of a picture is its chart


def upgrade(connection: sqlite3.Connection) -> None:
    identity = _derive_identity(connection)
    connection.execute("ALTER TABLE rolls ADD COLUMN facts TEXT NOT NULL DEFAULT '{}'")
    connection.execute("CREATE TABLE shared (digest TEXT PRIMARY KEY, content BLOB NOT NULL)")
    convert_state(connection)  # while each roll is still whole
    _share_rules_and_charts(connection)
    connection.execute("REPLACE INTO state VALUES ('identity', ?)", (json.dumps(identity),))
    connection.execute("REPLACE INTO state SELECT 'log_length', coalesce(max(id), 0) FROM rolls")


def _derive_identity(connection: sqlite3.Connection) -> str:
    """An identity that the campaign's older backups also get, when they are upgraded."""
    first_roll = connection.execute("SELECT id, time, what FROM rolls ORDER BY id LIMIT 1")
    rows = first_roll.fetchall() or connection.execute("SELECT * FROM state ORDER BY 1").fetchall()
    return digest_of(ascii(rows).encode())


def _share_rules_and_charts(connection: sqlite3.Connection) -> None:
    shared: Shared = {}

    @lru_cache
    def without_rules(setup: bytes) -> str:  # bytes, since a damaged row may not be UTF-8
        return share_rules(setup.decode(errors="replace"), shared)

    connection.create_function("share_rules", 1, without_rules)
    connection.create_function("share_chart", 1, lambda old: share_chart(_split(old), shared))
    connection.execute(
        """UPDATE rolls SET setup = share_rules(CAST(setup AS BLOB))
        WHERE instr(setup, '"table":') OR instr(setup, '"rule":')"""
    )
    connection.execute(
        """UPDATE rolls SET picture = share_chart(picture)
        WHERE typeof(picture) = 'blob' AND length(picture) > ?""",
        (2 * LARGE_CHART,),
    )
    write_shared(connection, shared)


def _split(picture: bytes) -> bytes:
    """The picture as two zlib streams, the tray's and the chart's. A damaged one is unchanged."""
    try:
        chart = msgspec.json.decode(zlib.decompress(picture), type=dict[str, msgspec.Raw])
    except (zlib.error, msgspec.MsgspecError):
        return picture
    tray = {key: chart.pop(key) for key in _TRAY_KEYS if key in chart}
    return _compress(msgspec.json.encode(tray)) + _compress(msgspec.json.encode(chart))


@lru_cache(maxsize=16)
def _compress(text: bytes) -> bytes:
    return zlib.compress(text)
