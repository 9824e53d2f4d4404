"""The rules that the tray plays, with exact odds. No Qt, no files.

The names in `__all__` are the public library; the manual's library page says which of their
members are promised. The modules behind them are internal.

>>> from random import Random
>>> contest = Contest(11, 4)
>>> contest.roll(Random(1)).outcome in contest.odds()
True
"""

from dicetray.mechanics.check import Check, Roll
from dicetray.mechanics.contest.contest import Contest
from dicetray.mechanics.dungeon.d6_pool import Pool
from dicetray.mechanics.dungeon.door import Door
from dicetray.mechanics.dungeon.skill import Skill
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.initiative.draw import Initiative, Party
from dicetray.mechanics.notation import Dice, NotationError, TooCostly
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.steps import Choice, Die, Done, Draw, Option, Throw

__all__ = [
    "Check",
    "Choice",
    "Contest",
    "Dice",
    "Die",
    "Done",
    "Door",
    "Draw",
    "Initiative",
    "NotationError",
    "Odds",
    "Option",
    "Party",
    "Pool",
    "Roll",
    "RuleError",
    "Skill",
    "Throw",
    "TooCostly",
]
