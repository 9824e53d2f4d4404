import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QPushButton, QWidget

from dicetray.campaign.commands.hand_over import EndHandOver, HandOverTo, TurnScreen
from dicetray.campaign.commands.kept import ForgetRoll, KeepRoll
from dicetray.ui.app.launch import application
from dicetray.ui.widgets.notice import Notice


@pytest.fixture
def forgot(seat):
    seat.send(KeepRoll("Ambush"))
    seat.send(ForgetRoll(seat.state.kept[0]))


@pytest.mark.parametrize("sheet", [(), ("Ctrl+S",)])
def test_undo_has_a_key(seat, forgot, sheet):
    seat.key(*sheet, "Ctrl+Z")
    assert len(seat.state.kept) == 1 and seat.said == "Undone."


@pytest.mark.parametrize("taps", [("People",), ("Log",), ("Menu", "Settings")])
def test_it_is_clear_of_a_new_sheets_buttons_at_once(seat, forgot, taps):
    seat.window.notice._looking.stop()
    seat.tap(*taps)
    notice = seat.window.notice
    assert notice.isVisible() and not notice._controls().intersects(notice.geometry())


def test_a_tap_beside_undo_only_closes_it(seat, forgot):
    seat.touch(seat.window.notice)
    assert not seat.said
    seat.key("Ctrl+Z")
    assert not seat.state.kept


def test_the_gms_notice_is_not_handed_over(seat, forgot):
    seat.send(HandOverTo("", ""))
    assert not seat.said


@pytest.mark.parametrize("facing", range(4))
def test_a_notice_turns_with_the_screen(seat, facing):
    seat.window.notice.say("The disk is full.", stay=True)
    seat.send(TurnScreen(facing), HandOverTo("", ""))
    at = seat.point(seat.window.notice)
    edge = [at.y() < 160, at.x() > 1120, at.y() > 560, at.x() < 160]
    assert seat.said and edge == [side == facing for side in range(4)]
    seat.send(EndHandOver())
    assert seat.said
    seat.touch(seat.window.notice)
    assert not seat.said


@pytest.fixture
def screen(qtbot):
    """A felt under a row of buttons, with a notice that keeps to the felt."""
    application()
    qtbot.addWidget(screen := QWidget())
    screen.resize(960, 500)
    screen.felt = QWidget(screen)
    screen.felt.setGeometry(0, 60, 640, 300)
    QPushButton(screen).setGeometry(0, 0, 960, 60)
    screen.notice = Notice(screen)
    screen.notice.lie_over(lambda: screen.felt)
    screen.show()
    return screen


@pytest.mark.parametrize("words", ["Undone.", "A long sentence about the disk. " * 6])
def test_a_notice_keeps_to_the_top_of_its_ground(screen, words):
    screen.notice.say(words, undo=print)
    assert screen.felt.geometry().contains(screen.notice.geometry()) and screen.notice.y() < 90


def test_a_notice_steps_aside_for_the_buttons_of_a_sheet(screen, qtbot):
    screen.notice.say("Forgot the roll that was kept as Ambush.", undo=print)
    sheet = QWidget(screen)
    sheet.setGeometry(screen.rect())
    buttons = [QRect(0, 70, 960, 430), QRect(400, 0, 100, 60)]
    for place in buttons:
        QPushButton(sheet).setGeometry(place)
    sheet.show()
    qtbot.waitUntil(lambda: not any(map(screen.notice.geometry().intersects, buttons)))
    assert screen.rect().contains(screen.notice.geometry())
