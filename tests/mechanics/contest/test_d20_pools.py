from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random

import pytest

from dicetray.mechanics import Contest


def tiny_rule(a, b):
    """The rule as it is played, sharing nothing with the product."""
    a, b, aside = sorted(a), sorted(b), 0
    while a and b and a[-1] == b[-1]:
        a, b, aside = a[:-1], b[:-1], aside + 1
    if not a and not b:
        return 0
    best_a, best_b = max(a, default=0), max(b, default=0)
    if best_a > best_b:
        return aside + sum(die > best_b for die in a)
    return -aside - sum(die > best_a for die in b)


def pools(a, b):
    return Contest(a, b, method="pools")


def outcome(a, b):
    return pools(len(a), len(b)).next_step(((*a, *b),)).outcome


def hands(dice):
    for hand in combinations_with_replacement(range(1, 21), dice):
        yield hand, factorial(dice) // prod(map(factorial, Counter(hand).values()))


@pytest.mark.parametrize(
    ("a", "b", "successes"),
    [
        ((18, 15, 12, 6), (12, 11, 9, 7, 4), 2),
        ((15, 13, 12, 11, 3), (15, 13, 10, 8, 5), 4),
        ((9, 2, 1), (9,), 3),
        ((9, 2), (2, 9), 0),
    ],
)
def test_worked_examples(a, b, successes):
    assert (outcome(a, b), outcome(b, a), tiny_rule(a, b)) == (successes, -successes, successes)


def test_throws_full_of_ties_follow_the_tiny_rule():
    source = Random(1)
    for _ in range(1500):
        a, b = (source.choices(range(1, 5), k=source.randint(1, 6)) for _ in "ab")
        assert outcome(a, b) == tiny_rule(a, b), (a, b)


@pytest.mark.parametrize(("a", "b"), [(2, 2), (3, 1), (2, 3)])
def test_the_odds_follow_the_tiny_rule(a, b):
    ways = Counter()
    for (ours, our_ways), (theirs, their_ways) in product(hands(a), hands(b)):
        ways[tiny_rule(ours, theirs)] += our_ways * their_ways
    assert pools(a, b).odds().weights == ways


def test_the_largest_pools_leave_exactly_the_ties_over():
    """The product finds ties as what the wins leave, so this checks its whole table."""
    identical = [1] + [0] * 100
    for _ in range(20):
        identical = [
            sum(comb(n, j) ** 2 * identical[n - j] for j in range(n + 1)) for n in range(101)
        ]
    for dp in (33, 65, 100):
        assert pools(dp, dp).odds()[0] == Fraction(identical[dp], 20 ** (2 * dp))
    assert 0 not in pools(100, 61).odds()


def test_one_die_against_a_hundred():
    assert pools(1, 100).odds()[1] == sum(Fraction(n, 20) ** 100 for n in range(20)) / 20


def test_the_proof_marks_pairs_scoring_dice_and_the_die_to_beat():
    proof = pools(5, 5).proof(((3, 11, 12, 13, 15, 15, 13, 10, 8, 5),))
    assert [[(die.value, die.mark) for die in row.pieces] for row in proof.rows] == [
        [(15, "tied"), (13, "tied"), (12, "lit"), (11, "lit"), (3, "dim")],
        [(15, "tied"), (13, "tied"), (10, "plain"), (8, "dim"), (5, "dim")],
    ]
    assert proof.reason == "2 tied pairs, then 2 dice above the 10"


def test_only_large_pools_need_the_worker():
    assert [c.slow() for c in (pools(30, 30), pools(1, 31), Contest(100, 100))] == [0, 1, 0]
