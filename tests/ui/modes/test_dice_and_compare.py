import pytest

from dicetray.mechanics import Contest
from tests.ui.seat import pixels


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
    seat.type(dice.text, "2d20H")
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
    seat.tap("Save", "Save this set-up")
    seat.until(lambda: not seat.controller.odds.busy)
    assert seat.gm.odds.forecast is None and "Working" not in seat.gm.odds.message
    seat.roll()
    seat.close()
    again = sit(tmp_path)
    again.key("Space")
    assert again.rolls == 2


def test_the_heat_map_fills_in_and_a_cell_loads_its_contest(seat):
    seat.tap("Bonus dice", "Compare the methods")
    page = seat.gm.page
    assert [row.contest.method for row in page.methods.rows][-2:] == ["pools", "even-odd"]
    seat.tap("Map: Bonus dice", "Pools")
    seat.until(lambda: page.heat_map.grids)
    strong, weak = (page.heat_map.cell(*dps).center().toPoint() for dps in ((28, 3), (5, 10)))
    picture = pixels(page.heat_map)
    assert picture[strong.y(), strong.x()].sum() > picture[weak.y(), weak.x()].sum() + 200
    seat.touch(page.heat_map.viewport(), weak)
    assert seat.check == Contest(5, 10, method="pools")
    seat.tap("Minus: nothing", "Flat bonus")
    seat.until(lambda: len(page.heat_map.grids) == 2)
    assert page.heat_map.accessibleDescription() == "5 v 10 wins 29.7%, +1.3 points"
    seat.tap("Roll")
    assert seat.gm.tray.isVisible() and seat.gm.tray.act.simulated


def test_the_dungeons_rules_are_charted_by_pool_size(seat):
    seat.tap("Bonus dice", "Compare the methods", "Skills and doors")
    skill, door = seat.gm.page.pool_sizes
    assert "d6 pool, pool of 3: 42.1%" in skill.accessibleDescription()
    assert "Retrying, pool of 3: 18.6%" in door.accessibleDescription()
    assert (pixels(door) == (232, 184, 79)).all(axis=2).mean() > 0.03
