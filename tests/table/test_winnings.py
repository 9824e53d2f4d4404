"""Successes: carried once, lapsed, struck and revealed."""

import pytest

from dicetray.mechanics import Contest, RuleError
from dicetray.table.characters import GM
from dicetray.table.commands.characters import AddCharacter, Rename
from dicetray.table.commands.contest import NameSide, SetDp, SwapSides
from dicetray.table.commands.hand_over import HandOverTo
from dicetray.table.commands.log import Pick, Redo, Reveal, Strike
from dicetray.table.commands.setting_up import GoTo, SetSecret, SetUpCheck
from dicetray.table.commands.successes import Carry, SpendSuccess, SplitAgain
from dicetray.table.modes.contest import ContestSetup
from dicetray.table.view.split import split_of
from tests.table.evening import do, roll, who


def duel(table, a, b, names=("Ann", "GM"), carry=False, secret=False):
    """One d20 each at equal DP, unless successes are carried."""
    do(table, SetUpCheck(Contest(5, 5, method="single", names=names)), SetSecret(secret))
    return roll(do(table, Carry(who(table, names[0]), carry)), a, b)


def in_hand(table, *names):
    return tuple(table.state.winnings.in_hand(who(table, name)) for name in names or ("Ann", "GM"))


def dps(table):
    return table.state.setup(ContestSetup).check(table.state).dps


def test_successes_are_kept_while_others_roll_and_carried_once(table):
    duel(table, 11, 1)
    duel(table, 1, 2, names=("Bo", "Cy"))
    assert duel(table, 1, 4, carry=True).check.dps == (8, 5)
    assert (dps(table), in_hand(table)) == ((5, 5), (1, 0))


def test_successes_that_are_not_carried_lapse(table):
    duel(table, 11, 1)
    assert in_hand(table) == (3, 0)
    duel(table, 1, 6)
    assert in_hand(table) == (0, 2)


def test_a_carry_follows_its_side_and_stops_at_the_highest_dp(table):
    duel(table, 11, 1)
    assert dps(do(table, SetDp(0, 99), Carry(who(table, "Ann")), SwapSides())) == (5, 100)


@pytest.mark.parametrize("command", [NameSide(0, "Bo"), HandOverTo("Bo")])
def test_a_carry_left_on_goes_to_nobody_else(table, command):
    duel(do(table, AddCharacter("Bo")), 20, 1, names=("Bo", "Cy"))
    duel(table, 11, 1)
    assert dps(do(table, Carry(who(table, "Ann")), command)) == (5, 5)
    assert in_hand(table, "Ann", "Bo") == (3, 4)


def test_successes_are_split_between_facts_own_dp_and_an_allys(table):
    duel(do(table, AddCharacter("Ann"), AddCharacter("Bo")), 20, 1)
    ann, bo = who(table, "Ann"), who(table, "Bo")
    do(table, SpendSuccess(ann, "fact"), SpendSuccess(ann, "dp"), SpendSuccess(ann, "dp", bo))
    split = split_of(table.state, ann)
    assert (split.unspent, [share.spent for share in split.shares]) == (1, [1, 1, 1])
    assert roll(table, 1, 3).what == "Ann 6 v GM 5, single die · Ann carried 1 · 1 of Ann's lapsed"
    assert roll(do(table, NameSide(0, "Bo")), 9, 1).what.startswith(
        "Bo 6 v GM 5, single die · Bo carried 1"
    )
    with pytest.raises(RuleError, match="no successes left"):
        table.apply(SpendSuccess(ann, "fact"))


def test_a_split_can_be_taken_back_and_a_struck_win_takes_its_gifts(table):
    duel(do(table, AddCharacter("Ann"), AddCharacter("Bo")), 11, 1)
    gift = SpendSuccess(who(table, "Ann"), "dp", who(table, "Bo"))
    assert in_hand(do(table, gift, gift), "Ann", "Bo") == (1, 2)
    assert in_hand(do(table, SplitAgain(gift.who)), "Ann", "Bo") == (3, 0)
    assert in_hand(do(table, gift, Strike(1)), "Ann", "Bo") == (0, 0)


def test_a_player_with_the_screen_spends_only_their_own(table):
    duel(table, 1, 11)
    with pytest.raises(RuleError, match="someone else's"):
        do(table, HandOverTo(), Carry(GM))


def test_redo_gives_back_what_the_roll_spent(table):
    duel(table, 11, 1)
    duel(table, 1, 20, carry=True)
    do(table, GoTo("dice"), SetDp(0, 50), Redo())
    assert (table.entry(2).struck, table.state.mode) == (True, "contest")
    assert (dps(table), in_hand(table)) == ((8, 5), (3, 0))


def test_striking_undoes_a_contest_even_after_others_and_restoring_redoes_it(table):
    duel(table, 11, 1)
    duel(table, 1, 10, carry=True)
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
