import pytest

from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose
from dicetray.campaign.commands.setting_up import NameSide, PickPeople, PickRoll, SetSecret
from dicetray.mechanics import RuleError
from tests.campaign.evening import do, loaded, roll

DOOR = PickRoll("Door", "old-school")


def test_a_waiting_choice_outlasts_other_rolls_and_stays_one_story(campaign):
    roll(do(campaign, DOOR), 4)
    with pytest.raises(RuleError, match="waiting"):
        roll(campaign)
    roll(do(campaign, PickRoll("Skill")), 1)
    assert campaign.waiting() is None
    assert do(loaded(campaign, 2, 3), DOOR).apply(Choose("force")).thrown == 1
    assert (campaign.shown().id, campaign.shown().answers) == (1, '[[4],"force",[2,3]]')
    assert (campaign.state.waiting, len(campaign.store.ids)) == ((), 2)


def test_a_restored_door_has_its_choice_even_while_another_waits(campaign):
    roll(do(campaign, DOOR), 4)
    assert do(campaign, Strike(1)).waiting() is None
    roll(campaign, 3)
    assert do(campaign, Strike(1)).waiting().id == 2
    assert do(campaign, Choose("leave")).waiting().id == 1


def test_secret_outlasts_a_change_of_roll_and_of_game(campaign):
    assert roll(do(campaign, SetSecret(True), PickRoll("Attack"), DOOR)).hidden


def test_nobody_rolls_against_themselves(campaign):
    do(campaign, *map(AddCharacter, ("Ann", "Bob", "Cy")), NameSide(True, "Cy"))
    roll(do(campaign, PickPeople(campaign.state.characters.present_ids())))
    sides = campaign.shown().sides
    assert [sides[f"b{number}"] for number in "123"] == [GM] * 3
