"""Each mode's controls: one panel for each record in `dicetray.campaign.modes`."""

from dicetray.ui.modes.compare import ComparePanel
from dicetray.ui.modes.contest import ContestPanel
from dicetray.ui.modes.delve import DelvePanel
from dicetray.ui.modes.dice import DicePanel
from dicetray.ui.modes.door import DoorPanel
from dicetray.ui.modes.initiative import InitiativePanel
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.skill import SkillPanel
from dicetray.ui.modes.table import TablePanel

PANELS: dict[str, type[Panel]] = {
    "contest": ContestPanel,
    "skill": SkillPanel,
    "door": DoorPanel,
    "initiative": InitiativePanel,
    "dice": DicePanel,
    "compare": ComparePanel,
    "delve": DelvePanel,
    "table": TablePanel,
}
