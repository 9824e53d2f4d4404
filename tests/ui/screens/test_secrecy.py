from datetime import datetime

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.mechanics import Contest, Dice, Pool, Skill
from tests.ui.seat import pixels


def everything_perceived(seat, set_up, faces):
    """Frames, sounds and words, from the press until well after the dice stop."""
    seat.campaign.clock = lambda: datetime(2030, 1, 1)
    seat.send(SetDungeons(("Tomb", "Mine")), set_up)
    seat.until(lambda: not seat.gm.odds.chart.gliding)
    sounds, frames = [], []
    seat.gm.tray.clattered.connect(sounds.append)
    seat.load(*faces)
    seat.tap("Secret", "Roll in secret")
    seat.until(lambda: not seat.gm.odds.chart.gliding)
    for _ in range(6):
        frames.append(pixels(seat.window).tobytes())
        seat.now += 0.45
        seat.gm.tray.advance()
        seat.settle()
    seat.key("Ctrl+C")
    words = [widget.accessibleDescription() for widget in seat.window.findChildren(QWidget)]
    listed = seat.gm.rolls.log.data(seat.gm.rolls.log.index(0))
    return frames, sounds, words, listed, QApplication.clipboard().text()


@pytest.mark.parametrize(
    ("set_up", "one", "other"),
    [
        (PickRoll("Attack", "old-school"), [20], [1]),
        (PickRoll("Initiative", "old-school"), [1, 6], [4, 2]),
        (PickRoll("Portal", "old-school"), [1], [2]),
        (SetUpCheck(Contest(5, 5, tie="reroll")), [20, 10, 1, 1], [5, 5, 5, 5, 1, 1, 20, 10]),
        (SetUpCheck(Dice("2d6!+d7")), [6, 6, 7, 6, 2, 1], [1, 2, 3]),
    ],
)
def test_two_different_hidden_results_cannot_be_told_apart(sit, set_up, one, other):
    seats, perceived = [], []
    for faces in (one, other):
        seats.append(sit(seed=7))
        perceived.append(everything_perceived(seats[-1], set_up, faces))
    assert seats[0].campaign.shown().outcome != seats[1].campaign.shown().outcome
    assert len(set(perceived[0][0])) > 2, "the blanks should tumble"
    assert [mine == theirs for mine, theirs in zip(*perceived, strict=True)] == [True] * 5


def test_a_peek_lasts_while_it_is_held_and_never_reveals(seat):
    seat.set_up(Skill(Pool()))
    seat.tap("Secret")
    seat.roll(6, button="Roll in secret")
    at = seat.point(seat.button("Peek"))
    seat.press(at)
    assert seat.proof.verdict == "Success" and seat.campaign.entry(1).hidden
    seat.release(at)
    assert (seat.proof.verdict, seat.gm.odds.rolled) == ("Hidden", None)


def test_with_a_players_screen_reveal_does_not_take_peeks_place_and_can_be_undone(seat):
    seat.tap("Secret")
    seat.roll(button="Roll in secret")
    at = seat.point(seat.button("Peek"))
    seat.settings(players_screen="window")
    seat.press(at)
    seat.release(at)
    assert seat.last.hidden
    seat.key("Esc")
    seat.tap("Reveal")
    assert not seat.last.hidden
    seat.key("Ctrl+Z")
    assert seat.last.hidden and not seat.window.second.screen.tray.showing.proof.verdict


def test_a_player_cannot_peek(seat):
    seat.set_up(Skill(Pool()))
    seat.tap("Secret", "Hand over", "Hand over")
    seat.roll(6)
    seat.key("P", "R")
    assert seat.proof.verdict == "Hidden" and seat.campaign.entry(1).hidden
