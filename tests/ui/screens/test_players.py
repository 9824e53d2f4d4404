"""The players' screen, and what it must never give away."""

import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.characters import Veil, VeilAll
from dicetray.campaign.commands.fighting import NewRound, NextAction
from dicetray.campaign.commands.hand_over import EndHandOver, TurnScreen
from dicetray.campaign.commands.setting_up import PickPeople, PickRoll, SetChoice, SetHouseRule
from dicetray.mechanics.games import Sum
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from tests.campaign.evening import who
from tests.ui.seat import pixels


def with_tv(sit):
    seat = sit(seed=7)
    seat.campaign.clock = lambda: datetime(2030, 1, 1)
    seat.cast()
    seat.send(SetChoice("dp", Sum((), 11)), SetChoice("target.dp", Sum((), 4)))
    seat.settings(players_screen="window")
    seat.tv, seat.heard = seat.window.second.screen, []
    seat.window.speaker.play = seat.heard.append
    return seat


def perceived(seat):
    """The players' pixels and accessible text, and the sounds so far."""
    seat.until(lambda: not seat.controller.odds.busy and not seat.tv.odds.chart.gliding)
    parts = [one for one in seat.tv.findChildren(QWidget) if one.isVisible()]
    words = [(one.accessibleName(), one.accessibleDescription()) for one in parts]
    return pixels(seat.tv).tobytes(), words, list(seat.heard)


def watched(seat, *faces, button="Roll"):
    frames = [perceived(seat)]
    seat.load(*faces)
    seat.tap(button)
    for _ in range(5):
        frames.append(perceived(seat))
        seat.wait(0.5)
    seat.wait(10)
    return [*frames, perceived(seat)]


def alike(one, other):
    return [mine == theirs for mine, theirs in zip(one, other, strict=True)] == [True] * len(one)


def test_both_windows_play_one_throw_with_one_sound(sit):
    seat = with_tv(sit)
    assert seat.tv.windowTitle() == "Dice Tray: players" and not seat.tv.findChildren(Field)
    assert not any(one.isVisible() for one in seat.tv.findChildren(Button))
    seat.tap("Roll")
    assert seat.tv.tray.act is seat.gm.tray.act and seat.tv.tray.act.simulated
    assert (len(seat.heard), seat.tv.recent.rolls) == (1, ())
    seat.wait()
    assert seat.tv.tray.showing.proof == seat.proof and len(seat.tv.recent.rolls) == 1


@pytest.mark.parametrize(
    ("method", "own", "one", "other"),
    [
        ("bonus-dice", (10, 5, 5), (1, (13, 1)), (29, (2, 3, 3, 2, 2))),
        ("pools", (20, 9, 9, 3, 3, 2, 1), (1, (9,)), (9, (19, 9, 9, 8, 7, 6, 5, 4, 3))),
    ],
)
def test_tables_that_differ_only_in_a_veiled_foe_look_and_sound_alike(sit, method, own, one, other):
    seen = []
    for dp, faces in (one, other):
        seat = with_tv(sit)
        ogre = who(seat.campaign, "Ogre")
        seat.send(SetHouseRule("donjon", "method", method), Veil(ogre, True), PickPeople((ogre,)))
        seat.send(SetChoice("dp", Sum(("sword",))), SetChoice("target.dp", Sum((), dp)))
        seen.append(watched(seat, *own, *faces))
        assert len(seat.proof.rows[1].pieces) == len(faces), "the GM sees it all"
        assert seat.tv.tray.showing.proof.verdict == seat.proof.verdict
    assert len({frame[0] for frame in seen[0]}) > 3 and alike(*seen)


def test_a_veiled_foes_initiative_is_told_only_as_it_comes_up(sit):
    seen = []
    for ogre in ((2, 3), (17, 18)):
        seat = with_tv(sit)
        seat.send(VeilAll(True), PickRoll("Initiative"))
        seen.append(watched(seat, 20, 19, 4, 5, 6, 7, 8, 9, 10, *ogre))
        seat.tap("Next")
        seen[-1].append(perceived(seat))
    assert alike(*seen)


