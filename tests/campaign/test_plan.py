"""Every roll plays from what the screen shows, whatever numbers its people lack."""

import pytest

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.characters import SetNumbers
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.setting_up import (
    PickGame,
    PickPeople,
    PickRoll,
    SetChoice,
    SetRequest,
)
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.request import Request
from dicetray.mechanics.games import Sum
from tests.campaign.evening import add, check_of, do, pick, roll, who

CASTS = {
    "nobody": ("", ""),
    "bare names": ("Ann:\nBo:", "Rat x2:\nOgre:"),
    "other numbers": ("Ann: sword 7\nBo: luck 2, bow d6", "Rat x2: bite 2\nOgre: club d10"),
    "one sheet": ("Ann: poison 9, ac 14, virility 3, str 15\nBo:", "Rat x2: ac 9, hd 1\nOgre:"),
}


@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.parametrize("game", shipped_keys())
def test_every_roll_plays_for_one_and_for_a_whole_side(campaign, game, cast):
    for text, foes in zip(CASTS[cast], (False, True), strict=True):
        if text:
            add(campaign, text, foes)
    state = do(campaign, SetDungeons(("Tomb",)), PickGame(game)).state
    players, foes = state.characters.present_ids() or (PLAYER,), state.scene.ids() or (GM,)
    sides = {
        (players[:1], foes[:1]),
        (players, foes[:1]),
        (foes[:1], players),
        (foes, players[-1:]),
    }
    for one in state.game().rolls:
        for rollers, targets in sides:
            do(campaign, SetRequest(Request(game, "", rollers, targets)), PickRoll(one.name))
            assert check_of(campaign).roll().answers


def test_someone_who_lacks_the_attribute_rolls_the_sum_that_is_shown(campaign):
    state = do(add(campaign, "Ann: sword 7"), PickRoll("Test")).state
    shown = [one.value for one in inputs_of(state, state.request)]
    assert shown == [Sum(("sword",)), Sum((), 4)]
    assert roll(campaign).check.dps == (7, 4)


def test_a_number_that_is_tapped_in_for_a_side_is_only_for_those_who_lack_it(campaign):
    add(campaign, "Ann: paralyze 9\nBo:")
    do(
        campaign,
        PickRoll("Save", "old-school"),
        PickPeople(campaign.state.characters.present_ids()),
    )
    state = campaign.state
    assert {one.key: one.value for one in inputs_of(state, state.request)}["paralyze"] == 14
    do(campaign, SetChoice("paralyze", 12))
    assert [roll(campaign, *faces).outcome for faces in ((9, 12), (9, 11), (8, 11))] == list("210")


def test_a_side_shares_a_sum_and_someone_with_no_sheet_keeps_their_own_dp(campaign):
    add(campaign, "Ann: virility 3, sneak 2\nBo: virility 6\nCy:")
    do(pick(campaign, "Cy"), SetChoice("dp", Sum((), 9)))
    do(campaign, PickPeople(campaign.state.characters.present_ids()))
    do(campaign, SetChoice("dp", Sum(("virility", "sneak"))))
    assert [one.a for one in check_of(campaign).contests] == [5, 6, 9]


def test_a_number_that_leaves_a_sheet_leaves_its_remembered_sums(campaign):
    add(campaign, "Ann: virility 3, sneak 2")
    do(campaign, SetChoice("dp", Sum(("virility", "sneak"), 1)), PickRoll("Attack"))
    do(campaign, SetNumbers(who(campaign, "Ann"), (("virility", 4),)), PickRoll("Test"))
    assert check_of(campaign).a == 5
