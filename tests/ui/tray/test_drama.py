"""The course of a throw in the real window: gathered, landed, marked, lined up and celebrated."""

from itertools import combinations
from math import dist

import pytest

from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.physics.solids import solid
from dicetray.ui.tray.flourishes import EMBER, GOLD
from dicetray.ui.tray.scene import Glow, Line, Moving, Rays, Ripple, Spark

LONG_SHOT = Contest(1, 6, method="pools"), (20, 3, 5, 7, 11, 12, 2)


@pytest.fixture
def seat(sit):
    """Seeded, so that the dice take the same course every time."""
    return sit(seed=3)


def items(seat, kind):
    return [item for item in seat.gm.tray.scene.items if isinstance(item, kind)]


def placed(seat):
    return [one for moving in items(seat, Moving) for one in moving.placed]


def frames(seat, check, faces=(), step=0.02):
    """Throws, and stops at each frame until the verdict."""
    seat.set_up(check)
    seat.load(*faces)
    seat.key("Space")
    began = seat.now
    while seat.gm.tray.act:
        yield seat.now - began
        seat.now += step
        seat.gm.tray.advance()


def test_dice_start_where_they_lay_never_jump_and_lie_for_a_beat(seat):
    check = Contest(3, 2, method="pools")
    seat.set_up(check)
    last = [pose for _, _, pose in seat.gm.tray.resting.placed]
    film = [[pose for _, pose in placed(seat)] for _ in frames(seat, check, (5, 4, 3, 2, 1), 0.01)]
    assert [(p.x, p.y, p.radius) for p in film[0]] == [(p.x, p.y, p.radius) for p in last]
    still = 0
    for poses in film:
        steps = [dist((a.x, a.y), (b.x, b.y)) / a.radius for a, b in zip(last, poses, strict=True)]
        assert max(steps) < 1.3
        assert all(abs(a.radius / b.radius - 1) < 0.06 for a, b in zip(last, poses, strict=True))
        still, last = still + (max(steps) == 0), poses
    assert still >= 25 and len(film) <= 182


def test_dice_that_cross_on_the_way_to_the_line_up_pass_over_each_other(seat):
    crossings = 0
    for _ in frames(seat, Contest(5, 5, method="pools")):
        if not seat.gm.tray.act.simulated:
            for (_, a), (_, b) in combinations(placed(seat), 2):
                if dist((a.x, a.y), (b.x, b.y)) < a.radius:
                    crossings += 1
                    assert abs(a.lift - b.lift) > 0.25
    assert crossings


@pytest.mark.parametrize(
    ("check", "faces", "lights"),
    [
        (Dice("2d20"), (20, 19), [GOLD]),
        (Dice("2d20kl1"), (20, 19), []),
        (Dice("2d6"), (6, 1), []),
        (Skill(Pool.of(3)), (6, 5, 6), [GOLD, GOLD]),
        (Contest(1, 1, method="pools"), (3, 20), [EMBER]),
    ],
)
def test_telling_dice_are_marked_as_they_land_and_not_before(seat, check, faces, lights):
    for _ in frames(seat, check, faces):
        glows = items(seat, Glow)
        for body, pose in placed(seat):
            if any((glow.x, glow.y) == (pose.x, pose.y) for glow in glows):
                assert solid(body.solid).top(pose.rotation) == body.seat
        if seat.gm.tray.act.simulated:
            as_they_lay = glows
    assert [glow.colour for glow in as_they_lay] == lights


def test_a_wandering_hit_is_marked_as_a_foes(seat):
    for _ in frames(seat, Door(Pool.of(1)), (5,)):
        pass
    seat.load(1)
    seat.touch(next(one for one in seat.buttons() if one.text().startswith("Force")))
    colours = set()
    while seat.gm.tray.act:
        colours |= {ripple.colour for ripple in items(seat, Ripple)}
        seat.wait(0.1)
    assert colours == {EMBER}


def fanfare(seat, check, faces):
    """How many sparks are seen after the verdict, over all its frames."""
    list(frames(seat, check, faces, 0.3))
    assert seat.proof.verdict and not seat.controller.in_air
    sparks = 0
    while items(seat, Rays):
        sparks += len(items(seat, Spark))
        seat.now += 0.1
        seat.gm.tray.advance()
    assert not seat.gm.tray._frames.isActive()
    return sparks


def test_the_longer_the_odds_the_greater_the_moment(seat):
    likely = fanfare(seat, Contest(2, 1, method="pools"), (19, 2, 3))
    unlikely = fanfare(seat, Dice("d20+1>=19"), (19,))
    wild = fanfare(seat, Dice("d20+d20>=38"), (19, 19))
    assert likely == 0 < unlikely < wild / 2
    assert any("against the odds: 2%" in line.text for line in items(seat, Line))
    crowd = Initiative(tuple(Party(f"P{n}", 1) for n in range(8)))
    assert fanfare(seat, crowd, ()) == 0


@pytest.mark.parametrize("instant", [True, False])
def test_skipped_and_instant_dice_have_no_fanfare(seat, instant):
    seat.settings(instant=instant)
    next(frames(seat, *LONG_SHOT), None)
    if not instant:
        seat.touch(seat.gm.tray)
    assert seat.gm.tray.showing.chance < 0.2 and not items(seat, Rays)


@pytest.mark.parametrize(("name", "golden"), [("Ogre", False), ("Bo", True)])
def test_only_a_players_win_is_gold(seat, name, golden):
    seat.add_players("Ada", "Bo")
    list(frames(seat, Contest(1, 1, method="pools", names=("Ada", name)), (2, 15), 0.5))
    colours = {item.colour for item in items(seat, Line | Glow)}
    assert seat.proof.winner == "b" and (GOLD in colours) == golden


@pytest.mark.parametrize(("dice", "captions"), [("40d6", []), ("3d6+2d8", ["d6", "d8"])])
def test_a_run_of_dice_is_named_once_at_most(seat, dice, captions):
    seat.set_up(Dice(dice))
    assert [line.text for line in items(seat, Line) if line.text in ("d6", "d8")] == captions
