"""Seeded throws, simulated and scripted. DICETRAY_LONG=1 runs 2,000 of them instead of 80."""

import os
import random
from itertools import combinations

import numpy as np
import pytest

from dicetray.physics.solids import NAMES, solid
from dicetray.physics.throw import MAX_TUMBLING, Flick, Toss, floor_for, simulate
from dicetray.physics.world import engine

THROWS = 2000 if os.environ.get("DICETRAY_LONG") == "1" else 80


@pytest.fixture(autouse=True)
def scripted(request, monkeypatch):
    """Throws use MuJoCo, unless a test sets this."""
    if getattr(request, "param", False):
        monkeypatch.setattr("dicetray.physics.throw.engine", lambda: None)
    elif engine() is None:
        pytest.skip("MuJoCo is not available")


both_ways = pytest.mark.parametrize("scripted", [False, True], indirect=True)


def seeded_throw(seed):
    rng = random.Random(seed)
    count = rng.choice([1, 2, 4, 8, 15, MAX_TUMBLING, rng.randint(1, 20), rng.randint(20, 60)])
    names = rng.choice([NAMES, NAMES, [rng.choice(NAMES)]])
    edges = rng.choice([[-1, 1], [-1, 1], [-1], [1], [-1] * 9 + [1]])
    tosses = [
        Toss(name, rng.randrange(len(solid(name).seats)), rng.choice(edges))
        for name in rng.choices(names, k=count)
    ]
    angle = rng.uniform(0, 2 * np.pi)
    flick = Flick((np.cos(angle), np.sin(angle)), rng.choice([0, 1, rng.random()]))
    floor = floor_for(count, rng.choice([0.5, 1, 1.9, 1.9, 3, 5]))
    return tosses, floor, rng.choice([None, flick])


def handful(count, edges):
    return [Toss(NAMES[i % len(NAMES)], 0, edges[i % len(edges)]) for i in range(count)]


def outlines_overlap(first, second):
    """Whether no line, of 360 directions tried, passes between two sets of points."""
    angles = np.radians(np.arange(360))
    directions = np.array([np.cos(angles), np.sin(angles)])
    return not ((first @ directions).max(axis=0) <= (second @ directions).min(axis=0)).any()


