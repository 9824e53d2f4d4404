"""Values as JSON, and checks and set-ups as they are kept."""

import json
from typing import Any

import msgspec

from dicetray.campaign.modes import MODES
from dicetray.campaign.state import Setup
from dicetray.mechanics import Check, RuleError

Packed = dict[str, Any]
_UNREADABLE = "That roll's set-up cannot be read."


def pack(check: Check) -> Packed:
    packed: Packed = json.loads(to_json(check))
    return {"kind": check.kind, **packed}


def unpack(packed: Packed) -> Check:
    kinds = {rule.kind: rule for mode in MODES.values() for rule in mode.checks}
    try:
        return msgspec.convert(packed, kinds[packed["kind"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise RuleError(_UNREADABLE) from error


def storable(text: str) -> str:
    """Half of an emoji, as an editor may leave it, has no UTF-8: it becomes a question mark."""
    return text.encode(errors="replace").decode()


def to_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        plain = msgspec.to_builtins(value)
        return storable(json.dumps(plain, ensure_ascii=False, separators=(",", ":")))


def pack_setup(setup: Setup) -> Packed:
    packed: Packed = json.loads(to_json(setup))
    return packed


def unpack_setup(mode: str, packed: Packed) -> Setup:
    try:
        return msgspec.convert(packed, MODES[mode].setup)
    except (KeyError, msgspec.ValidationError) as error:
        raise RuleError(_UNREADABLE) from error
