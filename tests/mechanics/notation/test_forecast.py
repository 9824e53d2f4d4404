"""The headline and the bars."""

import pytest

from dicetray.mechanics.notation import Dice
from dicetray.mechanics.words import percent


def headline(dice):
    return [(figure.label, figure.text) for figure in dice.forecast().headline]


def labels(text):
    return [bar.label for bar in Dice(text).forecast().bars]


def test_with_no_target_the_mean_and_range_lead():
    assert headline(Dice("4d6kh3")) == [("Mean", "12.24"), ("Range", "3–18")]
    assert headline(Dice("d4-10")) == [("Mean", "−7.5"), ("Range", "−9 to −6")]
    assert headline(Dice("2d6x1000")) == [("Mean", "7,000"), ("Range", "2,000–12,000")]


@pytest.mark.parametrize(
    ("view", "figure", "met"),
    [
        ("exactly", ("Exactly 10", "8.3%"), [10]),
        ("at-least", ("10 or more", "16.7%"), [10, 11, 12]),
        ("at-most", ("10 or less", "91.7%"), list(range(2, 11))),
    ],
)
def test_a_target_takes_the_headline(view, figure, met):
    dice = Dice("2d6", 10, view)
    forecast = dice.forecast()
    assert headline(dice) == [figure]
    assert forecast.notes == ("Mean 7", "Range 2–12")
    assert [bar.outcomes[0] for bar in forecast.bars if bar.side == "a"] == met
    assert {bar.side for bar in forecast.bars} == {"a", "aside"}


def test_an_impossible_target_has_no_chance():
    assert headline(Dice("3d6x10", 35)) == [("Exactly 35", "0%")]


def test_a_tested_total_shows_its_chance():
    assert headline(Dice("d20+5>=15", 0)) == [("15 or more", "55.0%")]
    assert labels("d20+5>=15") == ["Failure", "Success"]


def test_sparse_totals_get_a_bar_each():
    assert labels("3d6x100") == [f"{total * 100:,}" for total in range(3, 19)]


def test_an_even_spread_makes_even_bins():
    for text in ("d%", "d%+2", "d%*3", "d1000"):
        assert len({bar.chance for bar in Dice(text).forecast().bars}) == 1, text
    assert labels("d%")[:2] == labels("2d%kh")[:2] == ["1–5", "6–10"]


def test_negligible_tails_fold():
    shown = labels("100d6")
    assert (shown[0], shown[1], shown[-1]) == ("≤289", "290–294", "410+")
    assert labels("d6!")[:6] == ["1", "2", "3", "4", "5", "7"]
    assert labels("d6!")[-1] == "28+"  # 1 in 2,592; from 27 up is 1 in 1,944


@pytest.mark.parametrize("text", ["100d6", "3d6!", "d20*d20", "100dF", "200d6>=5"])
def test_tapping_any_bar_makes_its_height_the_headline(text):
    for bar in Dice(text).forecast().bars:
        for view, end in (("exactly", 0), ("at-least", 0), ("at-most", -1)):
            [(_, shown)] = headline(Dice(text, bar.outcomes[end], view))
            assert shown == percent(bar.height(view), 1)


def test_a_bin_is_one_target_to_the_headline_and_the_verdict():
    dice = Dice("d%", 11)
    assert headline(dice) == [("11 to 15", "5.0%")]
    assert dice.proof(((10, 5),)).reason.endswith("met 11 to 15")
    assert dice.proof(((10, 6),)).winner is None
