from fractions import Fraction

from dicetray.mechanics import Contest
from dicetray.mechanics.contest.compare import compare, win_grid


def test_a_case_small_enough_to_work_by_hand():
    rows = {row.contest.method: row for row in compare(Contest(1, 1))}
    row = rows["even-odd"]
    assert (row.win, row.tie, row.per_win, row.dice) == (Fraction(1, 4), Fraction(1, 2), 1, 2)
    assert row.distance == Fraction(1, 2) - Fraction(1, 20)
    assert (rows["pools"].win, rows["pools"].distance) == (Fraction(19, 40), 0)


def test_the_tie_setting_applies_to_every_method():
    assert {row.win for row in compare(Contest(3, 3, tie="coin"))} == {Fraction(1, 2)}


def test_a_side_that_cannot_win_has_no_successes_per_win():
    single = compare(Contest(1, 30))[2]
    assert (single.per_win, single.cells()[:4]) == (None, ("0%", "0%", "100%", "–"))


def test_the_grid_is_by_side_a_then_side_b():
    grid = win_grid("flat", "d2", "coin")
    assert (len(grid), grid[4][9], grid[9][4]) == (30, Fraction(227, 800), Fraction(573, 800))
    assert {grid[n][n] for n in range(30)} == {Fraction(1, 2)}
