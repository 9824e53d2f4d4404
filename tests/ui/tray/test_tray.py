import numpy as np
import pytest
from PySide6.QtGui import QColor, qGray

from dicetray.mechanics import Contest, Dice
from dicetray.mechanics.proof import Piece
from dicetray.physics.solids import solid
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.scene import Moving
from tests.ui.seat import pixels

CAST = {"a": "#efe6cf", "b": "#a3202f"}


def test_the_marker_has_three_of_each_face():
    assert sorted(art.text for art in body_of(Piece("d2", "a", 1), CAST).arts) == list("111222")


def test_the_face_that_lands_up_is_the_one_that_was_drawn(seat):
    seat.set_up(Dice("d2+d3+d4+d6+d8+d10+d12+d20+dF+d%"))
    for size in ((1280, 720), (700, 1100), (1900, 620)) * 2:
        seat.window.resize(*size)
        seat.settle()
        seat.key("Space")
        tray = seat.gm.tray
        seat.now += tray.act.duration
        (moving,) = (item for item in tray.scene.items if isinstance(item, Moving))
        up = [
            int(body.arts[solid(body.solid).top(pose.rotation)].text)
            for body, pose in moving.placed
        ]
        assert tuple(up) == seat.campaign.shown().roll.answers[0]
        felt = tray.resting.felt
        assert all(felt.contains(pose.x, pose.y) for _, pose in moving.placed)
        seat.wait()


def test_dice_move_on_the_screen(seat):
    seat.key("Space")
    first = pixels(seat.gm.tray)
    seat.now += 0.2
    assert (first != pixels(seat.gm.tray)).any(axis=2).mean() > 0.05


@pytest.mark.parametrize(("dp", "tumbles"), [(30, True), (100, False)])
def test_big_pools_lie_apart(seat, dp, tumbles):
    seat.set_up(Contest(dp, dp, method="even-odd"))
    seat.key("Space")
    assert seat.gm.tray.act.simulated == tumbles
    seat.wait()
    poses = [pose for _, _, pose in seat.gm.tray.resting.placed]
    centres = np.array([(pose.x, pose.y) for pose in poses])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) + 1000 * np.eye(2 * dp)
    assert poses[0].radius > 15 and apart.min() > 1.7 * poses[0].radius


def test_without_the_physics_engine_dice_still_tumble(seat, monkeypatch):
    monkeypatch.setattr("dicetray.physics.throw.engine", lambda: None)
    seat.key("Space")
    assert seat.gm.tray.act.simulated
    seat.wait()
    assert seat.proof.verdict


def test_players_keep_their_colour_but_sides_their_lightness(seat):
    seat.add_players("Ada", "Bo")
    for names in (("Ada", "Bo"), ("Bo", "Ada")):
        seat.set_up(Contest(1, 1, names=names))
        cast = seat.gm.tray.showing.cast
        assert qGray(QColor(cast["a"]).rgb()) > qGray(QColor(cast["b"]).rgb()) + 60


def test_the_verdict_is_announced_once_the_dice_stop(seat, monkeypatch):
    heard = []
    monkeypatch.setattr(
        "dicetray.ui.screens.tray_presenter.announce", lambda source, words: heard.append(words)
    )
    seat.load(20, 8, 1, 10, 8)
    seat.key("Space")
    assert heard == []
    seat.wait()
    assert heard == ["Player wins · 3 successes 29 against 18: a margin of 11"]
    assert "Player by 3: 17" in seat.gm.odds.accessibleDescription()
