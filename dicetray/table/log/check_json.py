"""Checks as plain JSON values, for saved rolls and the log."""

import json
from typing import Any

import msgspec

from dicetray.mechanics import Check, Contest, Dice, Door, Initiative, RuleError, Skill
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.initiative.draw import Latecomer

Packed = dict[str, Any]

_RULES = (Contest, Skill, Door, Wandering, Initiative, Latecomer, Portal, Dice)
_KINDS: dict[str, type[Check]] = {rule.kind: rule for rule in _RULES}


def pack(check: Check) -> Packed:
    packed: Packed = json.loads(to_json(check))
    return {"kind": check.kind, **packed}


def unpack(packed: Packed) -> Check:
    try:
        return msgspec.convert(packed, _KINDS[packed["kind"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise RuleError("That roll's set-up cannot be read.") from error


def storable(text: str) -> str:
    """Half of an emoji, as an editor may leave it, has no UTF-8: it becomes a question mark."""
    return text.encode(errors="replace").decode()


def to_json(value: object) -> str:
    plain = msgspec.to_builtins(value)
    return storable(json.dumps(plain, ensure_ascii=False, separators=(",", ":")))
