import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.setting_up import PickGame, PickRoll, SetRequest
from dicetray.campaign.request import dice_request
from dicetray.ui.widgets.button import HoldButton
from tests.ui.seat import pixels


@pytest.fixture(autouse=True)
def short_hold(monkeypatch):
    monkeypatch.setattr(HoldButton, "HOLD_MS", 400)


def hand_over(seat):
    seat.tap("Hand over", "Hand over")


def labels(seat):
    return {button.text() for button in seat.buttons()}


@pytest.mark.parametrize("turns", range(4))
def test_the_player_rolls_once_from_any_side(seat, turns):
    seat.tap("Hand over")
    seat.type(seat.window.sheet.name, "Ada")
    seat.type(seat.window.sheet.stakes, "The bridge")
    seat.tap("Hand over", *["Turn"] * turns)
    assert labels(seat) == {"Turn", "Take back", "Back out", "Roll"}
    roll = seat.point(seat.button("Roll"))
    edge = [roll.y() > 560, roll.x() < 160, roll.y() < 160, roll.x() > 1120]
    assert edge == [side == turns for side in range(4)]
    gold = pixels(seat.window)[
        max(0, roll.y() - 60) : roll.y() + 60, max(0, roll.x() - 60) : roll.x() + 60
    ]
    assert (gold == (232, 184, 79)).all(axis=2).mean() > 0.4
    for _ in range(3):
        seat.press(roll)
        seat.release(roll)
        seat.touch(seat.face.tray)
        seat.key("Space")
        seat.wait()
    entry = seat.campaign.entry(1)
    assert (seat.rolls, entry.who, entry.stakes) == (1, "Ada", "The bridge")
    assert seat.proof.verdict == entry.verdict and not labels(seat) & {"Roll", "Back out"}


def test_a_flick_is_turned_with_the_screen(seat):
    hand_over(seat)
    seat.tap("Turn")
    flicks = []
    seat.face.tray.flicked.connect(flicks.append)
    start = seat.point(seat.face.tray)
    seat.press(start)
    seat.release(start + QPoint(150, 0))  # away from a player who sits on the left
    assert seat.rolls == 1 and flicks[0].direction == pytest.approx((0, 1), abs=0.02)


def test_a_finger_rolls(seat):
    hand_over(seat)
    device, handle = QTest.createTouchDevice(), seat.window.windowHandle()
    at = seat.point(seat.button("Roll"))
    QTest.touchEvent(handle, device).press(0, at).commit()
    QTest.touchEvent(handle, device).release(0, at).commit()
    seat.settle()
    assert seat.rolls == 1


def test_a_resting_hand_and_a_held_key_do_nothing(seat):
    hand_over(seat)
    for widget in (seat.face.tray, seat.button("Roll"), seat.button("Back out")):
        at = seat.point(widget)
        seat.press(at)
        seat.now += 5
        seat.release(at)
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier(0), " ", True)
    QApplication.sendEvent(seat.window, held)
    assert seat.rolls == 0 and "Roll" in labels(seat)


def test_the_gms_keys_are_dead(seat):
    seat.roll()
    hand_over(seat)
    before = seat.state
    seat.key("Q", "X", "2", "Del", "Ctrl+P", "Ctrl+S", "Ctrl+I", "F1", "Esc", "H", "Return")
    assert seat.state == before and not seat.window.sheet and not seat.campaign.entry(1).struck


def test_tab_and_return_work_the_players_buttons_but_do_not_end_it(seat):
    hand_over(seat)
    reached = set()
    for _ in range(8):
        seat.key("Tab")
        reached.add(name := seat.window.focusWidget().accessibleName())
        if name in ("Take back", "Turn"):
            seat.key("Return")
    QTest.qWait(HoldButton.HOLD_MS + 100)
    assert reached == labels(seat) and seat.state.facing == 2 and seat.state.hand_over


def test_backing_out_ends_the_offer(seat):
    hand_over(seat)
    assert seat.face.odds.forecast.headline[0].text == "77%"
    seat.tap("Back out")
    seat.key("Space")
    seat.touch(seat.face.tray)
    assert seat.rolls == 0 and "Backed out" in seat.face.over.text()


def test_the_doors_choice_is_the_players(seat):
    seat.send(PickRoll("Door", "old-school"))
    hand_over(seat)
    seat.roll(5)
    seat.roll(3, button="Force it: 1 check, 16.7% risk")
    assert seat.proof.verdict == "Forced open: nothing comes"
    assert labels(seat) == {"Turn", "Take back"}


@pytest.mark.parametrize(
    "set_up",
    [
        PickRoll("Initiative"),
        PickRoll("Skill", "old-school"),
        PickRoll("Portal", "old-school"),
        PickGame("percentile"),
        SetRequest(dice_request("2d6")),
    ],
)
def test_any_kind_of_roll_can_be_handed_over(seat, set_up):
    seat.send(SetDungeons(("Tomb", "Mine")), set_up)
    hand_over(seat)
    seat.roll()
    assert seat.rolls == 1 and seat.proof.verdict


@pytest.mark.parametrize(
    ("game", "pick", "for_damage", "words"),
    [
        ("donjon", "hit things with axes", ("Damage", "greataxe", "Roll"), "greataxe 4"),
        ("old-school", "bow", ("Damage",), "bow"),
    ],
)
def test_a_player_picks_from_their_card_and_rolls_the_hit_and_its_damage(
    seat, game, pick, for_damage, words
):
    seat.bring_party(game)
    seat.send(PickRoll("Attack"))
    seat.tap("Hand over", pick)
    seat.roll(20)
    assert pick[:12] in seat.proof.rows[0].detail
    seat.count_taps(*for_damage)
    assert (seat.rolls, seat.last.typed_facts.request.roll) == (2, "Damage")
    assert words in seat.proof.rows[0].detail and labels(seat) == {"Turn", "Take back"}


def test_only_a_hold_takes_the_screen_back(seat):
    hand_over(seat)
    seat.roll()
    seat.tap("Take back")
    QTest.qWait(2 * HoldButton.HOLD_MS)
    assert seat.state.hand_over
    at = seat.point(seat.button("Take back"))
    seat.press(at)
    seat.until(lambda: not seat.state.hand_over)
    seat.release(at)
    assert seat.proof.verdict and not seat.window.sheet
    hand_over(seat)
    QTest.keyPress(seat.window.windowHandle(), Qt.Key.Key_Escape)
    seat.until(lambda: not seat.state.hand_over)
    QTest.keyRelease(seat.window.windowHandle(), Qt.Key.Key_Escape)
