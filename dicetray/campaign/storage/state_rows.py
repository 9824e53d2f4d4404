"""The state as rows of JSON: one for each field, and one for each mode's set-up."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from typing import Any

import msgspec

from dicetray.campaign.change import changed_fields
from dicetray.campaign.characters import Characters
from dicetray.campaign.log.check_json import to_json
from dicetray.campaign.modes import MODES
from dicetray.campaign.state import State

_SETUP = "setup."
_UNREADABLE = "unreadable."  # a row that an upgrade could not read
_ID_FIELDS = ("who", "owner", "ally", "people")  # wherever they are in the state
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
            elif str(key).startswith(_UNREADABLE):
                unreadable.add(key)
        except (msgspec.MsgspecError, TypeError, ValueError):
            unreadable.add(key)
    if parts.get("mode", State.mode) not in MODES:
        unreadable.add("mode")
        del parts["mode"]
    state = State(setups=setups, **parts)
    if "characters" not in parts:  # every table has this row from the start
        return with_everyone(state), unreadable | {"characters"}
    return state, unreadable


def with_everyone(state: State, others: Iterable[int] = ()) -> State:
    """The state with a character for every id in use, so that no newcomer is given one."""
    characters = state.characters
    lost = {*_ids_in(msgspec.to_builtins(state)), *others} - {one.id for one in characters}
    everyone = (*characters, *(characters[who] for who in sorted(lost)))
    return replace(state, characters=Characters(everyone))


def last_roll_in(state: State) -> int:
    """The latest roll that the state refers to. If damage took it, its id still stays used."""
    lots = (number for lot in state.winnings.lots for number in (lot.won_in, lot.spent_in))
    handed = state.hand_over.roll if state.hand_over else None
    return max(
        filter(None, (*lots, *state.waiting, handed, state.last.roll if state.last else None)),
        default=0,
    )


def _ids_in(value: object, field: str = "") -> Iterator[int]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _ids_in(inner, name)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _ids_in(inner, field)
    elif isinstance(value, int) and field in _ID_FIELDS:
        yield value
