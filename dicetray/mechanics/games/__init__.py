"""Games as files: each of a game's rolls becomes a check with exact odds, dice and a verdict.

`read` and `validate` turn a file into a `Game`. For one `Attempt`, a `Scope` gives each name its
value, `inputs` lists the controls, and `checks` makes the check. A formula is parsed by `formula`
and worked out by `evaluate`, and `odds` counts its odds. `following` says what a roll leads to.
"""

from dicetray.mechanics.games.attempt import Attempt, Input, InputOption, Person, Sum, Value
from dicetray.mechanics.games.checks import check_for, expand
from dicetray.mechanics.games.following import MemberResult, Offer, offers, results, with_chain
from dicetray.mechanics.games.formula_check import FormulaCheck, reroll_check
from dicetray.mechanics.games.game import Game, GameError, GameRoll
from dicetray.mechanics.games.game_contest import GameContest
from dicetray.mechanics.games.inputs import inputs_for
from dicetray.mechanics.games.read import read_game
from dicetray.mechanics.games.several import Several
from dicetray.mechanics.games.skills_and_doors import GameDoor, GameSkill
from dicetray.mechanics.games.turn_order import SideInitiative, TurnOrder

__all__ = [
    "Attempt",
    "FormulaCheck",
    "Game",
    "GameContest",
    "GameDoor",
    "GameError",
    "GameRoll",
    "GameSkill",
    "Input",
    "InputOption",
    "MemberResult",
    "Offer",
    "Person",
    "Several",
    "SideInitiative",
    "Sum",
    "TurnOrder",
    "Value",
    "check_for",
    "expand",
    "inputs_for",
    "offers",
    "read_game",
    "reroll_check",
    "results",
    "with_chain",
]
