"""How a simulated throw is played: gathered, tumbled, and left to lie."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dicetray.physics.rotation import Floats
from dicetray.physics.throw import Impact, Tumble

# In seconds. With the line-up, these must leave the verdict inside two.
GATHER, _LONGEST, BEAT = 0.22, 0.96, 0.27
_FLAT = np.cos(0.2)  # a die this near to how it ends has landed


@dataclass(frozen=True, eq=False)
class Pacing:
    """A tumble on its act's clock. It starts at true speed, and hurries the last creeping."""

    tumble: Tumble

    @property
    def duration(self) -> float:
        return GATHER + self._rolling + BEAT

    def at(self, seconds: float) -> tuple[Floats, Floats]:
        """Positions and rotations."""
        return self.tumble.at(float(np.interp(seconds, *self._clocks)))

    @property
    def impacts(self) -> list[Impact]:
        return [replace(one, time=self._played(one.time)) for one in self.tumble.impacts]

    @cached_property
    def landings(self) -> list[float]:
        """From when each die shows the face that it ends on."""
        ups = self.tumble.rotations[:, :, 2]
        tilted = (ups * ups[-1]).sum(axis=2) < _FLAT
        frames = (tilted * np.arange(1, len(ups) + 1)[:, None]).max(axis=0)
        return [self._played(self.tumble.duration * frame / (len(ups) - 1)) for frame in frames]

    @property
    def _rolling(self) -> float:
        return min(self.tumble.duration, _LONGEST)

    @cached_property
    def _clocks(self) -> tuple[Floats, Floats]:
        """Times in the act, and the same instants in the simulation."""
        shares = np.linspace(0, 1, 33)
        hurried = (self.tumble.duration - self._rolling) * shares**4
        return GATHER + self._rolling * shares, self._rolling * shares + hurried

    def _played(self, simulated: float) -> float:
        return float(np.interp(simulated, *self._clocks[::-1]))
