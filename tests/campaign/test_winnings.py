"""Successes: carried once, lapsed, struck and revealed."""

import pytest

from dicetray.campaign.character_text.parts import DICE
from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import AddCharacter, Rename
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.log import Pick, Reveal, Strike, UndoRoll
from dicetray.campaign.commands.setting_up import (
    NameSide,
    OpenOwnRoll,
    SetChoice,
    SetSecret,
    SwapSides,
)
from dicetray.campaign.commands.successes import Carry, SpendSuccess, SplitAgain
from dicetray.campaign.view.split import split_of
from dicetray.mechanics import Contest, RuleError
from dicetray.mechanics.games import Sum
from tests.campaign.evening import check_of, do, in_hand, roll, who


def duel(campaign, a, b, names=("Ann", "GM"), carry=False, secret=False):
    """One d20 each at equal DP, unless successes are carried."""
    do(campaign, SetSecret(secret), SetUpCheck(Contest(5, 5, method="single", names=names)))
    return roll(do(campaign, Carry(who(campaign, names[0]), carry)), a, b)


def dps(campaign):
    return check_of(campaign).dps


def test_successes_are_kept_while_others_roll_and_carried_once(campaign):
    duel(campaign, 11, 1)
    duel(campaign, 1, 2, names=("Bo", "Cy"))
    assert duel(campaign, 1, 4, carry=True).check.dps == (8, 5)
    assert (dps(campaign), in_hand(campaign, "Ann", "GM")) == ((5, 5), (1, 0))


def test_successes_that_are_not_carried_lapse(campaign):
    duel(campaign, 11, 1)
    assert in_hand(campaign, "Ann", "GM") == (3, 0)
    duel(campaign, 1, 6)
    assert in_hand(campaign, "Ann", "GM") == (0, 2)


def test_a_carry_follows_its_side_and_stops_at_the_highest_dp(campaign):
    duel(campaign, 11, 1)
    assert dps(
        do(campaign, SetChoice("dp", Sum((), 99)), Carry(who(campaign, "Ann")), SwapSides())
    ) == (5, 100)


@pytest.mark.parametrize("command", [NameSide(False, "Bo"), HandOverTo("Bo")])
def test_a_carry_left_on_goes_to_nobody_else(campaign, command):
    duel(do(campaign, AddCharacter("Ann"), AddCharacter("Bo")), 20, 1, names=("Bo", "Cy"))
    duel(campaign, 11, 1)
    assert dps(do(campaign, Carry(who(campaign, "Ann")))) == (8, 5)
    assert dps(do(campaign, command)) == (5, 5)
    assert in_hand(campaign, "Ann", "Bo") == (3, 4)


def test_successes_are_split_between_facts_own_dp_and_an_allys(campaign):
    duel(do(campaign, AddCharacter("Ann"), AddCharacter("Bo")), 20, 1)
    ann, bo = who(campaign, "Ann"), who(campaign, "Bo")
    do(campaign, SpendSuccess(ann, "fact"), SpendSuccess(ann, "dp"), SpendSuccess(ann, "dp", bo))
    split = split_of(campaign.state, ann)
    assert (split.unspent, [share.spent for share in split.shares]) == (1, [1, 1, 1])
    assert (
        roll(campaign, 1, 3).what
        == "Ann rolls against GM · 6 v 5 · Ann carried 1 · 1 of Ann's lapsed"
    )
    assert duel(campaign, 9, 1, names=("Bo", "GM"), carry=True).what.startswith(
        "Bo rolls against GM · 6 v 5 · Bo carried 1"
    )
    with pytest.raises(RuleError, match="no successes left"):
        campaign.apply(SpendSuccess(ann, "fact"))


def test_a_split_can_be_taken_back_and_a_struck_win_takes_its_gifts(campaign):
    duel(do(campaign, AddCharacter("Ann"), AddCharacter("Bo")), 11, 1)
    gift = SpendSuccess(who(campaign, "Ann"), "dp", who(campaign, "Bo"))
    assert in_hand(do(campaign, gift, gift), "Ann", "Bo") == (1, 2)
    assert in_hand(do(campaign, SplitAgain(gift.who)), "Ann", "Bo") == (3, 0)
    assert in_hand(do(campaign, gift, Strike(1)), "Ann", "Bo") == (0, 0)


def test_a_player_with_the_screen_spends_only_their_own(campaign):
    duel(campaign, 1, 11)
    with pytest.raises(RuleError, match="someone else's"):
        do(campaign, HandOverTo(), Carry(GM))


def test_undo_gives_back_what_the_roll_spent(campaign):
    duel(campaign, 11, 1)
    duel(campaign, 1, 20, carry=True)
    do(campaign, SetChoice("dp", Sum((), 50)), OpenOwnRoll(DICE), UndoRoll())
    assert campaign.entry(2).struck
    assert (dps(campaign), in_hand(campaign, "Ann", "GM")) == ((8, 5), (3, 0))


def test_striking_undoes_a_contest_even_after_others_and_restoring_redoes_it(campaign):
    duel(campaign, 11, 1)
    duel(campaign, 1, 10, carry=True)
    duel(campaign, 1, 2, names=("Bo", "Cy"))
    assert in_hand(do(campaign, Strike(2)), "Ann", "GM") == (3, 0)
    assert in_hand(do(campaign, Strike(2)), "Ann", "GM") == (0, 2)


def test_restoring_a_contest_of_long_ago_offers_nothing(campaign):
    for faces in ((11, 1), (1, 1), (1, 1)):
        duel(campaign, *faces)
    assert in_hand(do(campaign, Strike(1), Strike(1)), "Ann", "GM") == (0, 0)


def test_a_secret_win_is_offered_once_revealed_unless_it_has_lapsed(campaign):
    for winning in (16, 11, 6):
        duel(campaign, winning, 1, secret=True)
    held = [in_hand(do(campaign, Pick(number), Reveal()), "Ann") for number in (3, 2, 1)]
    assert held == [(2,), (2,), (2,)]
    assert in_hand(do(campaign, Strike(3)), "Ann") == (3,)


def test_a_hidden_win_follows_a_new_name(campaign):
    duel(do(campaign, AddCharacter("Ann")), 11, 1, secret=True)
    do(campaign, Rename(who(campaign, "Ann"), "Anna"), Reveal())
    assert in_hand(campaign, "Anna") == (3,)
