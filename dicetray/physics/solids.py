"""The shapes of the dice and their numbering. Axes are right-handed, with z up."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np

from dicetray.physics.rotation import Floats, cross

# Circumradii at which the shapes look like one set.
_RADII = {"d4": 1.2, "d6": 1.1, "d8": 1.05, "d10": 1.0, "d12": 1.0, "d20": 1.0}
_DISC_RADIUS = 0.9
_DISC_THICKNESS = 0.3
_DISC_SIDES = 16

NAMES = (*_RADII, "disc")

# The numbers on the first half of the faces, in the order of `_outward_normals`; each
# opposite face takes the complement. Chosen so that the faces round every corner have
# nearly the same mean, and no side of the die is the high side.
_NUMBERS = {
    "d6": (3, 5, 1),
    "d8": (1, 6, 5, 2),
    "d10": (3, 9, 5, 1, 7),
    "d12": (6, 12, 2, 3, 9, 5),
    "d20": (2, 12, 4, 16, 14, 15, 18, 10, 13, 1),
}


@dataclass(frozen=True, eq=False)
class Solid:
    """A convex die, centred on its centre of mass.

    A seat is one way of being read: a face, or for the d4 a corner. `seats[i]` has the rows
    right, up and outward, so as a rotation it puts seat i on top and upright. On a die, seat i
    carries the number i + 1.
    """

    name: str
    vertices: Floats
    faces: tuple[tuple[int, ...], ...]  # counter-clockwise seen from outside
    normals: Floats
    face_frames: Floats  # rows: right, up (the way a numeral points), normal
    seats: Floats
    radius: float

    @cached_property
    def footprint(self) -> float:
        """The radius of its outline from above when it lies flat."""
        return float(np.linalg.norm(self.vertices @ self.seats[0, :2].T, axis=1).max())

    def top(self, rotation: Floats) -> int:
        """The seat that is uppermost."""
        return int(np.argmax(self.seats[:, 2] @ rotation[2]))

    def turn(self, landed: int, drawn: int) -> Floats:
        """The symmetry S for which `rotation @ S` shows `drawn` where `rotation` shows `landed`."""
        symmetry: Floats = self.seats[landed].T @ self.seats[drawn]
        return symmetry

    def height(self, rotation: Floats) -> float:
        """How high the centre is when the solid touches the floor in this orientation."""
        return float(-(self.vertices @ rotation[2]).min())


@cache
def solid(name: str) -> Solid:
    """The solid with one of the `NAMES`."""
    if name not in NAMES:
        raise ValueError(f"no solid is called {name!r}; choose from {', '.join(NAMES)}")
    vertices = _disc() if name == "disc" else _scale(_corners(name), _RADII[name])
    normals = _in_seat_order(name, _outward_normals(vertices))
    faces = tuple(_face(vertices, normal) for normal in normals)
    ups = np.array([_numeral_up(name, vertices[list(face)]) for face in faces])
    frames = _frames(ups, normals)
    if name == "d4":
        # With another corner pointing away along +y, the face across from it looks along -y.
        seats = _frames(np.roll(vertices, 1, axis=0), vertices)
    else:
        seats = frames[:2] if name == "disc" else frames
    for shared in (vertices, normals, frames, seats):
        shared.setflags(write=False)
    radius = float(np.linalg.norm(vertices, axis=1).max())
    return Solid(name, vertices, faces, normals, frames, seats, radius)


def _corners(name: str) -> Floats:
    golden = (1 + 5**0.5) / 2
    cube = _signed_cycles(1, 1, 1)
    match name:
        case "d4":
            tetrahedron: Floats = cube[cube.prod(axis=1) > 0]
            return tetrahedron
        case "d6":
            return cube
        case "d8":
            return _signed_cycles(0, 0, 1)
        case "d10":
            # The kites are flat only when the equator zigzags by exactly this much.
            zigzag = np.tan(np.pi / 10) ** 2 * np.resize([1, -1], 10)
            return np.vstack([[0, 0, 1], [0, 0, -1], np.column_stack([_ring(10) * 0.99, zigzag])])
        case "d12":
            return np.vstack([cube, _signed_cycles(0, 1 / golden, golden)])
        case _:
            return _signed_cycles(0, 1, golden)


def _disc() -> Floats:
    rim = _ring(_DISC_SIDES) * _DISC_RADIUS
    return np.array([(x, y, side * _DISC_THICKNESS / 2) for side in (1, -1) for x, y in rim])


def _ring(count: int) -> Floats:
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _signed_cycles(a: float, b: float, c: float) -> Floats:
    """The distinct points (±a, ±b, ±c) and their cyclic shifts."""
    signed = product((a, -a), (b, -b), (c, -c))
    return np.array(sorted({p[i:] + p[:i] for p in signed for i in range(3)}), dtype=float)


def _scale(points: Floats, radius: float) -> Floats:
    return points * (radius / float(np.linalg.norm(points, axis=1).max()))


def _outward_normals(vertices: Floats) -> Floats:
    """The hull's normals from the top down, ordered so that i and -1 - i are opposites."""
    a, b, c = vertices[np.array(list(combinations(range(len(vertices)), 3))).T]
    normals = cross(b - a, c - a)
    normals /= np.copysign(np.linalg.norm(normals, axis=1), (normals * a).sum(axis=1))[:, None]
    supporting = (normals @ vertices.T).max(axis=1) < (normals * a).sum(axis=1) + 1e-9
    outward = normals[supporting]
    distinct = dict(zip(map(tuple, outward[:, ::-1].round(6).tolist()), outward, strict=True))
    return np.array([distinct[key] for key in sorted(distinct, reverse=True)])


def _in_seat_order(name: str, normals: Floats) -> Floats:
    if name == "d4":
        return normals
    if name == "disc":
        return np.vstack([normals[0], normals[-1], normals[1:-1]])
    half = _NUMBERS[name]
    numbers = [*half, *(len(normals) + 1 - number for number in reversed(half))]
    return normals[np.argsort(numbers)]


def _face(vertices: Floats, normal: Floats) -> tuple[int, ...]:
    reach = vertices @ normal
    members = np.flatnonzero(reach > reach.max() - 1e-9)
    spokes = vertices[members] - vertices[members].mean(axis=0)
    angles = np.arctan2(spokes @ cross(normal, spokes[0]), spokes @ spokes[0])
    # The nudge keeps the first spoke first whichever way its zero angle was rounded.
    return tuple(members[np.argsort((angles + 1e-6) % (2 * np.pi))].tolist())


def _numeral_up(name: str, corners: Floats) -> Floats:
    # The d10's poles are its first two vertices, so every kite starts at one.
    square = len(corners) == 4 and name != "d10"
    target = corners[:2].mean(axis=0) if square else corners[0]
    up: Floats = target - corners.mean(axis=0)
    return up


def _frames(ups: Floats, outwards: Floats) -> Floats:
    rights = cross(ups, outwards)
    rows = np.stack([rights, cross(outwards, rights), outwards], axis=1)
    frames: Floats = rows / np.linalg.norm(rows, axis=2, keepdims=True)
    return frames
