"""One timeline, staged on trays of different sizes. None of this needs Qt."""

from random import Random

import numpy as np
import pytest

from dicetray.mechanics import Contest, Dice
from dicetray.physics.solids import solid
from dicetray.ui.tray.acts import Glide, Hold, Throw
from dicetray.ui.tray.scene import Moving, Still
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.staging import Staging
from dicetray.ui.tray.surface import Surface, felt_in
from dicetray.ui.tray.timeline import Moment, Timeline

CAST = {"a": "#efe6cf", "b": "#a3202f"}


def surface(width, height, em):
    return Surface(felt_in(width, height, em), em, lambda text, size, style: len(text) * size / 2)


WIDE, TALL = surface(1300, 700, 27), surface(500, 800, 16)


def timeline_of(roll):
    stages = [
        Stage(roll.pieces_at(stage), Showing(roll.check.proof(roll.answers[: stage + 1]), CAST))
        for stage in range(len(roll.answers))
    ]
    return Timeline(stages, None, WIDE, Random(1), None)


@pytest.fixture
def explosion():
    """A roll of two throws, in which the first dice stay on the felt."""
    rolls = (Dice("3d6!").roll(Random(seed)) for seed in range(100))
    return timeline_of(next(roll for roll in rolls if len(roll.answers) == 2))


def test_two_trays_of_different_sizes_show_one_throw():
    roll = Contest(4, 3, method="pools").roll(Random(2))
    throw = timeline_of(roll).act(0)
    for seconds in (0.1, 0.6, throw.duration):
        views = []
        for each in (WIDE, TALL):
            items = Staging(each).items(Moment(throw, seconds))
            (moving,) = (item for item in items if isinstance(item, Moving))
            poses = [pose for _, pose in moving.placed]
            assert all(each.felt.contains(pose.x, pose.y) for pose in poses)
            x, y = each.felt.centre
            views.append([((p.x - x) / p.radius, (p.y - y) / p.radius, p.lift) for p in poses])
        assert np.allclose(*views)
    up = [body.arts[solid(body.solid).top(pose.rotation)].text for body, pose in moving.placed]
    assert tuple(map(int, up)) == roll.answers[0]


def test_a_timeline_can_be_read_in_any_order(explosion):
    assert explosion.at(60) is None
    acts = [explosion.act(number) for number in range(5)]
    assert [type(act) for act in acts] == [Throw, Glide, Hold, Throw, Glide]
    assert explosion.at(acts[0].duration + 0.1) == (acts[1], pytest.approx(0.1))
    assert explosion.at(0) == (acts[0], 0)


@pytest.mark.parametrize("each", [WIDE, TALL])
def test_a_glide_runs_from_where_the_throw_ended_to_the_line_up(explosion, each):
    staging, throw, glide = Staging(each), explosion.act(3), explosion.act(4)

    def places(act, seconds):
        poses = []
        for item in staging.items(Moment(act, seconds)):
            poses += [pose for _, pose in item.placed] if isinstance(item, Moving) else [item.pose]
        return sorted((round(pose.x, 3), round(pose.y, 3)) for pose in poses)

    assert sum(isinstance(one, Still) for one in staging.items(Moment(throw, 0.5))) == 3
    assert places(glide, 0) == places(throw, throw.duration)
    at_rest = [(round(p.x, 3), round(p.y, 3)) for _, _, p in staging.resting(glide.after).placed]
    assert places(glide, glide.duration) == sorted(at_rest)
