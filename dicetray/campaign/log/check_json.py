"""Values as JSON, and checks as they are stored."""

import json
from typing import Any

import msgspec

from dicetray.mechanics import Check, RuleError
from dicetray.mechanics.registry import CHECKS

Packed = dict[str, Any]


def pack(check: Check) -> Packed:
    """A check as plain JSON values, with its `kind`."""
    packed: Packed = json.loads(to_json(check))
    return {"kind": check.kind, **packed}


def unpack(packed: Packed) -> Check:
    """The check that `pack` stored. Raises RuleError if today's rules cannot read it."""
    try:
        return msgspec.convert(packed, CHECKS[packed["kind"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise RuleError("That roll's set-up cannot be read.") from error


def storable(text: str) -> str:
    """The text with a question mark for whatever has no UTF-8, such as half of an emoji."""
    return text.encode(errors="replace").decode()


def to_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        plain = msgspec.to_builtins(value)
        return storable(json.dumps(plain, ensure_ascii=False, separators=(",", ":")))
