"""Commands that take the faces of real dice, one at a time, and then make the roll.

To leave the rest to the tray, `RollRequest` is sent as usual.
"""

from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Entering, Result
from dicetray.campaign.commands.following import reroll_request
from dicetray.campaign.commands.rolling import ask_or_roll, require_rollable
from dicetray.mechanics import RuleError


class EnterDice(Command):
    """Begin to enter every side's dice: for the request, or for a reroll if dice are kept."""

    def run(self, campaign: Campaign) -> Result:
        if campaign.tray.keep is not None:
            return ask_or_roll(campaign, Entering(reroll_request(campaign)))
        require_rollable(campaign)
        return ask_or_roll(campaign, Entering(campaign.state.request))


class EnterFace(Command):
    """Give the face that is asked for. None leaves that die to the tray."""

    for_players: ClassVar[bool] = True

    face: int | None

    def run(self, campaign: Campaign) -> Result:
        old = _entering(campaign)
        new = replace(old, faces=(*old.faces, self.face), given=(*old.given, len(old.faces)))
        return ask_or_roll(campaign, new)


class UndoFace(Command):
    """Take back the last face of this throw. Before its first, stop entering."""

    for_players: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        old, new = _entering(campaign), None
        if old.given:
            new = replace(old, faces=old.faces[: old.given[-1]], given=old.given[:-1])
        return Result(campaign.state, replace(campaign.tray, entering=new))


def _entering(campaign: Campaign) -> Entering:
    if not campaign.tray.entering:
        raise RuleError("No dice are being entered.")
    return campaign.tray.entering
