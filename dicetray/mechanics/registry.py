"""Every check that can be stored, by its kind."""

from dicetray.mechanics.check import Check
from dicetray.mechanics.contest.contest import Contest
from dicetray.mechanics.dungeon.door import Door
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.dungeon.skill import Skill
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.games import (
    FormulaCheck,
    GameContest,
    GameDoor,
    GameSkill,
    Several,
    SideInitiative,
    TurnOrder,
)
from dicetray.mechanics.initiative.draw import Initiative, Latecomer
from dicetray.mechanics.notation import Dice
from dicetray.mechanics.tables import TableRoll

_KINDS: tuple[type[Check], ...] = (
    Contest,
    Dice,
    Door,
    FormulaCheck,
    GameContest,
    GameDoor,
    GameSkill,
    Initiative,
    Latecomer,
    Portal,
    Several,
    SideInitiative,
    Skill,
    TableRoll,
    TurnOrder,
    Wandering,
)
CHECKS: dict[str, type[Check]] = {check.kind: check for check in _KINDS}
