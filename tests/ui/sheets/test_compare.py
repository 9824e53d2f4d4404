from tests.ui.seat import pixels


def test_the_heat_map_fills_in_and_a_cell_loads_its_contest(seat):
    seat.tap("Bonus dice", "Compare the methods")
    page = seat.window.sheet.page
    assert [row.contest.method for row in page.methods.rows][-2:] == ["pools", "even-odd"]
    seat.tap("Map: Bonus dice", "Map: Flat bonus", "Map: Single die")
    seat.until(lambda: page.heat_map.grids)
    strong, weak = (page.heat_map.cell(*dps).center().toPoint() for dps in ((28, 3), (5, 10)))
    picture = pixels(page.heat_map)
    assert picture[strong.y(), strong.x()].sum() > picture[weak.y(), weak.x()].sum() + 200
    seat.touch(page.heat_map.viewport(), weak)
    assert (seat.check.dps, seat.check.method) == ((5, 10), "pools")
    seat.tap("Minus: nothing", "Minus: Bonus dice")
    seat.until(lambda: len(page.heat_map.grids) == 2)
    assert page.heat_map.accessibleDescription() == "5 v 10 wins 29.7%, +1.3 points"
    seat.tap("Close", "Roll")
    assert seat.gm.tray.isVisible() and seat.gm.tray.act.simulated


def test_the_dungeons_rules_are_charted_by_pool_size(seat):
    seat.tap("Bonus dice", "Compare the methods", "Skills and doors")
    skill, door = seat.window.sheet.page.pool_sizes
    assert "d6 pool, pool of 3: 42.1%" in skill.accessibleDescription()
    assert "Retrying, pool of 3: 18.6%" in door.accessibleDescription()
    assert (pixels(door) == (232, 184, 79)).all(axis=2).mean() > 0.03
