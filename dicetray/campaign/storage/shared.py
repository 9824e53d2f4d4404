"""The large things that many rolls have in common, which are stored once in the table `shared`.

They are each roll's rule or random table, and the chart of its picture. In a roll's row, the
digest of such a thing stands in its place.
"""

import json
import re
import sqlite3
import zlib
from collections.abc import Callable
from hashlib import blake2b

Shared = dict[str, bytes]  # contents, by their digests
Lookup = Callable[[str], bytes | None]

SELECT_SHARED = "SELECT digest, content FROM shared"
LARGE_CHART = 1000  # bytes; a smaller one stays in its roll's row
_DIGEST_LENGTH = 32
_RULE = re.compile(r'"(?:table|rule)":\s*(?=\{)')
_RULE_REFERENCE = re.compile(r'("(?:table|rule)":\s*)\{"shared":"([0-9a-f]{32})"\}')
_CHART_REFERENCE = b"#"  # no zlib stream starts so


def digest_of(content: bytes) -> str:
    return blake2b(content, digest_size=_DIGEST_LENGTH // 2).hexdigest()


def share_rules(setup: str, shared: Shared) -> str:
    """Move each object under a key `table` or `rule` to `shared`, and return the JSON that is left.

    It works on the text, so that `restore_rules` gives back the very same text.
    """
    pieces, done = [], 0
    while found := _RULE.search(setup, done):
        try:
            _, end = json.JSONDecoder().raw_decode(setup, found.end())
        except ValueError:  # a damaged row stays as it is
            break
        digest = _add(setup[found.end() : end].encode(), shared)
        pieces += [setup[done : found.end()], f'{{"shared":"{digest}"}}']
        done = end
    return "".join([*pieces, setup[done:]])


def restore_rules(setup: str, look_up: Lookup) -> str:
    """Put the rules back. One that damage has lost is null, and the roll keeps all else."""
    return _RULE_REFERENCE.sub(
        lambda found: found[1] + (look_up(found[2]) or b"null").decode(), setup
    )


def share_chart(picture: bytes, shared: Shared) -> bytes:
    """Move a picture's chart, which is its second zlib stream, to `shared` if it is large."""
    reader = zlib.decompressobj()
    try:
        reader.decompress(picture)
    except zlib.error:
        return picture
    chart = reader.unused_data
    if len(chart) < LARGE_CHART:
        return picture
    return _CHART_REFERENCE + _add(chart, shared).encode() + picture[: -len(chart)]


def restore_chart(picture: bytes, look_up: Lookup) -> bytes:
    """Put the chart back. If damage has lost it, the picture is of the tray alone."""
    if not picture.startswith(_CHART_REFERENCE):
        return picture
    digest, tray = picture[1 : 1 + _DIGEST_LENGTH], picture[1 + _DIGEST_LENGTH :]
    return tray + (look_up(digest.decode(errors="replace")) or b"")


def write_shared(connection: sqlite3.Connection, shared: Shared) -> None:
    """Store what is new, and mend any stored copy that differs."""
    connection.executemany(
        "INSERT INTO shared VALUES (?, ?) ON CONFLICT (digest)"
        " DO UPDATE SET content = excluded.content WHERE content IS NOT excluded.content",
        shared.items(),
    )


def read_shared(connection: sqlite3.Connection, digest: str) -> bytes | None:
    """The content with this digest, or None if it is missing or damaged."""
    for _, content in connection.execute(f"{SELECT_SHARED} WHERE digest = ?", (digest,)).fetchall():
        if isinstance(content, bytes) and digest_of(content) == digest:
            return content
    return None


def _add(content: bytes, shared: Shared) -> str:
    digest = digest_of(content)
    shared[digest] = content
    return digest
