"""Next turn, which Door, Skill and Delve share."""

from functools import partial

from dicetray.campaign.commands.exploring import NextTurn
from dicetray.campaign.expedition import Expedition
from dicetray.ui.link import Link
from dicetray.ui.widgets.button import Button


class TurnButton(Button):
    """Moves on a turn. Its small print says which turn it is, and whether a check comes next."""

    def __init__(self, link: Link) -> None:
        super().__init__("Next turn", partial(link.send, NextTurn()), key="U", ems=7.2)

    def display(self, expedition: Expedition) -> None:
        due = " · check next" * expedition.check_falls_on(expedition.turn + 1)
        self.dress(
            small=f"turn {expedition.turn}{due}" if expedition.turn or expedition.place else ""
        )
