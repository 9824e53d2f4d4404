"""The state as rows of JSON, one for each of its fields."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

import msgspec

from dicetray.campaign.change import changed_fields
from dicetray.campaign.characters import Characters
from dicetray.campaign.ids import RollId, Who, find_ids
from dicetray.campaign.log.check_json import to_json
from dicetray.campaign.state import State

_UNREADABLE = "unreadable."  # begins the key of a row that an upgrade could not read
_TYPES = {field.name: field.type for field in fields(State)}


def changed_rows(state: State, before: State | None) -> list[tuple[str, str]]:
    """Each key and value that differs from `before`; with none, all of them."""
    names = changed_fields(before, state) if before else _TYPES
    return [(name, to_json(getattr(state, name))) for name in names]


def state_from(rows: Iterable[tuple[Any, Any]]) -> tuple[State, set[str]]:
    """The state that these rows hold, and the keys of those that cannot be read."""
    parts: dict[str, Any] = {}
    unreadable = set()
    for key, value in rows:
        try:
            if key in _TYPES:
                parts[key] = msgspec.json.decode(value, type=_TYPES[key])
            elif str(key).startswith(_UNREADABLE):
                unreadable.add(key)
        except (msgspec.MsgspecError, TypeError, ValueError):
            unreadable.add(key)
    state = State(**parts)
    if "characters" not in parts:  # every campaign has this row from the start
        return with_lost_characters(state), unreadable | {"characters"}
    return state, unreadable


def with_lost_characters(state: State, others: Iterable[int] = ()) -> State:
    """The state with a character for every id in use, so that no newcomer gets a lost one's id."""
    characters = state.characters
    lost = {*find_ids(Who, state), *others} - {one.id for one in characters}
    everyone = (*characters, *(characters[who] for who in sorted(lost)))
    return replace(state, characters=Characters(everyone))


def last_roll_in(state: State) -> int:
    """The latest roll that the state refers to. If damage took it, its id still stays used."""
    # The rest of the state is large, and names no rolls.
    return max(find_ids(RollId, replace(state, tables=(), ledger=State.ledger)), default=0)
