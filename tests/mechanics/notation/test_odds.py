"""The odds, against every possible throw and against icepool."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from icepool import d

from dicetray.mechanics.notation import Dice, TooCostly
from dicetray.mechanics.steps import Done

FUDGE = icepool.Die([-1, 0, 1])


def exploding(die):
    return die.explode(depth=9)


def every_throw(dice, answers=(), chance=Fraction(1)):
    step = dice.next_step(answers)
    if isinstance(step, Done):
        return Counter({step.outcome: chance})
    faces = [Counter(die.faces) for die in step.dice]
    chances = Counter()
    for answer in product(*faces):
        shares = (Fraction(of[face], of.total()) for of, face in zip(faces, answer, strict=True))
        chances.update(every_throw(dice, (*answers, answer), chance * prod(shares)))
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *("0d6", "7", "d1", "d%", "d7-d3", "3dF", "-d4/3", "d6/-2", "(d4+1)*d3-d2", "d8/(d2*2-3)"),
        *("4d4kh3", "3d6kl2", "4d3dh1", "3dFd1", "2d6kh0", "10-2d4kh", "2d4kh+2d4kl"),
        *("d6!", "d%!", "2d3!", "2dF!", "3d2!kh2", "2d3!kl", "d2!-d3!"),
        *("4d4>=3", "3d6<3", "4d4kh2=3 hits", "4d4kl3>2", "4d3kh2<=1", "2d3!>=5 hits", "3d2!kh2=3"),
        *("3d4>6", "(2d6)>=5", "d20+5>=15", "2d6kh=4"),
        *("ceil(d6/d4)", "round(-d5/2)", "floor(d6/4+d3/2)", "abs(d4-d6)", "min(d4,d6,3)"),
        *(
            "ceil(d4/((2*d2-3)/d3))",
            "2d4ro<=2",
            "3d3ro1kh2",
            "d3ro3!",
            "2d4min2max3",
            "3d4kh2<>3 hits",
        ),
        *(
            "2d2!each>=2",
            "2d3!each=1",
            "3#d4+1>=3",
            "2#2d3kh",
            "2#d2*100-d2",
            "2#2d3=3 hits",
            "d4; d2",
        ),
    ],
)
def test_every_possible_throw_gives_the_odds(text):
    assert dict(every_throw(Dice(text))) == dict(Dice(text).odds())


ORACLES = {
    "3d8rr<3kh2": lambda: d(8).reroll([1, 2], depth="inf").highest(3, 2),
    "max(d8!,d6!)": lambda: icepool.highest(exploding(d(8)), exploding(d(6))),
    "6#4d6d1": lambda: 6 @ d(6).highest(4, 3),
    "9#d20+2>=14": lambda: 9 @ (d(20) + 2 >= 14),
    "40d20": lambda: 40 @ d(20),
    "100d6": lambda: 100 @ d(6),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "12d8dh3": lambda: d(8).lowest(12, 9),
    "9dFkh4": lambda: FUDGE.highest(9, 4),
    "3d%kl2": lambda: d(100).lowest(3, 2),
    "6d6!": lambda: 6 @ exploding(d(6)),
    "5dF!": lambda: 5 @ exploding(FUDGE),
    "5d4!kh3": lambda: exploding(d(4)).highest(5, 3),
    "5d4!kl2": lambda: exploding(d(4)).lowest(5, 2),
    "30d10>7": lambda: 30 @ (d(10) > 7),
    "9d6!>=8": lambda: 9 @ (exploding(d(6)) >= 8),
    "9d8kh4=6": lambda: d(8).pool(9).highest(4).keep_outcomes([6]).size(),
    "9d8kl4>=3": lambda: d(8).pool(9).lowest(4).keep_outcomes(range(3, 9)).size(),
    "3d8-(2d6-4dF)*d4/3": lambda: 3 @ d(8) - (2 @ d(6) - 4 @ FUDGE) * d(4) // 3,
    "8d6-d4!>=25": lambda: 8 @ d(6) - exploding(d(4)) >= 25,
}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_equal_icepools(text):
    die = ORACLES[text]()
    expected = {
        int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways
    }
    assert dict(Dice(text).odds()) == expected


@pytest.mark.parametrize(
    "text",
    ["200d1000", "200d20!kh100", "d1000*d1000*d1000", "200d1000!>=9999 hits", "200d1000>=5000"],
)
def test_costly_odds_are_refused_but_the_dice_still_roll(text):
    dice = Dice(text, target=5)
    assert dice.slow()
    with pytest.raises(TooCostly, match="still roll") as caught:
        dice.forecast()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert dice.proof(dice.roll().answers).verdict


@pytest.mark.parametrize("text", ["d20+5", "4d6kh3", "8d6", "2d6!", "10d10>7", "2d%kl", "3d6x10"])
def test_ordinary_expressions_need_no_worker(text):
    assert not Dice(text).slow()


@pytest.mark.parametrize("text", ["2d6", "100d20"])
def test_odds_are_kept_across_targets_views_and_labels(text):
    assert Dice(text).odds() is Dice(f"{text} sword", 7, "at-most").odds()
