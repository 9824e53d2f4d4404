from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod
from random import Random

import pytest

from dicetray.mechanics import Draw, Initiative, Odds, Party, RuleError
from dicetray.mechanics.initiative.draw import _BOWLS, Latecomer
from tests.mechanics.every_throw import counted_odds


def parties(*actions, draw="d20"):
    return Initiative([Party("ABC"[n], own) for n, own in enumerate(actions)], draw=draw)


@pytest.mark.parametrize(
    "check",
    [
        parties(2),
        parties(1, 2),
        parties(1, 1, 1),
        parties(1, 1, draw="bowl-100"),
        parties(1, 1, draw="bowl-20x5"),
        Latecomer(Party("A", 2)),
        Latecomer(Party("A", 3), "bowl-100", tuple(range(4, 96))),
        Latecomer(Party("A", 4), "bowl-20x5", tuple(range(1, 21)) * 4 + tuple(range(3, 16))),
        Latecomer(Party("A", 3), "bowl-20x5", (*tuple(range(1, 19)) * 5, 20, 20)),
    ],
    ids=lambda check: check.title(),
)
def test_the_odds_are_those_of_every_draw(check):
    assert dict(check.odds()) == counted_odds(check)


@pytest.mark.parametrize("actions", [(1, 2, 1), (2, 2, 1), (1, 5)])
def test_uneven_parties_and_a_nearly_empty_bowl(actions, monkeypatch):
    monkeypatch.setitem(_BOWLS, "bowl-20x5", (1, 2, 3) * 2)
    check = parties(*actions, draw="bowl-20x5")
    assert dict(check.odds()) == counted_odds(check)


def test_a_whole_bowl_is_drawn_without_replacement():
    check = parties(60, 40, draw="bowl-100")
    assert sorted(check.roll(Random(1)).answers[0]) == list(range(1, 101))
    assert check.odds()[1] == Fraction(3, 5)
    (chips,) = parties(100, draw="bowl-20x5").roll(Random(1)).answers
    assert Counter(chips) == dict.fromkeys(range(1, 21), 5)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: parties(60, 41, draw="bowl-100"), "holds 100 chips, and this asks for 101"),
        (lambda: parties(200, 1), "201 were asked for"),
        (lambda: parties(), "at least one party"),
        (lambda: parties(0), "not 0"),
        (lambda: parties(1, draw="hat"), "not 'hat'"),
        (lambda: Latecomer(Party("A", 2), "bowl-100", tuple(range(1, 100))), "1 chip, and"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(RuleError, match=message):
        make()


def test_a_tie_says_why_it_went_as_it_did():
    more, level = parties(1, 2).proof(((9, 3, 9),)), parties(1, 1).proof(((9, 9),))
    assert (more.winner, more.reason) == ("2", "tied at 9: more actions starts")
    assert (level.winner, level.reason) == ("1", "tied at 9: listed first starts")
    both = parties(1, 2, 2).proof(((9, 9, 3, 9, 4),))
    assert (both.winner, both.reason) == ("2", "tied at 9: more actions, then listed first")


@pytest.mark.parametrize("actions", [(1, 1, 1), (1, 2, 1), (1, 2)])
def test_ties_by_lot_match_every_throw_and_every_lot(actions):
    check = Initiative([Party(str(n), size) for n, size in enumerate(actions)], tie="lot")
    tally = Counter()
    # Only each party's top number matters, so its other numbers are counted rather than listed.
    for tops in product(range(1, 21), repeat=len(actions)):
        ways = prod(top**size - (top - 1) ** size for top, size in zip(tops, actions, strict=True))
        numbers = tuple(top for top, size in zip(tops, actions, strict=True) for _ in range(size))
        step = check.next_step((numbers,))
        lots = [(one,) for one in permutations(step.bowl)] if isinstance(step, Draw) else [()]
        for lot in lots:
            tally[check.next_step((numbers, *lot)).outcome] += ways
    assert check.odds() == Odds(tally)
