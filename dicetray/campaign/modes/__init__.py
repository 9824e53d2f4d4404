"""The modes, in the order of their tabs. Each is one record, with its set-up beside it."""

from dicetray.campaign.modes.contest import COMPARE, CONTEST
from dicetray.campaign.modes.delve import DELVE
from dicetray.campaign.modes.dice import DICE
from dicetray.campaign.modes.door import DOOR
from dicetray.campaign.modes.initiative import INITIATIVE
from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.modes.skill import SKILL
from dicetray.campaign.modes.table import TABLE
from dicetray.campaign.state import Setup, State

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
