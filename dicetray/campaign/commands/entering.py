"""Commands that take the faces of real dice, one at a time, and then make the roll.

To leave the rest to the tray, `RollSetUp` is sent as usual.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Entering, Result
from dicetray.campaign.commands.rolling import advanced, require_rollable
from dicetray.mechanics import RuleError


@dataclass(frozen=True)
class EnterDice(Command):
    """Begin to enter what is set up, for every side."""

    def run(self, campaign: Campaign) -> Result:
        require_rollable(campaign)
        return advanced(campaign, Entering())


class _WhileEntering(Command):
    """A command that needs dice to be in the middle of being entered."""

    for_players: ClassVar[bool] = True

    def entering(self, campaign: Campaign) -> Entering:
        if not campaign.tray.entering:
            raise RuleError("No dice are being entered.")
        return campaign.tray.entering


@dataclass(frozen=True)
class EnterFace(_WhileEntering):
    """Give the face that is asked for. None leaves that die to the tray."""

    face: int | None

    def run(self, campaign: Campaign) -> Result:
        old = self.entering(campaign)
        return advanced(
            campaign,
            replace(old, faces=(*old.faces, self.face), given=(*old.given, len(old.faces))),
        )


@dataclass(frozen=True)
class UndoFace(_WhileEntering):
    """Take back the last face. Before the first, stop entering."""

    def run(self, campaign: Campaign) -> Result:
        old = self.entering(campaign)
        return Result(
            campaign.state, replace(campaign.tray, entering=old.undone() if old.given else None)
        )
