from datetime import datetime

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.mechanics import Contest, Dice
from tests.ui.seat import pixels


def everything_perceived(seat, mode, faces):
    """Frames, sounds and words, from the press until well after the dice stop."""
    seat.campaign.clock = lambda: datetime(2030, 1, 1)
    seat.set_up(Dice("2d6!+d7"))
    seat.set_up(Contest(5, 5, tie="reroll"))
    seat.tap(mode)
    seat.until(lambda: not seat.gm.odds.chart.gliding)
    sounds, frames = [], []
    seat.gm.tray.clattered.connect(sounds.append)
    seat.load(*faces)
    seat.tap(*(["Secret check"] if mode == "Door" else ["Secret", "Roll in secret"]))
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
    ("mode", "one", "other"),
    [
        ("Skill", [6], [1]),
        ("Door", [1], [4]),
        ("Contest", [20, 10, 1, 1], [5, 5, 5, 5, 1, 1, 20, 10]),
        ("Dice", [6, 6, 7, 6, 2, 1], [1, 2, 3]),
    ],
)
def test_two_different_hidden_results_cannot_be_told_apart(sit, mode, one, other):
    seats, perceived = [], []
    for faces in (one, other):
        seats.append(sit(seed=7))
        perceived.append(everything_perceived(seats[-1], mode, faces))
    assert seats[0].campaign.shown().outcome != seats[1].campaign.shown().outcome
    assert len(set(perceived[0][0])) > 2, "the blanks should tumble"
    assert [mine == theirs for mine, theirs in zip(*perceived, strict=True)] == [True] * 5


def test_a_peek_lasts_while_it_is_held_and_reveal_for_good(seat):
    seat.tap("Skill", "Secret")
    seat.roll(6, button="Roll in secret")
    at = seat.point(seat.button("Peek"))
    seat.press(at)
    assert seat.proof.verdict == "Success" and seat.campaign.entry(1).hidden
    seat.release(at)
    assert (seat.proof.verdict, seat.gm.odds.rolled) == ("Hidden", None)
    seat.tap("Reveal")
    assert seat.proof.verdict == seat.campaign.entry(1).verdict == "Success"


def test_a_player_cannot_peek(seat):
    seat.tap("Skill", "Secret", "Hand over", "Hand over")
    seat.roll(6)
    seat.key("P", "R")
    assert seat.proof.verdict == "Hidden" and seat.campaign.entry(1).hidden
