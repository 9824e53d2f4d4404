"""What a command changed, so that each view redraws only what it shows."""

from dataclasses import fields
from enum import Flag, auto

from dicetray.campaign.state import State


class Part(Flag):
    """The parts of a campaign: one for each field of `State`, and three that are not in it."""

    SETTINGS = auto()
    GAMES = auto()
    TABS = auto()
    HOUSE_RULES = auto()
    REQUEST = auto()
    PUBLIC_REQUEST = auto()
    VIEW = auto()
    HABITS = auto()
    KEPT = auto()
    CHARACTERS = auto()
    VEIL = auto()
    SCENE = auto()
    FIGHT = auto()
    STANDING = auto()
    WINNINGS = auto()
    WAITING = auto()
    HAND_OVER = auto()
    FACING = auto()
    TABLES = auto()
    EXPEDITION = auto()
    BOUNTY = auto()
    LEDGER = auto()
    TRAY = auto()
    LOG = auto()
    STORAGE = auto()


NOTHING = Part(0)
EVERYTHING = ~NOTHING


def changed_fields(before: State, after: State) -> list[str]:
    pairs = ((f.name, getattr(before, f.name), getattr(after, f.name)) for f in fields(State))
    return [name for name, old, new in pairs if old is not new and old != new]


def changed_parts(before: State, after: State) -> Part:
    return Part(sum(Part[name.upper()].value for name in changed_fields(before, after)))
