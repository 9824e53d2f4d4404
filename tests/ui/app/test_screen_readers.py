import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QAccessible
from shiboken6 import Shiboken

from dicetray.campaign.commands.hand_over import HandOverTo, TurnScreen
from dicetray.campaign.commands.kept import ForgetRoll, KeepRoll
from dicetray.campaign.commands.setting_up import NameSide
from dicetray.ui.system.key_names import native_name
from dicetray.ui.widgets.button import HoldButton

Role, Text = QAccessible.Role, QAccessible.Text


_wrapped = []


def forget_interfaces():
    """PySide does not learn when Qt deletes one, and would crash on the next at its address."""
    while _wrapped:
        Shiboken.invalidate(_wrapped.pop())


@pytest.fixture(autouse=True)
def forgetting():
    yield
    forget_interfaces()


def reachable(seat):
    """What a screen reader finds in the window: of those that share a name, the outermost."""
    forget_interfaces()
    found, waiting = {}, [QAccessible.queryAccessibleInterface(seat.window)]
    for one in waiting:
        if one and not one.state().invisible:
            found.setdefault(one.text(Text.Name), one)
            waiting += [one.child(place) for place in range(one.childCount())]
    _wrapped.extend(waiting)
    return found


@pytest.fixture
def heard(monkeypatch):
    words = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: words.append(e.message()))
    return words


def test_the_hand_over_screen_can_be_read_and_worked(seat, monkeypatch):
    monkeypatch.setattr(HoldButton, "HOLD_MS", 50)
    seat.send(TurnScreen(1), HandOverTo("Ada", "The bridge"))
    found = reachable(seat)
    assert {"Ada", "Roll", "Back out", "Take back", "Dice tray"} <= found.keys()
    assert any("The bridge" in name for name in found)
    assert "77%" in found["Odds"].text(Text.Description) and "Menu" not in found
    roll: QRect = found["Roll"].rect()
    assert roll.contains(seat.window.mapToGlobal(seat.point(seat.button("Roll"))))
    assert roll.height() > roll.width()
    found["Roll"].actionInterface().doAction("Press")
    seat.until(lambda: seat.rolls)
    seat.wait()
    found = reachable(seat)
    assert "Roll" not in found and seat.proof.verdict in found["Dice tray"].text(Text.Description)
    found["Take back"].actionInterface().doAction("Press")
    seat.until(lambda: not seat.state.hand_over)


def test_a_sheet_is_a_modal_dialog(seat):
    seat.tap("Menu", "Settings")
    seat.window.say("A notice")
    found = reachable(seat)
    assert found["Settings"].role() == Role.Dialog and found["Settings"].state().modal
    assert {"Mute", "A notice"} <= found.keys() and "Roll" not in found
    seat.tap("Close")
    assert "Roll" in reachable(seat)


def test_a_toggle_has_the_state_of_the_campaign(seat):
    secret = reachable(seat)["Secret"]
    assert secret.state().checkable and not secret.state().checked
    secret.actionInterface().doAction("Toggle")
    assert seat.request.secret and secret.state().checked
    found = reachable(seat)
    assert found["Donjon"].state().checked and not found["Menu"].state().checkable


def test_a_stepper_has_a_value_and_says_it(seat, heard):
    name, stepper = next(one for one in reachable(seat).items() if one[1].role() == Role.SpinBox)
    value = int(stepper.text(Text.Value))
    seat.tap(f"{name} up")
    assert stepper.text(Text.Value) == str(value + 1) and heard == [f"{name} {value + 1}"]


def test_every_notice_is_announced(seat, heard):
    seat.window.notice.say("The disk is full.", stay=True)
    seat.send(KeepRoll("Axe"))
    seat.send(ForgetRoll(seat.state.kept[0]))
    assert heard[0] == "The disk is full." and "Axe" in heard[1]
    assert native_name("Ctrl+Z") in heard[1]


def test_an_ampersand_is_read(seat):
    seat.send(NameSide(False, "R&D"), KeepRoll("Q&A"))
    found = reachable(seat)
    assert "Q&A" in found
    assert any("R&D" in name + one.text(Text.Description) for name, one in found.items())
