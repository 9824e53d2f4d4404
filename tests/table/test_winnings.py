"""Successes: carried once, lapsed, struck and revealed."""

import pytest

from dicetray.mechanics import Contest
from dicetray.table.commands.characters import AddCharacter, Rename
from dicetray.table.commands.contest import Carry, NameSide, SetDp, SwapSides
from dicetray.table.commands.hand_over import HandOverTo
from dicetray.table.commands.log import Pick, Reveal, Strike
from dicetray.table.commands.saved import RecallRoll, SaveRoll
from dicetray.table.commands.setting_up import SetSecret, SetUpCheck
from dicetray.table.modes.contest import ContestSetup
from tests.table.evening import do, roll, who


def duel(table, a, b, names=("Ann", "GM"), carry=0, secret=False):
    """One d20 each at equal DP, unless successes are carried."""
    do(table, SetUpCheck(Contest(5, 5, method="single", names=names)), SetSecret(secret))
    return roll(do(table, Carry(0, carry)), a, b)


def in_hand(table, *names):
    return tuple(table.state.winnings.in_hand(who(table, name)) for name in names or ("Ann", "GM"))


def dps(table):
    return table.state.setup(ContestSetup).check(table.state).dps


def test_successes_are_kept_while_others_roll_and_carried_once(table):
    duel(table, 11, 1)
    duel(table, 1, 2, names=("Bo", "Cy"))
    assert duel(table, 1, 4, carry=3).check.dps == (8, 5)
    assert (dps(table), in_hand(table)) == ((5, 5), (1, 0))


def test_successes_that_are_not_carried_lapse(table):
    duel(table, 11, 1)
    assert in_hand(table) == (3, 0)
    duel(table, 1, 6)
    assert in_hand(table) == (0, 2)


def test_a_carry_follows_its_side_and_stops_at_the_highest_dp(table):
    duel(table, 11, 1)
    assert dps(do(table, SetDp(0, 99), Carry(0, 3), SwapSides())) == (5, 100)


@pytest.mark.parametrize(
    "commands",
    [(NameSide(0, "Bo"),), (HandOverTo("Bo"),), (Strike(2), Strike(2)), (SaveRoll("x"),)],
    ids=["named", "handed", "struck", "saved"],
)
def test_a_carry_left_on_goes_to_nobody_else_and_does_not_come_back(table, commands):
    duel(do(table, AddCharacter("Bo")), 20, 1, names=("Bo", "Cy"))
    duel(table, 11, 1)
    do(table, Carry(0, 3), *commands)
    for saved in table.state.saved:
        table.apply(RecallRoll(saved))
    assert dps(table) == (5, 5)
    assert in_hand(table, "Ann", "Bo") == (3, 4)


def test_striking_undoes_a_contest_even_after_others_and_restoring_redoes_it(table):
    duel(table, 11, 1)
    duel(table, 1, 10, carry=3)
    duel(table, 1, 2, names=("Bo", "Cy"))
    assert in_hand(do(table, Strike(2))) == (3, 0)
    assert in_hand(do(table, Strike(2))) == (0, 2)


def test_restoring_a_contest_of_long_ago_offers_nothing(table):
    for faces in ((11, 1), (1, 1), (1, 1)):
        duel(table, *faces)
    assert in_hand(do(table, Strike(1), Strike(1))) == (0, 0)


def test_a_hidden_win_is_offered_once_revealed_unless_it_has_lapsed(table):
    for winning in (16, 11, 6):
        duel(table, winning, 1, secret=True)
    assert [in_hand(do(table, Pick(number), Reveal()))[0] for number in (2, 1, 3)] == [0, 0, 2]
    assert in_hand(do(table, Strike(3))) == (3, 0)


def test_a_hidden_win_follows_a_new_name(table):
    duel(do(table, AddCharacter("Ann")), 11, 1, secret=True)
    do(table, Rename(who(table, "Ann"), "Anna"), Reveal())
    assert in_hand(table, "Anna") == (3,)