def test_secret_rolls_leave_no_trace(sit):
    seen = []
    for secret_rolls in (0, 2):
        seat = with_tv(sit)
        seat.roll()
        before = perceived(seat)
        seat.tap("Secret")
        seat.send(SetChoice("dp", Sum((), 23)))
        for _ in range(secret_rolls):
            assert all(frame == before for frame in watched(seat, button="Roll in secret"))
            assert seat.proof.verdict != "Hidden", "the GM sees it at once"
        seat.tap("Secret")
        assert perceived(seat) == before
        seat.send(PickRoll("Attack", "old-school"))
        seen.append(watched(seat, 20))
    assert alike(*seen)


def test_a_revealed_roll_is_shown_even_while_secret_is_on(sit):
    seat = with_tv(sit)
    seat.send(PickRoll("Skill", "old-school"))
    seat.tap("Secret")
    seat.roll(6, button="Roll in secret")
    seat.tap("Reveal")
    assert seat.tv.tray.showing.proof.verdict == "Success"


def test_the_gm_sees_their_screen_and_can_blank_it(sit):
    seat = with_tv(sit)
    seat.tap("Blank", "Roll")
    assert seat.tv.tray.act is None and pixels(seat.tv).max() == 0
    seat.wait()
    seat.tap("Blank")
    assert seat.tv.tray.showing.proof == seat.proof
    seat.until(lambda: not seat.window.second._picture_timer.isActive())
    picture = pixels(seat.gm.picture)
    assert (picture[..., 1] > picture[..., 0] + 30).mean() > 0.05  # felt


def test_a_full_screen_window_stays_so_through_a_swap(sit):
    seat = with_tv(sit)
    seat.key("F11", "Ctrl+Shift+B")
    assert seat.window.isFullScreen() and seat.window.size() == seat.window.windowHandle().size()
    seat.key("F11")
    assert seat.window.size().toTuple() == (960, 540)


def test_a_margin_and_a_flat_table(sit):
    seat = with_tv(sit)
    far = seat.tv.far_side
    assert (far.large, far.small) == ("Elf rolls against Goblin", "Elf 77% · Goblin 23%")
    seat.roll(20, 20, 2, 1, 1)
    seat.tap("Menu", "Settings", "6%", "Flat")
    assert seat.tv.tray.x() > 0.06 * seat.tv.width()
    assert far.isVisible() and far.large == seat.proof.verdict
    seat.tap("Off")
    assert not seat.tv.isVisible() and not seat.gm.picture.isVisible()


_A_TV_COMES_AND_GOES = """
from PySide6.QtGui import QGuiApplication
from dicetray.ui.app.launch import application
from tests.ui.seat import Seat
app = application()
laptop, tv = both = app.screens()
seat = Seat()
seat.window.setGeometry(0, 0, 1280, 720)
assert "second screen" in seat.said
seat.window.notice.undo.click()
players = seat.window.second.screen
assert seat.state.settings.players_screen == "TV"
assert players.isFullScreen() and players.geometry() == tv.geometry()
QGuiApplication.screens = lambda: [laptop]
app.screenRemoved.emit(tv)
assert not players.isVisible()
seat.settle()
QGuiApplication.screens = lambda: both
app.screenAdded.emit(tv)
seat.settle()
assert players.isVisible() and players.geometry() == tv.geometry() and not seat.said
seat.tap("Menu", "Settings", "Swap screens")
assert (seat.window.screen(), players.screen(), players.isVisible()) == (tv, laptop, True)
seat.close()
"""


def test_a_tv_is_offered_once_hidden_when_unplugged_found_again_and_swapped(tmp_path):
    size = {"y": 0, "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [{"name": "Laptop", "x": 0, **size}, {"name": "TV", "x": 1920, **size}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }
    subprocess.run([sys.executable, "-c", _A_TV_COMES_AND_GOES], env=env, cwd=tmp_path, check=True)


def test_a_seat_is_remembered_and_the_actor_gets_the_screen_in_one_tap(seat):
    seat.bring_party("donjon")
    seat.key("H")
    seat.tap("Dwarf", "Across", "Hand over")
    seat.send(EndHandOver(), TurnScreen(0), PickPeople((who(seat.campaign, "Mage"),)))
    seat.load(20, *[1] * 40)
    seat.send(NewRound(), NextAction())
    seat.tap("Hand over")
    assert (seat.face.name.text(), seat.state.facing, seat.check.names[0]) == ("Dwarf", 2, "Dwarf")
