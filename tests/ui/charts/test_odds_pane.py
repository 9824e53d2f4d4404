from dataclasses import replace

import pytest

from dicetray.mechanics import Contest, Dice, Initiative, Party
from dicetray.mechanics.forecast import Figure
from dicetray.ui.app.launch import application
from dicetray.ui.charts.flat import is_flat, telling_chance
from dicetray.ui.charts.odds_pane import OddsPane
from dicetray.ui.style.side_colours import side_colours

D20 = Dice("d20").forecast()
D20_FOR_14 = replace(
    D20,
    headline=(Figure("Hits", "35%"),),
    bars=tuple(replace(bar, side="a" if bar.outcomes[0] >= 14 else "aside") for bar in D20.bars),
)


@pytest.fixture
def pane(qtbot):
    application()
    qtbot.addWidget(pane := OddsPane(controls=True))
    pane.resize(420, 360)
    pane.load_chart()
    pane.show()
    return pane


@pytest.mark.parametrize(
    ("forecast", "view", "rolled", "large"),
    [
        (D20, "exactly", None, [Figure("Each result", "5%")]),
        (D20, "exactly", 15, [Figure("15 or more", "30%")]),
        (D20, "at-least", 15, []),
        (D20_FOR_14, "exactly", 3, [Figure("Hits", "35%")]),
        (Dice("2d6").forecast(), "exactly", 7, []),
    ],
)
def test_equal_bars_give_way_to_one_large_chance(pane, forecast, view, rolled, large):
    pane.display(forecast, view, side_colours({}), rolled, glide=False)
    assert list(pane.large) == large
    assert (pane.chart.height() < pane.height() / 6) == bool(large)


def test_one_bar_is_not_drawn(pane):
    certain = Dice("d6>=1").forecast()
    pane.display(certain, "exactly", side_colours({}), None, glide=False)
    assert pane.chart.isHidden() and pane.large == certain.headline


def test_equal_bars_with_names_are_still_a_list():
    assert not is_flat(Initiative([Party(name, 1) for name in "ABC"], tie="lot").forecast().bars)


def test_the_log_gives_the_chance_of_that_side_of_the_target():
    chances = [telling_chance(D20_FOR_14.bars, rolled) for rolled in (3, 14)]
    assert chances == [Figure("1 to 13", "65%"), Figure("14 to 20", "35%")]


@pytest.mark.parametrize(("check", "offered"), [(Contest(5, 5), True), (Dice("d20>=14"), False)])
def test_running_bars_are_offered_only_where_they_say_something(pane, check, offered):
    pane.display(check.forecast(), "at-least", side_colours({}), None, glide=False)
    assert pane.view_button.isVisible() == offered
    assert pane.view_button.text() == ("At least" if offered else "Exactly")