@pytest.mark.parametrize(
    ("seed", "scripted"),
    [(seed, False) for seed in range(THROWS)] + [(seed, True) for seed in range(THROWS // 4)],
    indirect=["scripted"],
)
def test_every_throw_ends_well(seed):
    tosses, floor, flick = seeded_throw(seed)
    tumble = simulate(tosses, floor, seed, flick)
    dice = [solid(toss.solid) for toss in tosses]
    paths = [
        die.vertices @ tumble.rotations[:, i].swapaxes(1, 2) + tumble.positions[:, i, None]
        for i, die in enumerate(dice)
    ]

    assert 0.9 <= tumble.duration <= 1.45
    assert tumble.positions[..., 2].max() < 5
    for toss, die, corners, last in zip(tosses, dice, paths, tumble.rotations[-1], strict=True):
        assert (np.abs(corners[..., :2]) <= np.array(floor) / 2 + 1e-9).all(), "left the tray"
        assert corners[..., 2].min() > -1e-9, "sank into the felt"
        assert last[2] @ die.seats[toss.seat, 2] == pytest.approx(1), "wrong seat, or cocked"
        assert (corners[-1, :, 2] < 1e-6).sum() == len(die.faces[0]), "not lying on the felt"

    starts, ends = tumble.positions[[0, -1]]
    for i, j in combinations(range(len(dice)), 2):
        reach = dice[i].radius + dice[j].radius
        assert np.linalg.norm(starts[i] - starts[j]) > reach
        if np.linalg.norm(ends[i, :2] - ends[j, :2]) < reach:
            assert not outlines_overlap(paths[i][-1, :, :2], paths[j][-1, :, :2])

    frame = tumble.duration / (len(tumble.positions) - 1)
    speeds = np.max([np.linalg.norm(np.diff(p, axis=0), axis=2).max(axis=1) for p in paths], axis=0)
    speeds /= frame
    assert speeds[-3:].max() < 3, "stopped dead, jumped or twisted at the end"

    times = [impact.time for impact in tumble.impacts]
    assert times == sorted(times)
    assert 0 < times[0] <= times[-1] <= tumble.duration
    assert len(dice) <= len(times) <= 9 * len(dice)
    assert all(0 < impact.strength <= 1 for impact in tumble.impacts)


@both_ways
@pytest.mark.parametrize("name", NAMES)
def test_every_seat_comes_up_from_the_same_motion(name):
    die = solid(name)
    tumbles = [
        simulate([Toss(name, seat, -1)], floor_for(1, 1.9), 7) for seat in range(len(die.seats))
    ]
    first = tumbles[0]
    for seat, tumble in enumerate(tumbles):
        assert die.top(tumble.rotations[-1, 0]) == seat
        assert np.array_equal(tumble.positions, first.positions)
        assert np.allclose(tumble.rotations, first.rotations @ die.turn(0, seat))
        assert tumble.impacts == first.impacts


@pytest.mark.parametrize("edges", [[-1], [1], [-1, 1]])
@pytest.mark.parametrize(("count", "aspect"), [(4, 1.9), (15, 1.9), (15, 0.5), (40, 1.9), (60, 5)])
def test_dice_start_at_their_edge_and_spread_over_the_floor(count, aspect, edges):
    tosses, floor = handful(count, edges), floor_for(count, aspect)
    tumbles = [simulate(tosses, floor, seed) for seed in range(240 // count)]
    for edge in edges:
        mine = [toss.edge == edge for toss in tosses]
        assert (edge * tumbles[0].positions[0, mine, 0]).max() > floor[0] / 2 - 2
    ends = np.concatenate([tumble.positions[-1, :, :2] for tumble in tumbles])
    for axis, length in enumerate(floor):
        thirds, _ = np.histogram(ends[:, axis], 3, (1 - length / 2, length / 2 - 1))
        assert thirds.min() > 0.15 * len(ends)


@both_ways
def test_dice_roll_and_hit_the_felt_the_rim_and_each_other():
    tumble = simulate(handful(15, [-1, 1]), floor_for(15, 1.9), 3)
    ups = tumble.rotations[:, :, 2]
    rolled = np.linalg.norm(np.diff(ups, axis=0), axis=2).sum(axis=0)
    assert np.median(rolled) > 2 * np.pi
    assert {impact.kind for impact in tumble.impacts} == {"felt", "rim", "die"}


def opening(flick, edges):
    """Where six dice start, and how far they go in the first 25 ms."""
    tumble = simulate(handful(6, edges), floor_for(6, 1.9), 1, flick)
    start = tumble.positions[0, :, :2]
    return start, tumble.at(0.025)[0][:, :2] - start


@both_ways
@pytest.mark.parametrize("degrees", [0, 30, 90, 120, 180, 215, 270, 300])
def test_dice_follow_a_flick(degrees):
    direction = (np.cos(np.radians(degrees)), np.sin(np.radians(degrees)))
    start, moved = opening(Flick(direction, 0.5), [1])
    heading = moved.mean(axis=0)
    assert start.mean(axis=0) @ direction < -1
    assert heading @ direction > 0.9 * np.linalg.norm(heading)


def test_a_harder_flick_throws_faster():
    soft, hard = (opening(Flick((1, 0), strength), [-1])[1][:, 0].mean() for strength in (0, 1))
    assert hard > 2 * soft > 0


def test_two_sides_face_each_other_along_a_flick():
    start, moved = opening(Flick((0, 1), 0.5), [-1, 1])
    assert (start[::2, 1] < -2).all()
    assert (start[1::2, 1] > 2).all()
    assert (start[:, 1] * moved[:, 1] < 0).all()


def test_playback_is_interpolated_and_clamped():
    tumble = simulate(handful(3, [-1]), floor_for(3, 1.9), 1)
    frame = tumble.duration / (len(tumble.positions) - 1)
    for seconds, index in [(-1, 0), (10 * frame, 10), (tumble.duration, -1), (99, -1)]:
        positions, rotations = tumble.at(seconds)
        assert np.allclose(positions, tumble.positions[index])
        assert np.allclose(rotations, tumble.rotations[index])
    positions, rotations = tumble.at(10.5 * frame)
    before, after = tumble.rotations[10:12]
    assert np.allclose(positions, tumble.positions[10:12].mean(axis=0))
    assert np.allclose(rotations @ before.swapaxes(1, 2), after @ rotations.swapaxes(1, 2))


def test_too_many_dice_are_not_thrown():
    assert simulate(handful(MAX_TUMBLING + 1, [1]), floor_for(MAX_TUMBLING + 1, 2), 1) is None


def test_no_dice_make_an_empty_throw():
    assert simulate([], floor_for(0, 2), 1).at(0)[0].shape == (0, 3)


def test_too_small_a_floor_is_refused():
    with pytest.raises(ValueError, match="too small"):
        simulate(handful(60, [1]), floor_for(1, 2), 1)


@pytest.mark.parametrize("aspect", [0.5, 1.9, 5])
def test_the_floor_keeps_its_aspect_and_grows_with_the_dice(aspect):
    few, many = floor_for(4, aspect), floor_for(40, aspect)
    assert few[0] / few[1] == pytest.approx(aspect) == many[0] / many[1]
    assert few[1] < many[1]
