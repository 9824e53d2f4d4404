"""Picks out of a recording the collisions that would be heard."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dicetray.physics.motion import Recording
from dicetray.physics.world import FELT, FIRST_DIE, FRAME, GRAVITY

Kind = Literal["felt", "rim", "die", "chime", "knell"]  # the last two mark a result

# Changes of velocity over two frames, in radii a second.
_QUIETEST = 7.0
_LOUDEST = 40.0
_RING = 7  # frames either side in which a die's loudest knock masks its others


@dataclass(frozen=True)
class Impact:
    """A knock: when, how hard from 0 to 1, and what the die hit."""

    time: float
    strength: float
    kind: Kind
    die: int = 0  # which of those thrown
    material: str = "resin"  # set by the tray, since physics does not know it


def find_impacts(recording: Recording, duration: float) -> tuple[Impact, ...]:
    """The sharp changes of velocity during a contact, timed for playback over `duration`."""
    velocities = recording.velocities[..., :3]
    changes = velocities[2:] - velocities[:-2] + (0, 0, 2 * FRAME * GRAVITY)
    jolts = np.pad(np.linalg.norm(changes, axis=2), ((1, 1), (0, 0)))
    padded = np.pad(jolts, ((_RING, _RING), (0, 0)))
    loudest = np.max([padded[shift : shift + len(jolts)] for shift in range(2 * _RING + 1)], axis=0)

    impacts: dict[tuple[int, int, int], Impact] = {}
    for frame, die in np.argwhere((jolts == loudest) & (jolts > _QUIETEST)).tolist():
        geom = FIRST_DIE + die
        pairs = recording.contacts[frame].tolist()
        others = [first + second - geom for first, second in pairs if geom in (first, second)]
        if not others:
            continue
        # A die that meets the rim or a neighbour is often on the felt too; the harder one is heard.
        other = max(others)
        kind: Kind = "felt" if other == FELT else "rim" if other < FIRST_DIE else "die"
        strength = min(float(jolts[frame, die]) / _LOUDEST, 1.0)
        time = duration * frame / (len(jolts) - 1)
        # Keyed by the pair, since two dice that collide make one sound.
        impacts[frame, min(geom, other), max(geom, other)] = Impact(time, strength, kind, die)
    return tuple(impacts.values())
