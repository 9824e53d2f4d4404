"""Dice rolls that the first release stored, read as it read them."""

import re

from dicetray.campaign.log.check_json import Packed, unpack
from dicetray.mechanics import Check, Dice, RuleError
from dicetray.mechanics.notation.released import as_released


def check_as_rolled(packed: Packed, title: str) -> Check:
    """The check of a stored roll. The title that was stored tells which way its text was read."""
    dice = isinstance(packed, dict) and packed.get("kind") == Dice.kind
    if not (dice and isinstance(packed.get("text"), str)):
        return unpack(packed)
    try:
        if (today := unpack(packed)).title() == title:
            return today
    except RuleError:
        pass
    return unpack(packed | {"text": as_released(packed["text"])})


def reworded(reason: str) -> bool:
    """Whether it has the release's "1 dice", which today's words for the same roll do not."""
    return bool(re.search(r"\b1 dice\b", reason))
