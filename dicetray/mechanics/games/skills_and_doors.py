"""A game's skills and doors: the pool of d6s, filled from the roller's sheet."""

import re
from dataclasses import dataclass
from typing import ClassVar

from dicetray.mechanics.dungeon.d6_pool import MAX_POOL, PARTS, Pool
from dicetray.mechanics.dungeon.door import Door
from dicetray.mechanics.dungeon.skill import Skill
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.scope import Scope

EXTRA = "extra"  # one stepper for tools, helpers and anything else that the GM grants


@dataclass(frozen=True, kw_only=True)
class GameSkill(Skill):
    """A skill that names its roller on the felt."""

    kind: ClassVar[str] = "game-skill"

    roller: str = ""


@dataclass(frozen=True, kw_only=True)
class GameDoor(Door):
    """A door that names its roller on the felt, and whose checks hit `wandering` times in 6."""

    kind: ClassVar[str] = "game-door"

    wandering: int = 1
    roller: str = ""


def skill_name(scope: Scope) -> str:
    return scope.setting("skill", "Open Doors" if scope.roll.rule == "door" else scope.roll.name)


def pool_for(scope: Scope) -> Pool:
    """The roller's pool. A part that was chosen overrules their sheet."""
    points = _specialist_points(scope.roller.written_value(name_key(skill_name(scope))))
    ability = scope.number("ability") if "ability" in dict(scope.roll.lets) else 0
    from_sheet = {"specialist": points, "ability": ability + min(points, 0)}
    parts = {
        part: scope.chosen_number(part, min(max(from_sheet.get(part, 0), low), high), low, high)
        for part, (_, low, high) in PARTS.items()
    }
    parts["other"] += scope.chosen_number(EXTRA, 0, 0, MAX_POOL - 1)
    return Pool(**parts)


def _specialist_points(written: int | str | None) -> int:
    """The specialist's points in a skill. A plain 2 is two, but `3-in-6` is a whole pool of 3."""
    if not isinstance(written, str):
        return written or 0
    in_six = re.fullmatch(r"(\d{1,2})[\s-]*(?:in|/)[\s-]*6", written.strip(), re.IGNORECASE)
    return int(in_six[1]) - 1 if in_six else 0


def skill_for(scope: Scope) -> GameSkill:
    way = scope.setting("skills", "pool")
    return GameSkill(
        pool_for(scope),
        classic=way != "pool",
        printed=way == "printed",
        name=skill_name(scope),
        roller=scope.roller.person.name,
    )


def door_for(scope: Scope) -> GameDoor:
    return GameDoor(
        pool_for(scope),
        retry=scope.setting("doors", "bargain") == "retry",
        wandering=scope.chosen_number("wandering", 1, 1, 6),
        roller=scope.roller.person.name,
    )
