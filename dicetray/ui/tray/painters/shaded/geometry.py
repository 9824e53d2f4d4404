"""The triangles of a rounded solid, and of the squares that carry its art."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.rotation import Floats
from dicetray.physics.solids import solid
from dicetray.ui.tray.painters.plain.mesh import mesh_of

# How much of each solid stays flat. Less than when plain, since round edges carry the light.
_FLAT = {"d4": 0.76, "d6": 0.74, "d8": 0.8, "d10": 0.8, "d12": 0.79, "d20": 0.8}
_STEPS = 6  # across a round edge
_SQUARE = ((-1, -1), (-1, 1), (1, 1), (-1, -1), (1, 1), (1, -1))

Corner = tuple[Floats, Floats]  # a point of the core, and the normal there
Triangle = tuple[Corner, Corner, Corner]


def skin(name: str) -> NDArray[np.float32]:
    """Three rows a triangle, anticlockwise: position, normal, and how far round an edge it is."""
    triangles = np.array(list(_disc() if name == "disc" else _polyhedron(name)))
    normals = triangles[:, :, 1] / np.linalg.norm(triangles[:, :, 1], axis=2, keepdims=True)
    points = triangles[:, :, 0] + _ball(name) * normals
    facing = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    bend = np.arccos((normals @ solid(name).normals.T).max(axis=2, keepdims=True).clip(max=1))
    rows = np.concatenate([points, normals, bend / bend.max()], axis=2)
    inside_out = (facing * normals.sum(axis=1)).sum(axis=1) < 0
    rows[inside_out] = rows[inside_out, ::-1]
    return rows.reshape(-1, 7).astype(np.float32)


def art_squares(name: str) -> NDArray[np.float32]:
    """Six rows for each piece of art: centre, right, down, corner, and its number and seat."""
    mesh = mesh_of(name)
    rows = []
    for number, (place, seat) in enumerate(mesh.arts):
        right, down, centre, _, _ = mesh.frames[place]
        rows += [(*centre, *right, *down, *corner, number, seat) for corner in _SQUARE]
    return np.array(rows, np.float32)


def _ball(name: str) -> float:
    """The radius that brings the core's faces back out to the solid's."""
    if name == "disc":
        return mesh_of(name).ball
    shape = solid(name)
    return (1 - _FLAT[name]) * float((shape.vertices @ shape.normals[0]).max())


def _polyhedron(name: str) -> Iterator[Triangle]:
    shape, core = solid(name), solid(name).vertices * _FLAT[name]
    faces = list(zip(shape.faces, shape.normals, strict=True))
    for face, normal in faces:
        for one, other in pairwise(face[1:]):
            yield (core[face[0]], normal), (core[one], normal), (core[other], normal)
    for (face, normal), (neighbour, beyond) in combinations(faces, 2):
        if len(edge := set(face) & set(neighbour)) != 2:
            continue
        arc = np.linspace(normal, beyond, _STEPS + 1)
        start, end = core[sorted(edge)]
        yield from _band([(start, way) for way in arc], [(end, way) for way in arc])
        for corner in edge:  # this edge's share of the cap on each of its corners
            tip = np.mean([way for each, way in faces if corner in each], axis=0)
            for outer, inner in pairwise(np.linspace(arc, [tip] * len(arc), 4)):
                yield from _band(*([(core[corner], way) for way in row] for row in (outer, inner)))


def _disc() -> Iterator[Triangle]:
    core = mesh_of("disc").core
    rim = [*core[: len(core) // 2], core[0]]
    rings: list[list[Corner]] = []
    for side in (1, -1):
        up = np.array([0.0, 0.0, side])
        half = [[(point * up * side, up) for point in rim]]
        for turn in np.linspace(0, np.pi / 2, 4):
            out = np.sin(turn) * np.array([1, 1, 0]) / np.linalg.norm(core[0, :2])
            half.append([(point * (1, 1, side), np.cos(turn) * up + out * point) for point in rim])
        rings += half[::side]
    for ring, following in pairwise(rings):
        yield from _band(ring, following)


def _band(one: list[Corner], other: list[Corner]) -> Iterator[Triangle]:
    for (a, b), (c, d) in zip(pairwise(one), pairwise(other), strict=True):
        yield a, b, c
        yield b, d, c
