"""Delve mode, whose roll is the portal."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import Setup, State
from dicetray.mechanics import Roll
from dicetray.mechanics.dungeon.portal import Portal


@dataclass(frozen=True)
class DelveSetup(Setup):
    """The dungeons that the portal may lead to."""

    key: ClassVar[str] = "delve"

    dungeons: tuple[str, ...] = ()

    def check(self, state: State) -> Portal:
        return Portal(self.dungeons)

    def after_roll(self, state: State, roll: Roll, number: int) -> State:
        place = self.dungeons[int(roll.outcome or 1) - 1]
        return replace(state, expedition=state.expedition.going_to(place))


DELVE = Mode("delve", "Delve", DelveSetup, (Portal,))
