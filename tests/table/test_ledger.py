from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from dicetray.mechanics import RuleError
from dicetray.table.ledger import Delve

PAID = Delve(rooms=5, bounty=10).pay(("Ann", "Bo", "Cy"))


def test_the_remainder_goes_into_the_next_payout():
    assert (PAID.cash("Ann"), PAID.xp("Ann"), PAID.remainder, PAID.rooms) == (16, 0, 2, 0)
    again = replace(PAID, rooms=1).pay(("Ann", "Di"))
    assert [again.cash(name) for name in ("Ann", "Bo", "Di")] == [22, 16, 6]
    assert again.ledger[-1].words() == "1 room at 10 sp: 6 sp each to Ann, Di"


def test_cash_is_xp_only_once_spent_and_a_mistake_can_be_taken_back():
    spent = PAID.spend("Ann", 16)
    assert (spent.cash("Ann"), spent.xp("Ann"), spent.cash("Bo")) == (0, 16, 16)
    assert spent.take_back(1) == PAID
    assert PAID.take_back(0) == Delve(rooms=5, bounty=10)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: PAID.spend("Ann", 17), "Ann has 16 sp, and cannot spend 17"),
        (lambda: PAID.spend("Ann", -1), "not -1"),
        (lambda: PAID.pay(("Ann",)), "No rooms"),
        (lambda: Delve(rooms=1).pay(()), "Nobody is here"),
        (lambda: PAID.spend("Bo", 1).take_back(0), "Bo has spent some"),
        (lambda: replace(PAID, rooms=1).pay(("Di",)).take_back(0), "later payout"),
        (lambda: replace(PAID, rooms=995).take_back(0), "over 999 rooms"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(RuleError, match=message):
        change()


def test_no_silver_is_made_or_lost():
    source, names, delve, mapped = Random(3), ("Ann", "Bo", "Cy"), Delve(bounty=7), 0
    for _ in range(300):
        with suppress(RuleError):
            match source.randrange(4):
                case 0:
                    delve, mapped = replace(delve, rooms=delve.rooms + 2), mapped + 2
                case 1:
                    delve = delve.pay(tuple(source.sample(names, source.randint(1, 3))))
                case 2:
                    delve = delve.spend(source.choice(names), source.randint(1, 20))
                case 3 if delve.ledger:
                    delve = delve.take_back(source.randrange(len(delve.ledger)))
        held = sum(delve.cash(name) + delve.xp(name) for name in names)
        assert held + delve.remainder + 7 * delve.rooms == 7 * mapped
        assert min(delve.remainder, *map(delve.cash, names)) >= 0
