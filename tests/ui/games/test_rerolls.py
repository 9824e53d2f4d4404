"""Dice are kept by tapping them on the felt, and the rest are thrown again."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint

from tests.ui.games.ships import bars

NO_SIX = NO_BANE = Fraction(5, 6)


@pytest.fixture
def sixes(seat):
    """Three base dice and two skill dice, which fell 6 1 3 and 2 6."""
    seat.tap("More games", "Sixes")
    seat.roll(6, 1, 3, 2, 6)
    return seat


def tap_die(seat, place):
    tray = seat.face.tray
    (pose,) = [pose for piece, _, pose in tray.resting.placed if piece.place == place]
    seat.touch(tray, QPoint(round(pose.x), round(pose.y)))


def faces(seat):
    return [piece.value for row in seat.proof.rows for piece in row.pieces]


def test_the_bars_follow_each_tap(sixes):
    tap_die(sixes, 4)
    assert bars(sixes.gm.odds)["Success"] == NO_BANE**2
    tap_die(sixes, 1)
    assert bars(sixes.gm.odds)["Success, with banes"] == 1
    tap_die(sixes, 0)
    assert bars(sixes.gm.odds)["Failure, with banes"] == NO_SIX**4
    assert (sixes.button("Push").small, sixes.rolls) == ("keeping 1 die", 1)


def test_a_push_keeps_the_dice_that_score_and_throws_the_rest_once(sixes):
    assert sixes.button("Push").small == "keeping 2 dice"
    sixes.roll(6, 2, 3, button="Push")
    assert (faces(sixes), sixes.proof.verdict) == ([6, 6, 2, 3, 6], "Success")
    assert (sixes.rolls, "Push" in sixes.last.line()) == (2, True)
    assert sixes.last.check.odds()["Success"] == NO_BANE**2
    assert "Push" not in [button.text() for button in sixes.buttons()]


def test_undo_strikes_only_the_push_which_can_be_made_again(sixes):
    tap_die(sixes, 4)
    sixes.roll(1, 1, 1, 1, button="Push")
    sixes.tap("Undo")
    assert [sixes.campaign.entry(n).struck for n in (1, 2)] == [False, True]
    sixes.roll(2, 3, 4, 5, button="Push")
    assert (faces(sixes), sixes.last.check.is_reroll) == ([6, 2, 3, 4, 5], True)


def test_a_player_with_real_dice_is_asked_only_for_those_that_are_thrown_again(seat):
    seat.tap("More games", "Sixes")
    seat.cast("Avon: wits 3", "")
    seat.tap("People", "Avon", "Rolls real dice")
    seat.key("Esc", "Esc")
    seat.tap("Roll", "6", "1", "3")
    seat.wait()
    seat.tap("Push", "4", "6")
    seat.wait()
    assert (faces(seat), seat.rolls) == ([6, 4, 6], 2)


def test_a_player_who_is_handed_the_screen_can_push(seat):
    seat.tap("More games", "Sixes")
    seat.cast("Avon: wits 3", "")
    seat.tap("Hand")
    seat.roll(2, 6, 1)
    tap_die(seat, 0)
    assert bars(seat.face.odds)["Success"] == NO_BANE
    seat.roll(5, button="Push")
    assert (seat.face is seat.window.handed, faces(seat), seat.rolls) == (True, [2, 6, 5], 2)
