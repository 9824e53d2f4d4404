import pytest


@pytest.fixture
def dice(seat):
    seat.tap("Dice")
    return seat.gm.controls.panel


def test_a_handful_is_built_by_tapping(seat, dice):
    seat.tap("d6", "d6", "d8", "+1")
    assert dice.text.text() == "2d6 + d8 + 1"
    seat.roll(3, 4, 8)
    assert seat.proof.verdict == "16"


def test_typing_shows_the_reading_and_enter_rolls(seat, dice):
    seat.type(dice.text, "5d6>=6")
    assert dice.reading.text() == "5d6, counting sixes"
    assert len(seat.proof.rows[0].pieces) == 5
    seat.key("Return")
    seat.wait()
    seat.key("Space")
    assert seat.rolls == 2


def test_half_typed_text_is_calm_and_a_mistake_is_pointed_at(seat, dice):
    seat.type(dice.text, "2d6+")
    assert (dice.reading.tone, dice.text.wrong) == ("muted", None)
    assert len(seat.proof.rows[0].pieces) == 2
    seat.key("Return")
    assert seat.rolls == 0
    seat.type(dice.text, "2d20Q")
    assert (dice.reading.tone, dice.text.wrong) == ("warning", (4, 5))


def test_a_tapped_bar_becomes_the_target(seat, dice):
    seat.tap("d6", "d6", "Exactly")
    chart = seat.gm.odds.chart
    seat.touch(chart.viewport(), chart.slots.wholes[6].center().toPoint())
    figure = seat.gm.odds.forecast.headline[0]
    assert (figure.label, figure.text) == ("8 or more", "41.7%")
    seat.key("Right")
    assert seat.check.target == 9


@pytest.mark.parametrize(("faces", "total"), [((60, 0), "60"), ((0, 0), "100"), ((0, 7), "7")])
def test_percentile_dice_read_as_they_lie(seat, dice, faces, total):
    seat.tap("d%")
    seat.roll(*faces)
    shown = [body.arts[body.seat].text for _, body, _ in seat.gm.tray.resting.placed]
    assert (seat.proof.verdict, shown) == (total, [f"{faces[0]:02}", str(faces[1])])


def test_a_costly_roll_still_rolls_and_does_not_hold_up_the_next_start(sit, tmp_path):
    seat = sit(tmp_path)
    seat.tap("Dice")
    seat.type(seat.gm.controls.panel.text, "200d1000kh100")
    seat.tap("Keep", "Keep")
    seat.until(lambda: not seat.controller.odds.busy)
    assert seat.gm.odds.forecast is None and "Working" not in seat.gm.odds.message
    seat.roll()
    seat.close()
    again = sit(tmp_path)
    again.key("Space")
    assert again.rolls == 2


def test_unclear_text_asks_on_the_felt_and_roll_waits_for_the_answer(seat, dice):
    seat.type(dice.text, "2d6>=6")
    seat.key("Return")
    assert (seat.rolls, seat.said, seat.button("Roll").isEnabled()) == (0, "", False)
    assert seat.proof.reason == "Which do you mean?"
    assert "total of 6 or more" in seat.button("(2d6)>=6").small
    assert "counting sixes" in seat.button("2d6>=6 hits").small
    seat.tap("(2d6)>=6")
    seat.load(3, 4)
    seat.key("Space")
    seat.wait()
    assert (seat.proof.verdict, seat.gm.readings.offered) == ("Success: 7", ())


def test_a_tapped_bar_means_or_more_until_the_gm_says_otherwise(seat, dice):
    seat.tap("d20")
    chart = seat.gm.odds.chart
    seat.touch(chart.viewport(), chart.slots.wholes[13].center().toPoint())
    for headline in ("14 or more", "14 or less", "Exactly 14"):
        assert seat.gm.odds.forecast.headline[0].label == headline
        seat.touch(dice.aim)


def test_each_result_of_a_repeat_is_marked_on_one_scores_bars(seat, dice):
    seat.type(dice.text, "3#2d6")
    seat.roll(1, 2, 6, 6, 2, 1)
    assert [row.total for row in seat.proof.rows] == ["= 3", "= 12", "= 3"]
    assert seat.gm.odds.chart.marks == {1: 2, 10: 1}


def test_each_part_of_a_list_has_its_own_chart(seat, dice):
    seat.type(dice.text, "d20+4; d8+2")
    seat.roll(10, 3)
    charts = [chart for chart in seat.gm.odds.parts.charts if chart.isVisible()]
    assert [chart.shown[place].label for chart in charts for place in chart.marks] == ["14", "5"]
