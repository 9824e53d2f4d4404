import pytest

from dicetray.campaign.commands.hand_over import EndHandOver, Face, HandOverTo
from dicetray.campaign.commands.saved import ForgetRoll, SaveRoll


@pytest.fixture
def forgot(seat):
    seat.send(SaveRoll("Ambush"))
    seat.send(ForgetRoll(seat.state.saved[0]))


@pytest.mark.parametrize("sheet", [(), ("Ctrl+S",)])
def test_undo_has_a_key(seat, forgot, sheet):
    seat.key(*sheet, "Ctrl+Z")
    assert len(seat.state.saved) == 1 and seat.said == "Undone."


def test_a_tap_beside_undo_only_closes_it(seat, forgot):
    seat.touch(seat.window.notice)
    assert not seat.said
    seat.key("Ctrl+Z")
    assert not seat.state.saved


def test_the_gms_notice_is_not_handed_over(seat, forgot):
    seat.send(HandOverTo("", ""))
    assert not seat.said


@pytest.mark.parametrize("facing", range(4))
def test_a_notice_turns_with_the_screen(seat, facing):
    seat.window.notice.say("The disk is full.", stay=True)
    seat.send(Face(facing), HandOverTo("", ""))
    at = seat.point(seat.window.notice)
    edge = [at.y() < 160, at.x() > 1120, at.y() > 560, at.x() < 160]
    assert seat.said and edge == [side == facing for side in range(4)]
    seat.send(EndHandOver())
    assert seat.said
    seat.touch(seat.window.notice)
    assert not seat.said
