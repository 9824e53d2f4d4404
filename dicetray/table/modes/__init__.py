"""The modes, in the order of their tabs. Each is one record, with its set-up beside it."""

from dicetray.table.modes.contest import COMPARE, CONTEST
from dicetray.table.modes.delve import DELVE
from dicetray.table.modes.dice import DICE
from dicetray.table.modes.door import DOOR
from dicetray.table.modes.initiative import INITIATIVE
from dicetray.table.modes.mode import Mode
from dicetray.table.modes.skill import SKILL
from dicetray.table.modes.table import TABLE
from dicetray.table.state import Setup, State

MODES = {mode.key: mode for mode in (CONTEST, SKILL, DOOR, INITIATIVE, DICE, DELVE, TABLE, COMPARE)}


def mode_of(state: State) -> Mode:
    return MODES[state.mode]


def setup_of(state: State) -> Setup:
    return state.setup(mode_of(state).setup)


def settled(state: State) -> State:
    """The state with each set-up in step with the rest."""
    for mode in MODES.values():
        state = state.with_setup(state.setup(mode.setup).settled(state))
    return state
