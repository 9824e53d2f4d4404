"""A formula roll's odds are exact."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetray.mechanics import Roll, RuleError, TooCostly
from dicetray.mechanics.games import reroll_check
from tests.mechanics.every_throw import counted_odds
from tests.mechanics.games.playing import check, icepool_odds, one_roll

# A random formula is a pair: its text, and a function of the two groups' faces that means the same.
SIGNS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
}
TESTS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def readings(group, sign, number):
    return [
        (group, lambda dice: sum(dice[group])),
        (f"highest({group})", lambda dice: max(dice[group], default=0)),
        (f"LOWEST({group})", lambda dice: min(dice[group], default=0)),
        (
            f"count({group} {sign} {number})",
            lambda dice: sum(TESTS[sign](face, number) for face in dice[group]),
        ),
        (str(number), lambda dice: number),
    ]


def operations(sign, a, b, c):
    def operate(dice):
        if sign in ("and", "or"):
            return bool(a[1](dice) and b[1](dice) if sign == "and" else a[1](dice) or b[1](dice))
        return (SIGNS | TESTS)[sign](a[1](dice), b[1](dice))

    return [
        *[(f"({a[0]} {sign} {b[0]})", operate)] * 4,
        (f"(-{a[0]})", lambda dice: -a[1](dice)),
        (f"(not {a[0]})", lambda dice: not a[1](dice)),
        (f"abs({a[0]})", lambda dice: abs(a[1](dice))),
        (f"min({a[0]}, {b[0]})", lambda dice: min(a[1](dice), b[1](dice))),
        (f"max({a[0]}, {b[0]}, {c[0]})", lambda dice: max(one[1](dice) for one in (a, b, c))),
        (f"if({a[0]}, {b[0]}, {c[0]})", lambda dice: (b if a[1](dice) else c)[1](dice)),
    ]


LEAVES = st.builds(readings, st.sampled_from("ab"), st.sampled_from(list(TESTS)), st.integers(0, 4))
FORMULAS = st.recursive(
    LEAVES.flatmap(st.sampled_from),
    lambda inner: st.builds(
        operations, st.sampled_from([*SIGNS, *TESTS]), inner, inner, inner
    ).flatmap(st.sampled_from),
    max_leaves=14,
).filter(lambda formula: len(formula[0]) <= 500)


@settings(max_examples=200, deadline=None)
@given(FORMULAS, st.integers(0, 3), st.integers(0, 2), st.data())
def test_random_formulas_with_any_dice_kept_equal_enumeration(formula, a, b, data):
    text, meaning = formula
    game = one_roll(f'dice = {{ a = "{a}d4", b = "{b}dF" }}', f'let = {{ total = "{text}" }}')
    faces = [range(1, 5)] * a + [range(-1, 2)] * b
    try:
        totals = {
            throw: int(meaning({"a": throw[:a], "b": throw[a:]})) for throw in product(*faces)
        }
    except ZeroDivisionError:
        with pytest.raises(RuleError, match="divides by zero"):
            check(game, "Try")
        return
    first, throw = check(game, "Try"), data.draw(st.sampled_from(list(totals)))
    answers = (throw,) if throw else ()
    assert Roll(first, answers).outcome == totals[throw]
    assert first.proof(answers).verdict == str(totals[throw]).replace("-", "−")
    keep = tuple(place for place in range(a + b) if data.draw(st.booleans()))
    for one, kept in ((first, ()), (reroll_check(first, answers, keep), keep)):
        left = [total for faces, total in totals.items() if all(faces[n] == throw[n] for n in kept)]
        assert one.odds() == {total: Fraction(n, len(left)) for total, n in Counter(left).items()}


@pytest.mark.parametrize(
    "notation", ["3d4kh2", "2d6kl + 1", "3d4>=3 hits", "d%", "max(d4, d6) * 2", "2d4min2 - d4"]
)
def test_dice_of_any_notation_can_be_kept(notation):
    first = check(one_roll(f'dice = {{ total = "{notation}" }}'), "Try")
    answers = (tuple(die.faces[-2] for die in first.first_dice()),)
    for keep in ((0,), (1,), (0, 1)):
        again = reroll_check(first, answers, keep)
        assert again.odds() == counted_odds(again) != first.odds()


def test_four_readings_of_a_pool_equal_icepool():
    formula = "pool + 100 * highest(pool) + 1000 * lowest(pool) + 10000 * count(pool >= 5)"
    game = one_roll('dice = { pool = "7d6" }', f'let = {{ total = "{formula}" }}')
    expected = (
        icepool.d6.pool(7)
        .expand()
        .map(
            lambda f: sum(f) + 100 * max(f) + 1000 * min(f) + 10000 * sum(face >= 5 for face in f),
            star=False,
        )
    )
    assert check(game, "Try").odds() == icepool_odds(expected)


def test_exploding_dice_of_a_chosen_size_equal_icepool():
    game = one_roll(
        "ask = { trait = 8 }",
        'dice = { own = "d(@trait)!", wild = "d6!" }',
        'let = { total = "max(own, wild)" }',
    )
    expected = icepool.highest(icepool.d8.explode(depth=9), icepool.d6.explode(depth=9))
    assert check(game, "Try").odds() == icepool_odds(expected)
    assert Roll(check(game, "Try"), ((8, 2), (3,))).outcome == 11
    with pytest.raises(RuleError, match="Die 1 cannot be kept"):
        reroll_check(check(game, "Try"), ((8, 2), (3,)), (0,))


@pytest.mark.parametrize("size", [0, 1, 2, 3])
def test_a_pool_counts_its_hits_at_every_size(size):
    game = one_roll("ask = { size = 1 }", 'dice = { total = "(@size)d6>=6" }')
    assert check(game, "Try", size=size).odds().mean() == Fraction(size, 6)


def test_odds_past_the_budget_are_refused_and_the_dice_still_roll():
    formula = "a + highest(a) * lowest(a) + count(a > 9) * count(a == 3)"
    costly = check(one_roll('dice = { a = "150d20" }', f'let = {{ total = "{formula}" }}'), "Try")
    assert costly.slow()
    with pytest.raises(TooCostly):
        costly.odds()
    assert costly.roll().outcome > 150


@pytest.mark.parametrize(
    ("size", "message"), [(-1, "cannot be below 0"), (201, "200"), (0, "divides by zero")]
)
def test_a_fault_that_only_some_values_reach_comes_before_the_throw(size, message):
    game = one_roll("ask = { size = 1 }", 'dice = { a = "(@size)d6" }', 'let = { total = "6 / a" }')
    assert check(game, "Try").odds()[6] == Fraction(1, 6)
    with pytest.raises(RuleError, match=message):
        check(game, "Try", size=size)


def test_a_reroll_shows_kept_dice_lit_and_still_and_throws_the_rest():
    game = one_roll('dice = { a = "4d6" }', 'let = { total = "count(a == 6)" }', 'reroll = "Push"')
    first, answers = check(game, "Try"), ((6, 2, 6, 1),)
    assert [die.place for die in first.proof(answers).rows[0].pieces] == [0, 1, 2, 3]
    again = reroll_check(first, answers, (0, 2))
    waiting = again.proof(()).rows[0].pieces
    assert [(die.value, die.mark, die.source, die.place) for die in waiting] == [
        (6, "lit", None, 0),
        (None, "plain", (0, 0), 1),
        (6, "lit", None, 2),
        (None, "plain", (0, 1), 3),
    ]
    assert Roll(again, ((3, 6),)).outcome == 3
    assert (first.offers_reroll(), again.offers_reroll()) == (True, False)
