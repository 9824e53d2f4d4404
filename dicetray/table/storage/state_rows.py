"""The state as rows of JSON: one for each field, and one for each mode's set-up."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import msgspec

from dicetray.table.change import changed_fields
from dicetray.table.log.check_json import to_json
from dicetray.table.modes import MODES
from dicetray.table.state import State

_SETUP = "setup."
_TYPES = {field.name: field.type for field in fields(State) if field.name != "setups"}


def changed_rows(state: State, before: State | None) -> list[tuple[str, str]]:
    """Each key and value that differs from `before`; with none, all of them."""
    names = changed_fields(before, state) if before else _TYPES
    rows = [(name, to_json(getattr(state, name))) for name in names if name in _TYPES]
    old = before.setups if before else {}
    # One that has gone is back at its defaults.
    setups = {key: type(setup)() for key, setup in old.items()} | state.setups
    return rows + [
        (_SETUP + key, to_json(one)) for key, one in setups.items() if one != old.get(key)
    ]


def state_from(rows: Iterable[tuple[Any, Any]]) -> tuple[State, set[str]]:
    """The state that these rows hold, and the keys of those that cannot be read."""
    kinds = {_SETUP + mode.setup.key: mode.setup for mode in MODES.values()}
    parts: dict[str, Any] = {}
    setups, unreadable = {}, set()
    for key, value in rows:
        try:
            if key in kinds:
                setups[kinds[key].key] = msgspec.json.decode(value, type=kinds[key])
            elif key in _TYPES:
                parts[key] = msgspec.json.decode(value, type=_TYPES[key])
        except (msgspec.MsgspecError, TypeError):
            unreadable.add(key)
    if parts.get("mode", State.mode) not in MODES:
        unreadable.add("mode")
        del parts["mode"]
    return State(setups=setups, **parts), unreadable
