"""Double taps, taps in mid-throw, and other slips of the hand."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.ledger import ShareTreasure
from dicetray.mechanics import Contest


@pytest.fixture
def instant(seat):
    seat.key("Ctrl+I")
    return seat


def test_a_double_tap_counts_twice_on_a_button_that_stays(seat):
    seat.double_tap("First side's DP up")
    assert seat.check.a == 13


def test_a_double_tap_does_not_reach_what_appears_under_it(instant):
    seat = instant
    seat.tap("Old school", "Door", "House rules", "Try again", "Close")
    seat.load(4, 4, 4, 4, 4, 4)
    seat.double_tap("Roll")
    assert not seat.window.sheet
    seat.double_tap("Try again: 16.7% to open, or 1 check")
    assert len(seat.campaign.entry(1).roll.answers) == 5
    request = seat.request
    seat.double_tap("Leave it")
    assert seat.request == request and seat.rolls == 1
    seat.double_tap("Menu")
    assert seat.window.sheet


def test_a_double_tap_takes_back_one_line(seat):
    seat.add_players("Ada")
    seat.send(*[ShareTreasure(10)] * 3)
    seat.tap("Menu", "Dungeon", "Ledger")
    seat.double_tap("Take back")
    assert len(seat.state.ledger.lines) == 2


@pytest.mark.parametrize("facing", ["Facing me", "Left", "Across", "Right"])
def test_handing_over_or_turning_never_spends_the_roll(seat, facing):
    seat.tap("Hand over", facing)
    seat.double_tap("Hand over")
    seat.double_tap("Turn")
    seat.touch(seat.face.tray)
    assert seat.state.facing == (["Facing me", "Left", "Across", "Right"].index(facing) + 1) % 4
    assert seat.rolls == 0 and not seat.state.hand_over.backed_out


def test_instant_rolls_offer_their_peek_and_their_choice(instant):
    seat = instant
    seat.tap("Old school", "Skill", "Secret", "Roll in secret", "Reveal", "Secret")
    seat.tap("Door", "Hand over", "Hand over")
    seat.load(4)
    seat.tap("Roll", "Leave it")
    assert seat.proof.verdict == "The door stays shut"


def test_a_new_round_that_was_not_meant_is_undone_by_back(seat):
    seat.tap("Initiative")
    seat.roll()
    seat.tap("Next")
    before = seat.gm.fight.turns.turns
    seat.key("Ctrl+N")
    seat.wait()
    assert seat.button("The fight").text() == "Round 2"
    seat.key("B")
    assert (seat.button("The fight").text(), seat.gm.fight.turns.turns) == ("Round 1", before)


def test_a_row_picked_in_mid_throw_is_the_one_that_was_tapped(seat):
    seat.roll()
    seat.tap("Roll")
    seat.pick_row(0)
    assert seat.campaign.shown().id == 1


def test_typing_goes_straight_into_a_sheet_and_a_secret_roll_is_kept_as_one(seat):
    seat.tap("Save", "Secret")
    seat.key("Ctrl+S", "X", "Y", "Return")
    seat.tap("Secret", "Test", "xy")
    assert (seat.request.roll, seat.request.secret) == ("Save", True)


def test_the_roster_keeps_what_was_typed_and_where_the_focus_was(seat):
    seat.key("Ctrl+P", "A", "Esc", "Ctrl+P")
    seat.button("Colour of a").setFocus()
    seat.key("Return", "Return")
    seat.tap("a")
    seat.type(seat.window.sheet.name, "Ada")
    seat.tap("Done")
    assert [(one.name, one.colour) for one in seat.state.characters.roster()] == [("Ada", 2)]
    seat.tap("Ada", "Remove")
    assert seat.state.characters.roster() == []


def test_the_player_who_is_handed_a_contest_wins_it(seat):
    seat.add_players("Bo")
    seat.set_up(Contest(11, 4, names=("Bo", "GM")))
    seat.tap("Hand over")
    seat.roll(20, 8, 1, 10, 8)
    assert (seat.proof.verdict, seat.in_hand("Bo")) == ("Bo wins · 3 successes", 3)


def test_focus_does_not_fall_from_a_spent_button_into_a_field(seat):
    seat.button("Second side's DP down").setFocus()
    seat.key("Return", "Return", "Return")
    assert seat.check.b == 1
    seat.key("2")
    assert seat.request.roll == "Skill"


def test_a_held_key_acts_once_even_if_its_repeats_are_not_marked(instant):
    def send(kind, time):
        event = QKeyEvent(kind, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, 65, 32, 0, " ")
        event.setTimestamp(time)
        QApplication.sendEvent(instant.window, event)

    send(QEvent.Type.KeyPress, 1000)
    for time in (1600, 1640, 1680):
        send(QEvent.Type.KeyRelease, time)
        send(QEvent.Type.KeyPress, time)
    assert instant.rolls == 1
    send(QEvent.Type.KeyRelease, 1700)
    send(QEvent.Type.KeyPress, 1760)
    assert instant.rolls == 2
