import pytest
from dicetray.campaign.commands.contest import EveryoneContests, NameSide

from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose
from dicetray.campaign.commands.setting_up import GoTo, SetSecret
from dicetray.mechanics import RuleError
from tests.campaign.evening import do, loaded, roll


def test_a_waiting_choice_outlasts_other_rolls_and_stays_one_story(campaign):
    roll(do(campaign, GoTo("door")), 4)
    with pytest.raises(RuleError, match="waiting"):
        roll(campaign)
    roll(do(campaign, GoTo("skill")), 1)
    assert campaign.waiting() is None
    assert do(loaded(campaign, 2, 3), GoTo("door")).apply(Choose("force")).thrown == 1
    assert (campaign.shown().id, campaign.shown().answers) == (1, '[[4],"force",[2,3]]')
    assert (campaign.state.waiting, len(campaign.store.ids)) == ((), 2)


def test_a_restored_door_has_its_choice_even_while_another_waits(campaign):
    roll(do(campaign, GoTo("door")), 4)
    assert do(campaign, Strike(1)).waiting() is None
    roll(campaign, 3)
    assert do(campaign, Strike(1)).waiting().id == 1
    assert do(campaign, Choose("leave")).waiting().id == 2


def test_secret_outlasts_a_change_of_mode_or_says_why_not(campaign):
    assert do(campaign, SetSecret(True), GoTo("skill")).state.secret
    assert campaign.apply(GoTo("door")).said.startswith("Secret is off")
    assert not roll(do(campaign, GoTo("door"), SetSecret(True))).hidden


def test_a_character_whom_everyone_contests_is_not_one_of_them(campaign):
    do(campaign, *map(AddCharacter, ("Ann", "Bob", "Cy")), NameSide(0, "Ann"), NameSide(1, "Cy"))
    group = roll(do(campaign, EveryoneContests())).check
    assert [one.names for one in group.contests] == [("Ann", "Cy"), ("Bob", "Cy")]
