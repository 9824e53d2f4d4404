import pytest

FORCE = "Force it: 2 checks, 30.6% risk"


@pytest.fixture(autouse=True)
def old_school(seat):
    seat.tap("Old school")


def stuck_door(seat):
    seat.tap("Door", "Ability up", "Extra dice up")
    seat.roll(4, 1, 2)


def test_a_skill_pool_is_built_by_tapping_and_sixes_light_up(seat):
    seat.tap("Skill", "Climb", "Specialist up", "Extra dice up")
    assert seat.gm.odds.forecast.notes == ("One more die: 51.8%", "Classic, 3 in 6: 50.0%")
    assert sum(bar.chance for bar in seat.gm.odds.forecast.bars) == 1
    seat.roll(2, 6, 3)
    pieces = seat.proof.rows[0].pieces
    assert [(piece.caption, piece.mark) for piece in pieces] == [
        ("base", "plain"),
        ("specialist", "lit"),
        ("other", "plain"),
    ]
    assert seat.proof.verdict == "Success"


def test_the_printed_classic_rule_fails_on_a_double_six(seat):
    seat.tap("Skill", *["Specialist up"] * 5, "House rules", "N in 6, as printed", "Close")
    seat.roll(6, 6)
    assert (seat.proof.verdict, seat.proof.reason) == ("Failure", "a double six")


def test_an_empty_pool_says_so_and_rolls_nothing(seat):
    for roll in ("Skill", "Door"):
        seat.tap(roll, "Ability down", "Roll")
        assert "cannot try" in seat.proof.reason and seat.rolls == 0
        assert seat.gm.odds.forecast.headline[0].text == "0%"


def test_leaving_a_door(seat):
    stuck_door(seat)
    assert {"Leave it", FORCE} <= {button.text() for button in seat.buttons()}
    assert seat.gm.odds.rolled == 2
    seat.tap("Leave it")
    assert (seat.proof.verdict, seat.rolls) == ("The door stays shut", 1)


def test_forcing_a_door_is_one_story_and_survives_another_game(seat):
    stuck_door(seat)
    seat.tap("Donjon")
    seat.roll()
    seat.tap("Old school")
    seat.load(1, 5)
    seat.tap(FORCE)
    assert "encounter" not in seat.gm.rolls.log.data(seat.gm.rolls.log.index(1))
    seat.wait()
    assert seat.proof.verdict == "Forced open: an encounter!"
    assert [row.side for row in seat.proof.rows] == ["a", "monster"]
    assert seat.rolls == 2 and "encounter" in seat.campaign.entry(1).verdict


def test_retrying_until_the_door_opens(seat):
    seat.tap("Door", "House rules", "Try again", "Close")
    seat.load(3, 4, 6)
    seat.tap("Roll")
    seat.wait(10)
    seat.key("F")
    seat.wait()
    assert (seat.proof.verdict, seat.proof.reason) == ("The door opens quietly", "a six on try 2")


def test_a_lone_wandering_check_is_one_tap(seat):
    seat.tap("Door")
    seat.roll(1, button="Wandering check")
    assert seat.proof.verdict == "An encounter!"
