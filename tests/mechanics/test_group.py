from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from dicetray.mechanics import Contest, Done, Pool, Skill
from dicetray.mechanics.group import Group

NAMES = ("Ann", "Bo", "Cy")
SEARCH = Group("Search", NAMES, tuple(Skill(Pool.of(size)) for size in (1, 2, 0)))
DODGE = Group(
    "dodge", NAMES[:2], (), tuple(Contest(dp, 1, method="even-odd", tie="coin") for dp in (1, 2))
)


def tally(check, answers=()):
    step = check.next_step(answers)
    if isinstance(step, Done):
        return {step.outcome: Fraction(1)}
    # Only odd against even, and six against the rest, matter here.
    kinds = [
        Counter(6 if face == 6 else face % 2 + 2 * (face % 2 == 0) for face in die.faces)
        for die in step.dice
    ]
    found = Counter()
    for faces in product(*kinds):
        chance = prod(
            Fraction(kind[face], kind.total()) for kind, face in zip(kinds, faces, strict=True)
        )
        for outcome, then in tally(check, (*answers, faces)).items():
            found[outcome] += chance * then
    return found


@pytest.mark.parametrize("check", [SEARCH, DODGE])
def test_the_odds_are_those_of_every_throw(check):
    assert check.odds() == tally(check)


def test_any_most_and_all():
    check = Group("Search", NAMES, (Skill(Pool.of(3)),) * 3)
    assert [(one.label, one.text) for one in check.forecast().headline] == [
        ("Any", "81%"),
        ("Most", "38%"),
        ("All", "7%"),
    ]


def test_each_has_a_row_and_one_who_cannot_try_fails():
    proof = SEARCH.proof(((2, 3, 6),))
    assert [(row.label, row.total) for row in proof.rows] == [
        ("Ann", "No"),
        ("Bo", "Yes"),
        ("Cy", "No"),
    ]
    assert (proof.verdict, proof.reason) == ("1 of 3 succeeds", "Bo")


def test_each_piece_knows_which_value_of_the_throw_it_is():
    roll = DODGE.roll(Random(4))
    pieces = [piece for row in DODGE.proof(roll.answers).rows for piece in row.pieces]
    assert pieces and all(roll.answers[one.source[0]][one.source[1]] == one.value for one in pieces)
