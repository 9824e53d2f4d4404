import numpy as np
import pytest

from dicetray.physics.rotation import about, blend

START = about((1, 2, 3), 0.7)


def test_about_is_right_handed():
    assert np.allclose(about((0, 0, 5), np.pi / 2) @ [1, 0, 0], [0, 1, 0])


@pytest.mark.parametrize("angle", [0, 1e-9, 1, 3, np.pi - 1e-6])
def test_blend_turns_evenly_with_a_share_for_each_rotation(angle):
    axes = [(1, 0, 0), (0, -1, 0), (0, 0, 1), (-1, 2, -1)]
    shares = np.array([0, 0.25, 0.5, 1])
    ends = np.array([about(axis, angle) @ START for axis in axes])
    expected = [about(axis, angle * s) @ START for axis, s in zip(axes, shares, strict=True)]
    assert np.allclose(blend(np.array([START] * 4), ends, shares), expected)


def test_blend_goes_the_short_way():
    end = about((0, 0, 1), np.radians(300))
    assert np.allclose(blend(np.eye(3)[None], end[None], 0.5), about((0, 0, 1), np.radians(-30)))


@pytest.mark.parametrize("axis", [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, -1, 0), (-1, 2, 3)])
def test_two_halves_make_a_half_turn(axis):
    end = about(axis, np.pi)
    (half,) = blend(np.eye(3)[None], end[None], 0.5)
    assert np.allclose(half @ half, end)


def test_blend_of_no_dice():
    assert blend(np.empty((0, 3, 3)), np.empty((0, 3, 3)), 0.5).shape == (0, 3, 3)
