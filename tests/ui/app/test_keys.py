import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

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
