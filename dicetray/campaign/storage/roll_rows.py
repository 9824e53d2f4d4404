"""Rolls as rows: one column for each field of `Entry`."""

import re
from dataclasses import fields
from functools import lru_cache
from typing import Any

import msgspec

from dicetray.campaign.log.check_json import storable
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.shown import is_intact
from dicetray.campaign.storage.shared import (
    Lookup,
    Shared,
    restore_chart,
    restore_rules,
    share_chart,
    share_rules,
)
from dicetray.mechanics import Die
from dicetray.mechanics.proof import CHIP

Row = tuple[Any, ...]
COLUMNS = [field.name for field in fields(Entry)]


class _Piece(msgspec.Struct):
    """One die or chip of a stored roll."""

    side: str
    value: int
    die: str = CHIP

    def __post_init__(self) -> None:
        if self.die != CHIP and self.value not in _faces(self.die):
            raise ValueError("no such face")


class _Pieces(msgspec.Struct):
    """What a roll's `faces` must hold to be put in words and drawn."""

    dice: list[_Piece]
    chips: list[_Piece] = []


_JSON_COLUMNS: dict[str, msgspec.json.Decoder[Any]] = {
    "setup": msgspec.json.Decoder(dict),
    "faces": msgspec.json.Decoder(_Pieces),
    "people": msgspec.json.Decoder(dict[str, int]),
    "facts": msgspec.json.Decoder(dict),
}


@lru_cache(maxsize=64)
def _faces(die: str) -> frozenset[int]:
    known = re.fullmatch(r"d([0-9]{1,4}|F|10-tens|10-units)", die)
    return frozenset(Die(die).faces if known else ())


def row_of(entry: Entry, shared: Shared) -> Row:
    """The entry's row. What it has in common with other rolls is put in `shared` instead."""
    cells = {column: getattr(entry, column) for column in COLUMNS}
    cells["setup"] = share_rules(storable(entry.setup), shared)
    cells["picture"] = entry.picture and share_chart(entry.picture, shared)
    return tuple(storable(cell) if isinstance(cell, str) else cell for cell in cells.values())


def entry_from(row: Row, look_up: Lookup) -> Entry | None:
    """The whole entry that a row stands for, or None if it is not fit to show or export."""
    # A row from an older format lacks the last columns, which take their defaults.
    cells = {column: cell for column, cell in zip(COLUMNS, row, strict=False) if cell is not None}
    try:
        for column, decoder in _JSON_COLUMNS.items():
            decoder.decode(cells.get(column, "{}"))
        cells["setup"] = restore_rules(cells["setup"], look_up)
        if isinstance(cells.get("picture"), bytes):
            cells["picture"] = restore_chart(cells["picture"], look_up)
        return msgspec.convert(cells, Entry, strict=False)
    except (msgspec.MsgspecError, KeyError, TypeError, UnicodeError):
        return None


def is_whole(row: Row, look_up: Lookup) -> bool:
    """Whether the roll can be read, with its picture and with all that it shares."""
    shared: list[bytes | None] = []

    def look_up_and_note(digest: str) -> bytes | None:
        shared.append(look_up(digest))
        return shared[-1]

    entry = entry_from(row, look_up_and_note)
    return bool(entry and None not in shared and (not entry.picture or is_intact(entry.picture)))
