"""How a simulated throw is played: gathered, tumbled, and left to lie."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import Struct

from dicetray.physics.rotation import Floats
from dicetray.physics.throw import Impact, Tumble

_FLAT = np.cos(0.2)  # a die this near to how it ends has landed


class Tempo(Struct, frozen=True):
    """How many seconds each part of a throw takes."""

    gather: float  # dice go to the hand
    tumble: float  # they roll, for this long at most
    beat: float  # they lie where they fell
    glide: float  # they move into their rows
    entrance: float  # a piece that did not tumble flies in
    dice_spread: float  # from the first such die to the last
    chip_spread: float  # from the first chip to the last
    speed: float  # not a time: how much faster than the simulation the tumble starts


CALM = Tempo(0.22, 0.96, 0.27, 0.35, entrance=0.5, dice_spread=0.3, chip_spread=0.7, speed=1)
BRISK = Tempo(0.1, 0.6, 0.08, 0.22, entrance=0.22, dice_spread=0.1, chip_spread=0.1, speed=1.4)


@dataclass(frozen=True, eq=False)
class Pacing:
    """A simulated tumble fitted to a tempo. The last creeping of the dice is hurried most."""

    tumble: Tumble
    tempo: Tempo

    @property
    def duration(self) -> float:
        return self.tempo.gather + self._tumble_seconds + self.tempo.beat

    def at(self, seconds: float) -> tuple[Floats, Floats]:
        """The positions and rotations of the dice, this far into the act."""
        return self.tumble.at(float(np.interp(seconds, *self._clocks)))

    @property
    def impacts(self) -> list[Impact]:
        return [replace(one, time=self._time_in_act(one.time)) for one in self.tumble.impacts]

    @cached_property
    def landings(self) -> list[float]:
        """The time from which each die shows the face that it ends on."""
        ups = self.tumble.rotations[:, :, 2]
        tilted = (ups * ups[-1]).sum(axis=2) < _FLAT
        frames = (tilted * np.arange(1, len(ups) + 1)[:, None]).max(axis=0)
        return [
            self._time_in_act(self.tumble.duration * frame / (len(ups) - 1)) for frame in frames
        ]

    @property
    def _tumble_seconds(self) -> float:
        return min(self.tumble.duration / self.tempo.speed, self.tempo.tumble)

    @cached_property
    def _clocks(self) -> tuple[Floats, Floats]:
        """Times in the act, and the same instants in the simulation."""
        shares = np.linspace(0, 1, 33)
        steady = self._tumble_seconds * self.tempo.speed
        hurried = (self.tumble.duration - steady) * shares**4
        return self.tempo.gather + self._tumble_seconds * shares, steady * shares + hurried

    def _time_in_act(self, simulated: float) -> float:
        return float(np.interp(simulated, *self._clocks[::-1]))
