import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from dicetray.campaign.request import DICE
from dicetray.ui.app.launch import application
from tests.ui.hand import Hand


def type_blind(seat, text):
    for letter in text:
        QTest.keyClick(seat.window.windowHandle(), letter)


@pytest.mark.parametrize("words", [["People"], ["More rolls", "Keep this roll"], ["Hand over"]])
@pytest.mark.parametrize("by_finger", [False, True])
def test_a_sheet_takes_typing_and_paste_at_once(seat, words, by_finger):
    tap = Hand(seat).tap if by_finger else seat.tap
    tap(*words)
    type_blind(seat, "R&D 1")
    assert seat.window.sheet.name.text() == "R&D 1"
    tap("Close", *words)
    QApplication.clipboard().setText("Zoë")
    seat.key("Ctrl+V")
    assert seat.window.sheet.name.text() == "Zoë"


def test_a_sheet_takes_an_input_method_but_not_the_key_that_opened_it(seat):
    seat.key("H")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_H, Qt.KeyboardModifier(0), "h", True)
    composed = QInputMethodEvent()
    composed.setCommitString("竜")
    for event in (held, composed):
        QApplication.sendEvent(QApplication.focusObject(), event)
    assert seat.window.sheet.name.text() == "竜"


def test_typing_goes_on_after_a_button_in_the_sheet(seat):
    seat.tap("People")
    for name in ("Ada", "Bo"):
        type_blind(seat, name)
        seat.tap("Add")
    assert [one.name for one in seat.state.characters.roster()] == ["Ada", "Bo"]


def test_tab_reaches_buttons_where_the_system_would_skip_them(seat):
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    application()
    seat.key("Tab")
    assert seat.window.focusWidget() in seat.buttons()


def test_the_systems_own_key_works_and_is_the_one_listed(seat, monkeypatch):
    macos = {QKeySequence.StandardKey.FullScreen: [QKeySequence("Ctrl+Meta+F")]}
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda key: macos.get(key, []))
    monkeypatch.setattr("dicetray.ui.system.wake_lock._hold", lambda release: None)
    seat.key("Ctrl+Meta+F", "?")
    listed = " ".join(label.text() for label in seat.window.sheet.findChildren(QLabel))
    native = QKeySequence("Ctrl+Meta+F").toString(QKeySequence.SequenceFormat.NativeText)
    assert seat.window.isFullScreen() and native in listed and "F11" not in listed


def test_the_digits_go_to_their_rolls(seat):
    for key, roll in zip(
        "234651", ("Skill", "Door", "Initiative", "Portal", DICE, "Test"), strict=True
    ):
        seat.key(key)
        assert seat.request.roll == roll
    seat.key("7", "8")
    assert (seat.request.game, seat.request.roll) == ("old-school", "Attack")


def test_people_and_their_numbers_are_picked_by_keys(seat):
    seat.cast()
    seat.key("Shift+Q", "Shift+W", "Shift+A", "Shift+D")
    assert (seat.check.names, seat.check.dps) == (("Dwarf", "Ogre"), (6, 6))
    seat.key("Shift+V", "G")
    assert seat.state.is_veiled(seat.request.targets[0]) and len(seat.request.rollers) == 4


def test_a_fight_is_played_with_space_alone(seat):
    seat.bring_party("old-school")
    seat.key("Ctrl+I", "4")
    seat.load(6, 1, 20, 5)
    seat.key(*["Space"] * 5)
    assert seat.last.verdict == "5 damage" and seat.button("Dwarf").lit


def test_the_bars_change_by_key_even_where_their_button_is_put_away(seat):
    seat.key("Ctrl+I", "Ctrl+N", "N")
    assert seat.gm.odds.view_button.isHidden()
    seat.key("V")
    assert seat.state.view == "at-least"


def test_turns_and_checks_have_keys_in_any_game(seat):
    seat.load(6, 6, 6)
    seat.key("Ctrl+I", "U", "U", "M", "Shift+M")
    assert (seat.state.visit.turn, seat.rolls, seat.last.hidden) == (2, 3, True)
