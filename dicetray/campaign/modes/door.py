"""Door mode."""

from dataclasses import dataclass
from typing import ClassVar

from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.modes.skill import PoolSetup
from dicetray.campaign.state import State
from dicetray.mechanics import Check, Door
from dicetray.mechanics.dungeon.wandering import Wandering


@dataclass(frozen=True)
class DoorSetup(PoolSetup):
    """A pool to open a door with, and what follows if it sticks."""

    key: ClassVar[str] = "door"

    retry: bool = False

    def check(self, state: State) -> Door:
        return Door(self.pool, retry=self.retry)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Door)
        return state.with_setup(cls(check.pool, retry=check.retry))


DOOR = Mode("door", "Door", DoorSetup, (Door, Wandering))
