import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QSizeF, Qt
from PySide6.QtGui import QEventPoint, QMouseEvent, QTouchEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScroller

from dicetray.campaign.commands.hand_over import HandOverTo, TurnScreen
from dicetray.campaign.commands.kept import KeepRoll
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetSecret
from dicetray.ui.widgets.button import HoldButton
from tests.ui.hand import Hand, touch_screen


@pytest.fixture
def hand(seat, monkeypatch):
    monkeypatch.setattr(HoldButton, "HOLD_MS", 150)
    return Hand(seat)


def test_scrolling_a_sheet_presses_nothing_and_a_tap_does(seat, hand):
    seat.window.resize(960, 460)
    seat.send(*(KeepRoll(f"Roll {n}") for n in range(9)))
    hand.tap("More rolls")
    area, forget = seat.window.sheet._scroll, seat.button("Forget Roll 0")
    hand.press(forget)
    hand.slide(0, -60)
    seat.until(lambda: area.verticalScrollBar().value() > 20)
    hand.lift()
    assert len(seat.state.kept) == 9 and not forget.isDown()
    QScroller.scroller(area.viewport()).stop()
    area.verticalScrollBar().setValue(0)
    hand.tap(forget)
    assert len(seat.state.kept) == 8
    hand.tap(seat.window.notice.undo)
    assert len(seat.state.kept) == 9 and seat.window.sheet


def test_the_roll_list_scrolls_stops_and_picks(seat, hand):
    seat.settings(instant=True)
    seat.send(*[RollRequest()] * 30)
    rolls = seat.gm.rolls
    hand.press(rolls)
    hand.slide(0, -150)
    hand.lift()
    seat.until(lambda: rolls.verticalScrollBar().value() > 160)  # it coasts
    hand.tap(rolls)
    assert not seat.campaign.tray.picked
    hand.tap(rolls)
    assert seat.campaign.tray.picked and seat.campaign.tray.roll < 28


@pytest.mark.parametrize("facing", [None, 0, 1, 2, 3])
def test_a_resting_finger_blocks_no_tap_and_does_nothing_itself(seat, hand, facing):
    if facing is not None:
        seat.send(TurnScreen(facing), HandOverTo("", ""))
    hand.press("Secret" if facing is None else "Back out", 1)
    hand.press(seat.face.tray, 2)
    hand.tap("Roll")
    assert seat.rolls == 1
    hand.lift(1, 2)
    assert seat.controller.in_air and not seat.request.secret


@pytest.mark.parametrize("size", [0, 8, 400])
def test_a_tap_counts_whatever_size_is_reported(seat, hand, monkeypatch, size):
    with monkeypatch.context() as patch:  # QTest cannot give a touch a size
        patch.setattr(QEventPoint, "ellipseDiameters", lambda _: QSizeF(size, size))
        hand.tap("Roll")
    assert seat.rolls == 1


@pytest.mark.parametrize("first", ["Take back", "Roll", "Back out"])
def test_a_brush_with_three_fingers_does_nothing(seat, hand, first):
    seat.send(HandOverTo("", ""))
    before = seat.state
    for finger, where in enumerate((first, seat.face.tray, "Turn")):
        hand.press(where, finger, after=0.02)
    QTest.qWait(2 * HoldButton.HOLD_MS)
    hand.slide(200, 0, finger=1)
    hand.lift(2, 1, 0)
    assert seat.state == before and not any(button.isDown() for button in seat.buttons())


def test_a_cancelled_touch_leaves_nothing_down(seat, hand):
    hand.press("Roll")
    assert seat.button("Roll").isDown()
    cancel = QTouchEvent(QEvent.Type.TouchCancel, touch_screen())
    QApplication.sendEvent(seat.window.windowHandle(), cancel)
    hand.lift()
    assert not seat.button("Roll").isDown() and seat.rolls == 0


@pytest.mark.parametrize("facing", range(4))
def test_a_held_finger_takes_the_screen_back(seat, hand, facing):
    seat.send(TurnScreen(facing), HandOverTo("", ""))
    hand.tap("Take back")
    assert seat.state.hand_over and not seat.button("Take back").isDown()
    hand.press(seat.face.tray, 1)
    hand.press("Take back")
    seat.until(lambda: not seat.state.hand_over)
    hand.lift(0, 1)
    assert not seat.window.sheet and seat.rolls == 0


def test_a_held_finger_peeks_and_steps(seat, hand):
    seat.send(SetSecret(True), RollRequest())
    seat.wait()
    hand.press("Peek")
    assert seat.campaign.tray.peeking
    hand.lift()
    assert not seat.campaign.tray.peeking
    stepper = seat.button("First side's DP up").parent()
    start = stepper.field.value
    hand.tap(stepper.more)
    hand.tap(stepper.more, after=0.1)
    assert stepper.field.value == start + 2
    hand.press(stepper.more)
    seat.until(lambda: stepper.field.value > start + 3)
    hand.lift()
    assert not stepper.more.isDown()


def test_the_systems_echo_of_a_tap_is_not_a_second_tap(seat, hand):
    hand.tap("Secret")
    at, left = QPointF(seat.point(seat.button("Secret"))), Qt.MouseButton.LeftButton
    for kind, held in (
        (QEvent.Type.MouseButtonPress, left),
        (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
    ):
        echo = QMouseEvent(kind, at, at, left, held, Qt.KeyboardModifier(0), touch_screen())
        QApplication.sendEvent(seat.window.windowHandle(), echo)
    assert seat.request.secret


def test_a_double_tap_does_not_reach_what_the_first_tap_opened(seat, hand):
    at = seat.point(seat.button("Menu"))
    hand.tap(at, at, after=0.1)
    assert seat.window.sheet
    hand.tap(at)
    assert not seat.window.sheet


def test_a_finger_flicks_on_the_turned_screen(seat, hand):
    seat.send(TurnScreen(1), HandOverTo("", ""))
    flicks = []
    seat.face.tray.flicked.connect(flicks.append)
    hand.press(seat.face.tray)
    hand.slide(150, 0)
    hand.lift()
    assert seat.rolls == 1 and flicks[0].direction == pytest.approx((0, 1), abs=0.02)


def test_a_finger_raises_no_keyboard_until_it_taps_a_field(seat, hand):
    hand.tap("People")
    name = seat.window.sheet.name
    assert not name.hasFocus()
    hand.tap(seat.point(name, QPoint(20, 20)))
    assert name.hasFocus()
