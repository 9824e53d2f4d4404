"""The sound of a throw as samples: each knock rings as its material and its force would."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.throw import Impact

RATE = 44_100


class _Ring(NamedTuple):
    """How something sounds when it is struck."""

    pitches: tuple[float, ...]  # in Hz, lowest first
    decay: float  # seconds
    loudness: float


_SURFACES = {
    "rim": _Ring((420, 760, 1500), 0.014, 0.6),
    "felt": _Ring((170, 310, 900), 0.011, 0.45),
}
_MATERIALS = {
    "resin": _Ring((2300, 3400, 5200), 0.006, 0.5),
    "metal": _Ring((3100, 4650, 7300), 0.045, 0.4),
    "wood": _Ring((850, 1400, 2300), 0.009, 0.5),
}
_WEIGHTS = {"resin": 1.0, "metal": 1.35, "wood": 0.8}  # a heavy die thuds lower and louder
_MUFFLING = {"die": 1.0, "rim": 0.5, "felt": 0.12}  # how much of the die's own ring is left
_KNELL = _Ring((110, 220, 262, 440), 0.22, 0.8)
_PEAL = (784, 988, 1175, 1568, 1976, 2349)  # each chime is a step up a major chord
_TAIL = 7  # decays, after which a ring is not heard


def clatter(impacts: Sequence[Impact]) -> NDArray[np.float32]:
    random = np.random.default_rng(len(impacts))
    notes, sounds = iter(_PEAL), []
    for impact in sorted(impacts, key=lambda impact: impact.time):
        if impact.kind == "chime":
            pitch = next(notes, _PEAL[-1])
            parts = [_ringing(_Ring((pitch, 2 * pitch, 3 * pitch), 0.16, 0.5), 0.4)]
        elif impact.kind == "knell":
            parts = [_ringing(_KNELL, 0.8)]
        else:
            parts = _knock(impact, random)
        sounds += [(int(impact.time * RATE), impact.strength * part) for part in parts]
    samples = np.zeros(max(start + len(sound) for start, sound in sounds))
    for start, sound in sounds:
        samples[start : start + len(sound)] += sound
    return np.tanh(1.5 * samples).astype(np.float32)


def _knock(impact: Impact, random: np.random.Generator) -> list[NDArray[np.float64]]:
    """The click of the contact, the die's own ring, and the thud of what it hit."""
    force, tuning, weight = impact.strength, random.uniform(0.85, 1.2), _WEIGHTS[impact.material]
    click = random.normal(size=400) * np.exp(-np.arange(400) / (0.0012 * RATE)) * 0.13 * force
    parts = [click, _MUFFLING[impact.kind] * _ringing(_MATERIALS[impact.material], force, tuning)]
    if surface := _SURFACES.get(impact.kind):
        parts.append(weight * _ringing(surface, force, tuning / weight))
    return parts


def _ringing(ring: _Ring, force: float, tuning: float = 1.0) -> NDArray[np.float64]:
    """The ring of a struck die. A harder blow wakes more of the higher pitches."""
    seconds = np.arange(int(_TAIL * ring.decay * RATE)) / RATE
    shares = (0.25 + 0.75 * force) ** np.arange(len(ring.pitches))
    waves = np.sin(2 * np.pi * tuning * np.array(ring.pitches)[:, None] * seconds)
    fading = ring.loudness * np.exp(-seconds / ring.decay)
    return np.asarray(shares @ waves / shares.sum() * fading)
