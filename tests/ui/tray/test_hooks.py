"""Taps on pieces, held dice and brisk throws, on a tray with no window round it."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from dicetray.mechanics import Contest, Dice
from dicetray.mechanics.proof import Piece, Proof, Row
from dicetray.physics.throw import simulate
from dicetray.ui.app.launch import application
from dicetray.ui.app.touch import Touch
from dicetray.ui.style.side_colours import side_colours
from dicetray.ui.tray.acts import throwing_edges
from dicetray.ui.tray.scene import Glow, Moving, Plate, Still
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.view import Tray
from tests.ui.hand import touch_screen

CAST = side_colours({})
HELD = Piece("d6", "a", 6, mark="lit")
THROWN = [Piece("d6", "a", 2, (0, 0), caption="d6"), Piece("d6", "a", 3, (0, 1))]


def showing_of(*rows):
    return Showing(Proof(tuple(Row("a", "", tuple(pieces)) for pieces in rows)), CAST)


def stages_of(roll):
    return [
        Stage(roll.pieces_at(stage), Showing(roll.check.proof(roll.answers[: stage + 1]), CAST))
        for stage in range(len(roll.answers))
    ]


@pytest.fixture
def tray(qtbot):
    application()
    tray = Tray(lambda: tray.now, None)
    tray.now, tray.heard = 0.0, []
    qtbot.addWidget(tray)
    tray.resize(900, 450)
    tray.show()
    tray.tapped.connect(lambda: tray.heard.append("felt"))
    tray.piece_tapped.connect(tray.heard.append)
    tray.landed.connect(lambda: tray.heard.append("landed"))
    return tray


def click(tray, at):
    QTest.mouseClick(tray, Qt.MouseButton.LeftButton, pos=at)


def touch(tray, at):
    Touch(tray, lambda: tray.now).listen()
    for step in ("press", "release"):
        getattr(QTest.touchEvent(tray.windowHandle(), touch_screen(), False), step)(0, at).commit()


@pytest.mark.parametrize("tap", [click, touch])
def test_a_tap_names_the_piece_under_it_only_at_rest(tray, tap):
    after = showing_of([HELD, *THROWN])
    tray.display(after)
    places = [QPoint(round(pose.x), round(pose.y)) for _, _, pose in tray.resting.placed]
    for at in (*places, QPoint(30, 30)):
        tap(tray, at)
    tray.play([Stage(THROWN, after)], None, None)
    tap(tray, places[0])
    assert tray.heard == [HELD, *THROWN, "felt", "felt"]


@pytest.mark.parametrize("was", [HELD, replace(HELD, source=(0, 1))])
def test_held_dice_keep_their_face_and_light_while_the_others_tumble(tray, was):
    tray.display(showing_of([Piece("d6", "a"), was, was, Piece("d6", "a")]))
    _, six, start = tray.resting.placed[1]

    def sixes():
        (moving,) = (item for item in tray.scene.items if isinstance(item, Moving))
        return [(pose.x, pose.y) for body, pose in moving.placed if body == six]

    tray.play([Stage(THROWN, showing_of([HELD, HELD, *THROWN]))], None, None)
    assert sixes()[0] == (start.x, start.y)
    lying = []
    for tray.now in (0.4, 0.8):
        lying.append([item for item in tray.scene.items if isinstance(item, Still | Glow)])
    assert lying[0] == lying[1] and [type(item) for item in lying[0]] == [Glow, Still] * 2
    tray.now = tray.act.duration
    tray.advance()
    assert sixes() == [(item.pose.x, item.pose.y) for item in lying[0][1::2]]


@pytest.mark.parametrize(
    "check", [Contest(12, 12, method="pools"), Contest(100, 100, method="pools"), Dice("20d2!")]
)
def test_a_brisk_roll_lands_in_time_however_slow_its_simulation(tray, check, monkeypatch):
    def slowly(*arguments):
        tray.now += 0.3
        return simulate(*arguments)

    monkeypatch.setattr("dicetray.ui.tray.timeline.simulate", slowly)
    tray.brisk = True
    tray.play(stages_of(check.roll(Random(1))), None, None)
    tray.now = 1.1
    tray.advance()
    assert tray.heard == ["landed"]


@pytest.mark.parametrize(
    ("sides", "edges"),
    [("a b", [-1, 1]), ("1 2 3", [-1, 1, -1]), ("1 b1 2 b2 monster", [-1, 1, -1, 1, 1])],
)
def test_opponents_throw_from_the_other_edge(sides, edges):
    assert throwing_edges([Piece("d6", side) for side in sides.split()]) == edges


def test_tied_dice_are_not_linked_to_another_contests(tray):
    tray.display(
        showing_of(*([Piece("d20", side, 9, mark="tied") for side in (n, f"b{n}")] for n in "12"))
    )
    rings = [item.box for item in tray.scene.items if isinstance(item, Plate)]
    assert len(rings) == 4 and all(box.width == pytest.approx(box.height) for box in rings)
