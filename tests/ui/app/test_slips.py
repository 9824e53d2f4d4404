"""Double taps, taps in mid-throw, and other slips of the hand."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.setting_up import GoTo
from dicetray.mechanics import Pool


@pytest.fixture
def instant(seat):
    seat.key("Ctrl+I")
    return seat


def test_a_double_tap_counts_twice_on_a_button_that_stays(seat):
    seat.double_tap("First side's DP up")
    assert seat.contest.a == 13


def test_a_double_tap_does_not_reach_what_appears_under_it(instant):
    seat = instant
    seat.tap("Door", "Door rule", "Retry")
    seat.load(4, 4, 4, 4, 4, 4)
    seat.double_tap("Roll")
    assert not seat.window.sheet
    seat.double_tap("Try again: 16.7% to open, or 1 check")
    assert len(seat.campaign.entry(1).roll.answers) == 5
    setups = seat.state.setups
    seat.double_tap("Leave it")
    assert seat.state.setups == setups and seat.check.pool == Pool()
    seat.double_tap("Settings")
    assert seat.window.sheet


def test_a_double_tap_takes_back_one_line(seat):
    seat.add_players("Ada")
    seat.tap("Delve", *["Rooms up", "Pay for the map"] * 3, "Ledger")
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
    seat.tap("Skill", "Secret", "Roll in secret", "Reveal", "Door", "Hand over", "Hand over")
    seat.load(4)
    seat.tap("Roll", "Leave it")
    assert seat.proof.verdict == "The door stays shut"


def test_a_redraw_is_undone_by_back_and_end_needs_a_hold(seat):
    seat.tap("Initiative")
    seat.roll(button="Draw")
    seat.tap("Next", "End")
    before = seat.state.countdown
    seat.key("Space")
    seat.tap("Next")  # aimed at the old round, which the strip still shows
    assert len(seat.gm.strip.turns.turns) == 6
    seat.tap("Back")
    assert seat.state.countdown == before and len(before.remaining()) == 5


def test_a_new_round_from_the_comparison_is_thrown_in_the_tray(seat):
    seat.tap("Initiative")
    seat.roll(button="Draw")
    seat.send(GoTo("compare"))
    seat.roll(button="New round")
    assert not seat.controller.in_air and seat.proof.verdict.startswith("First to act")


def test_a_row_picked_in_mid_throw_is_the_one_that_was_tapped(seat):
    seat.roll()
    seat.tap("Roll")
    seat.pick_row(0)
    assert seat.campaign.shown().id == 1


def test_typing_goes_straight_into_a_sheet_and_a_secret_roll_is_saved_as_one(seat):
    seat.tap("Skill", "Secret")
    seat.key("Ctrl+S", "X", "Y", "Return")
    seat.tap("Contest", "xy")
    assert (seat.state.mode, seat.state.secret) == ("skill", True)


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
    seat.tap("Hand over", "Bo", "Hand over")
    seat.roll(20, 8, 1, 10, 8)
    assert (seat.proof.verdict, seat.in_hand(0)) == ("Bo wins · 3 successes", 3)


def test_focus_does_not_fall_from_a_spent_button_into_a_field(seat):
    seat.button("Second side's DP down").setFocus()
    seat.key("Return", "Return", "Return", "2")
    assert (seat.contest.b, seat.state.mode) == (1, "skill")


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
