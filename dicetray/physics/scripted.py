"""A scripted roll, for machines with no MuJoCo: each die hops and rolls like a ball."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.launch import Launch
from dicetray.physics.motion import Recording
from dicetray.physics.rotation import Floats, from_quaternions, to_quaternions
from dicetray.physics.solids import Solid
from dicetray.physics.spacing import crowding
from dicetray.physics.world import FELT, FIRST_DIE, FRAME, GRAVITY

_SECONDS = (0.95, 1.25)  # each die stops between these times
_HASTE = 1.35  # these dice slow down sooner than simulated ones, so they start faster
_BOUNCE = 0.55
_THUD = 2.0  # radii a second that each landing also takes, so that the hops end
_FASTEST_ROLL = 22.0  # radians a second
_GRIP = 0.12  # how much of its spin a die trades for plain rolling, each frame
_ELBOW_ROOM = 0.2
_NUDGE = 0.35  # how much of its crowding a die sheds each frame
_RIM = FELT + 1

Pairs = NDArray[np.intp]


def script(dice: Sequence[Solid], floor: tuple[float, float], start: Launch) -> Recording:
    """Roll from launch to rest. As after a simulation, `settle` then lays each die flat."""
    radii = np.array([die.footprint for die in dice])
    # Each die's starting turn is random, so it also picks when that die stops.
    stops = np.interp(np.abs(start.quaternions[:, 1]), (0, 1), _SECONDS)[:, None]
    rotations, spins = from_quaternions(start.quaternions), start.spins.copy()
    places, speeds = start.positions.copy(), start.velocities * (_HASTE, _HASTE, 1)
    places[:, 2] -= _heights(dice, rotations[None])[0]  # from here on, the gap under the die

    paths, turns, velocities, contacts = [], [], [], []
    touching = np.empty((0, 2), np.intp)
    for frame in range(int(stops.max() / FRAME) + 3):
        pace = np.maximum(1 - frame * FRAME / stops, 0) ** 1.5
        moving = np.hstack([speeds[:, :2] * pace, speeds[:, 2:], spins * pace])
        paths.append(places.copy())
        turns.append(rotations)
        velocities.append(moving)

        places += FRAME * moving[:, :3]
        rotations = _turns(FRAME * moving[:, 3:]) @ rotations
        felt, rim = _hop(places, speeds), _rebound(places, speeds, radii, floor)
        before, touching = touching, np.vstack([felt, rim, _collide(places, speeds, radii)])
        # A knock falls between two frames, and may be looked for in either.
        contacts.append(np.vstack([before, touching]).astype(np.int32))
        push = crowding(places[:, :2], radii + _ELBOW_ROOM, floor)
        places[:, :2] += _NUDGE * min(2 * frame * FRAME, 1) * pace * push
        rolling = speeds[:, [1, 0, 2]] * (-1, 1, 0)
        rolling /= np.maximum(np.linalg.norm(rolling, axis=1, keepdims=True) / _FASTEST_ROLL, 0.7)
        spins += _GRIP * (rolling - spins)

    positions, orientations = np.array(paths), np.array(turns)
    positions[..., 2] += _heights(dice, orientations)
    poses = np.concatenate([positions, to_quaternions(orientations)], axis=-1)
    return Recording(poses, np.array(velocities), contacts)


def _heights(dice: Sequence[Solid], rotations: Floats) -> Floats:
    """For each frame and die, how high its centre is when it touches the felt."""
    return -np.column_stack(
        [(rotations[:, index, 2] @ die.vertices.T).min(axis=1) for index, die in enumerate(dice)]
    )


def _turns(vectors: Floats) -> Floats:
    """Small rotations, each about a vector by about its length."""
    quaternions = np.column_stack([np.ones(len(vectors)), vectors / 2])
    return from_quaternions(quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True))


def _hop(places: Floats, speeds: Floats) -> Pairs:
    """Let the dice fall and bounce off the felt, and return the pairs of geoms that touched."""
    speeds[:, 2] -= GRAVITY * FRAME
    down = np.flatnonzero(places[:, 2] <= 0)
    falls = -speeds[down, 2]
    places[down, 2] = 0
    speeds[down, 2] = np.maximum(_BOUNCE * falls - _THUD, 0)
    return np.column_stack([np.full_like(down, FELT), FIRST_DIE + down])


def _rebound(places: Floats, speeds: Floats, radii: Floats, floor: tuple[float, float]) -> Pairs:
    """Bounce the dice off the rim, and return the pairs of geoms that touched."""
    beyond = np.abs(places[:, :2]) + radii[:, None] > np.multiply(floor, 0.5)
    hit, axis = np.nonzero(beyond & (places[:, :2] * speeds[:, :2] > 0))
    speeds[hit, axis] *= -_BOUNCE
    return np.column_stack([np.full_like(hit, _RIM), FIRST_DIE + hit])


def _collide(places: Floats, speeds: Floats, radii: Floats) -> Pairs:
    """Bounce the dice off each other, and return the pairs of geoms that touched."""
    offsets = places[:, None] - places
    near = np.linalg.norm(offsets, axis=2) < radii[:, None] + radii
    first, second = np.nonzero(np.triu(near, 1))
    normals = offsets[first, second] * (1, 1, 0)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    closing = np.maximum(((speeds[second] - speeds[first]) * normals).sum(axis=1), 0)
    kicks = normals * closing[:, None] * (1 + _BOUNCE) / 2
    np.add.at(speeds, first, kicks)
    np.add.at(speeds, second, -kicks)
    return FIRST_DIE + np.column_stack([first, second])
