from itertools import product

import numpy as np
import pytest

from dicetray.physics.rotation import about
from dicetray.physics.solids import NAMES, solid

READ_ON_A_FACE = ["d6", "d8", "d10", "d12", "d20"]
every_solid = pytest.mark.parametrize("die", [solid(name) for name in NAMES], ids=NAMES)


@pytest.mark.parametrize(
    ("name", "vertices", "faces", "seats"),
    [
        ("d4", 4, 4, 4),
        ("d6", 8, 6, 6),
        ("d8", 6, 8, 8),
        ("d10", 12, 10, 10),
        ("d12", 20, 12, 12),
        ("d20", 12, 20, 20),
        ("disc", 32, 18, 2),
    ],
)
def test_counts(name, vertices, faces, seats):
    die = solid(name)
    assert (len(die.vertices), len(die.faces), len(die.seats)) == (vertices, faces, seats)
    assert np.allclose(die.vertices.mean(axis=0), 0)


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="d7"):
        solid("d7")


@every_solid
def test_faces_are_flat_and_wind_counter_clockwise(die):
    for face, normal in zip(die.faces, die.normals, strict=True):
        corners = die.vertices[list(face)]
        edges = np.roll(corners, -1, axis=0) - corners
        assert np.allclose(corners @ normal, (die.vertices @ normal).max())
        assert (np.cross(edges, np.roll(edges, -1, axis=0)) @ normal > 0).all()


@every_solid
def test_frames_are_right_handed_rotations(die):
    assert np.allclose(die.face_frames[:, 2], die.normals)
    for frame in [*die.face_frames, *die.seats]:
        assert np.allclose(frame @ frame.T, np.eye(3))
        assert np.linalg.det(frame) == pytest.approx(1)


@every_solid
def test_every_seat_rests_on_a_face(die):
    for seat, rotation in enumerate(die.seats):
        assert die.top(rotation) == seat
        heights = die.vertices @ rotation[2] + die.height(rotation)
        assert heights.min() == pytest.approx(0)
        assert np.isclose(heights, 0).sum() == len(die.faces[0])


@every_solid
def test_turn_is_a_symmetry_that_shows_the_drawn_seat(die):
    for landed, drawn in product(range(len(die.seats)), repeat=2):
        turn = die.turn(landed, drawn)
        moved = die.vertices @ turn.T
        assert np.linalg.norm(moved[:, None] - die.vertices, axis=2).min(axis=1).max() < 1e-9
        assert die.top(about((0.1, 0, 1), 2.0) @ die.seats[landed] @ turn) == drawn


@pytest.mark.parametrize("name", READ_ON_A_FACE)
def test_opposite_faces_sum_as_on_real_dice(name):
    normals = solid(name).normals
    assert np.allclose(normals, -normals[::-1])


@pytest.mark.parametrize("name", ["d8", "d10", "d12", "d20"])
def test_high_numbers_are_not_gathered_on_one_side(name):
    normals = solid(name).normals
    count = len(normals)
    offsets = np.arange(count) - (count - 1) / 2
    assert np.linalg.norm(offsets @ normals) < np.abs(offsets).sum() / 3


@pytest.mark.parametrize("name", ["d4", *READ_ON_A_FACE])
def test_numerals_point_to_a_corner_or_on_squares_to_an_edge(name):
    die = solid(name)
    for face, (right, up, _) in zip(die.faces, die.face_frames, strict=True):
        corners = die.vertices[list(face)]
        highest = corners[np.isclose(corners @ up, (corners @ up).max())]
        assert len(highest) == (2 if name == "d6" else 1)
        assert highest.mean(axis=0) @ right == pytest.approx(0)
        if name == "d10":
            assert abs(highest[0, 2]) == pytest.approx(die.radius)


def test_a_seated_d4_has_its_corner_up_and_a_face_to_the_reader():
    die = solid("d4")
    for seat, rotation in enumerate(die.seats):
        assert np.allclose(rotation @ die.vertices[seat], [0, 0, die.radius])
        facing = int(np.argmin(die.normals @ rotation[1]))
        assert seat in die.faces[facing]
        assert die.normals[facing] @ rotation[0] == pytest.approx(0)
