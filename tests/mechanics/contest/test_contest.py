from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from dicetray.mechanics import Contest, Die, Done, RuleError, Throw
from dicetray.mechanics.contest.contest import METHODS, TIES
from dicetray.mechanics.forecast import in_words
from tests.mechanics.every_throw import counted_odds


def thrown(contest, side="a"):
    return " ".join(die.name for die in contest.next_step(()).dice if die.side == side)


@pytest.mark.parametrize(
    "contest",
    [
        *(Contest(1, 1, method=method, tie=tie) for method in METHODS for tie in TIES),
        *(Contest(1, 1, marker="d1", tie=tie) for tie in TIES),
        Contest(2, 1),
        Contest(1, 6, marker="d1"),
        Contest(3, 10, method="flat"),
        Contest(9, 2, method="flat", tie="coin"),
        Contest(5, 17, method="single", tie="reroll"),
        Contest(1, 2, method="pools", tie="coin"),
        Contest(3, 1, method="even-odd", tie="reroll"),
        Contest(2, 2, method="even-odd", tie="coin"),
    ],
    ids=lambda c: f"{c.a}v{c.b}-{c.method}-{c.marker}-{c.tie}",
)
def test_the_odds_are_those_of_every_throw(contest):
    assert dict(contest.odds()) == counted_odds(contest)


def test_the_dice_of_each_method():
    rest = ["", " d2", " d4", " d6", " d8", " d10", " d12", " d6 d6", " d6 d8", " d8 d8"]
    assert [thrown(Contest(dp, 1)) for dp in range(10, 20)] == [f"d20 d20{r}" for r in rest]
    assert thrown(Contest(1, 21, marker="d1"), "b") == "d20 d20 d20 d1"
    assert thrown(Contest(100, 1)) == " ".join(["d20"] * 11)
    for method, dice, bonus in (("flat", "d20 d20", 9), ("single", "d20", 19)):
        contest = Contest(19, 1, method=method)
        assert (thrown(contest), contest.facts(())["bonus"]) == (dice, {"a": bonus, "b": 1})
    assert thrown(Contest(2, 1, method="pools")) == "d20 d20"
    assert thrown(Contest(2, 1, method="even-odd")) == "d6 d6"
    assert (Die("d2").faces, Die("d1").faces) == ((1, 1, 1, 2, 2, 2), (1,) * 6)


@pytest.mark.parametrize(
    ("margin", "successes"), [(1, 1), (4, 1), (5, 2), (9, 2), (10, 3), (14, 3), (15, 4)]
)
def test_a_success_per_full_five_points(margin, successes):
    contest = Contest(3, 3, method="single")
    assert contest.next_step(((1 + margin, 1),)) == Done(successes)
    assert contest.next_step(((1, 1 + margin),)) == Done(-successes)


@pytest.mark.parametrize(
    ("contest", "answers", "verdict", "reason"),
    [
        (
            Contest(11, 4),
            [(17, 9, 2, 14, 5)],
            "Player wins · 2 successes",
            "28 against 19: a margin of 9",
        ),
        (Contest(2, 4), [(10, 4, 7, 7)], "GM wins · 1 success", "level at 14: the higher DP wins"),
        (Contest(2, 2), [(10, 4, 11, 3)], "A tie", "level at 14, with equal DP"),
        (Contest(2, 1, method="even-odd"), [(2, 3, 4)], "A tie", "1 even each"),
        (
            Contest(1, 1, method="flat", tie="coin"),
            [(5, 5), (2,)],
            "GM wins · 1 success",
            "level at 6, with equal DP: the coin decides",
        ),
        (
            Contest(1, 1, method="flat", tie="reroll"),
            [(5, 5), (7, 7), (9, 3)],
            "Player wins · 2 successes",
            "10 against 4: a margin of 6, after 2 rerolls",
        ),
    ],
)
def test_verdicts(contest, answers, verdict, reason):
    proof = contest.proof(tuple(answers))
    assert (proof.verdict, proof.reason) == (verdict, reason)


def test_a_tie_that_is_still_open_names_no_winner():
    contest = Contest(1, 1, method="flat", tie="coin")
    assert contest.next_step(((5, 5),)) == Throw((Die("coin"),))
    assert contest.proof(((5, 5),)).winner is None
    assert contest.facts(((5, 5), (1,)))["coin"] == "a"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dps", [(100, 1), (30, 1), (1, 25)])
def test_the_tie_setting_cannot_break_a_lopsided_contest(method, dps):
    stand, reroll, coin = (Contest(*dps, method=method, tie=tie) for tie in TIES)
    tie = stand.odds().get(0, 0)
    for won in (1, -1):
        assert coin.odds().get(won, 0) == stand.odds().get(won, 0) + Fraction(tie, 2)
        assert reroll.odds().get(won, 0) == stand.odds().get(won, 0) / (1 - tie)
    assert sum(bar.chance for bar in coin.forecast().bars) == 1


def test_the_forecast():
    assert in_words(Contest(1, 1, method="even-odd").forecast()) == [
        "Player 25% · GM 25%",
        "Player by 1: 25.00%, at least 25.00%",
        "A tie: 50.00%",
        "GM by 1: 25.00%, at least 25.00%",
        "Player +1 DP: 50.0%",
        "GM +1 DP: 50.0%",
    ]
    bars = Contest(2, 2, method="even-odd").forecast().bars
    assert [bar.height("at-least") * 16 for bar in bars] == [1, 5, 6, 5, 1]
    assert Contest(100, 100).forecast().notes == ()


def test_rolls_follow_the_odds():
    contest, source = Contest(1, 2, tie="reroll"), Random(7)
    rolled = Counter(contest.roll(source).outcome for _ in range(4000))
    odds = contest.odds()
    assert set(rolled) <= set(odds)
    misfit = sum((rolled[n] - 4000 * chance) ** 2 / (4000 * chance) for n, chance in odds.items())
    assert misfit < 28  # chi-squared with 9 degrees of freedom passes this 1 time in 1,000


@pytest.mark.parametrize(
    "fields",
    [{"a": 0}, {"b": 101}, {"a": 2.0}, {"a": True}, {"method": "x"}, {"marker": "d4"}, {"tie": ""}],
)
def test_refusals(fields):
    with pytest.raises(RuleError, match="must be"):
        Contest(**{"a": 1, "b": 1} | fields)


def test_a_name_that_ends_in_a_number_is_kept_apart_from_its_dp():
    assert Contest(7, 4, names=("Elf", "Goblin 1")).title() == "Elf 7 v Goblin 1 (4 DP), bonus dice"
