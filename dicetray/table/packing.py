"""Checks as plain JSON values, for saved rolls and the log."""

from typing import Any

import msgspec

from dicetray.mechanics import Check, Contest, Dice, Door, Initiative, Skill
from dicetray.mechanics.initiative import Latecomer
from dicetray.mechanics.portal import Portal
from dicetray.mechanics.wandering import Wandering

Packed = dict[str, Any]

_RULES = (Contest, Skill, Door, Wandering, Initiative, Latecomer, Portal, Dice)
_KINDS: dict[str, type[Check]] = {rule.kind: rule for rule in _RULES}


def pack(check: Check) -> Packed:
    packed: Packed = msgspec.json.decode(msgspec.json.encode(check))
    return {"kind": check.kind, **packed}


def unpack(packed: Packed) -> Check:
    return msgspec.convert(packed, _KINDS[packed["kind"]])


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
