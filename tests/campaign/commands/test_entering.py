"""Real dice work for every roll."""

import pytest

from dicetray.campaign.commands.characters import UseOwnDice
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.entering import EnterDice, EnterFace, UndoFace
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.following import Follow
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import PickGame, PickRoll
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.view.pad import pad_view
from dicetray.mechanics import Contest, Dice, Initiative, Party, RuleError
from tests.campaign.evening import actions_left, add, do, loaded, pick, who
from tests.campaign.parties import bring_party, taken


def enter(campaign, *faces):
    """Tap these faces, and then each die's highest, until nothing more is asked. Count the taps."""
    taps = 0
    campaign.source = None  # so that the tray can throw nothing itself
    while asked := pad_view(campaign):
        campaign.apply(EnterFace(faces[taps] if taps < len(faces) else asked[0].faces[taps % 2]))
        taps += 1
    return taps


@pytest.mark.parametrize("game", shipped_keys())
def test_every_roll_of_every_game_can_be_entered(campaign, game):
    add(do(campaign, SetDungeons(("Tomb", "Mine"))), "Rat x2: ac 12, bite d4", foes=True)
    for one in do(campaign, PickGame(game)).state.game().rolls:
        if one.rule != "countdown":  # its lots are the tray's to draw
            assert enter(do(campaign, PickRoll(one.name), EnterDice()))
            assert campaign.shown().entered


def test_a_tie_that_is_rerolled_asks_for_the_dice_again(campaign):
    do(campaign, SetUpCheck(Contest(5, 5, method="single", tie="reroll")), EnterDice())
    assert enter(campaign, 7, 7, 9, 9, 15, 3) == 6
    assert (campaign.shown().outcome, len(campaign.store.ids)) == ("3", 1)
    assert all(die["entered"] for die in campaign.shown().face_record["dice"])


def test_a_tie_in_initiative_is_settled_by_lot(campaign):
    do(campaign, SetUpCheck(Initiative([Party("A", 1), Party("B", 1)])), EnterDice())
    do(loaded(campaign, 2, 1), EnterFace(9), EnterFace(9))
    do(campaign, *[RollRequest()] * bool(campaign.tray.entering))
    assert actions_left(campaign) == [("B", 9), ("A", 9)]


def test_someone_with_their_own_dice_is_asked_for_the_hit_and_its_damage(campaign):
    pick(bring_party(campaign, "old-school"), "Fighter", "Ogre")
    do(campaign, UseOwnDice(who(campaign, "Fighter"), True), RollRequest())
    assert enter(campaign, 18) == enter(do(campaign, Follow("Damage")), 7) == 1
    assert taken(campaign, "Ogre") == 7


def test_damage_after_an_entered_hit_can_be_entered_too(campaign):
    enter(do(pick(bring_party(campaign, "old-school"), "Fighter", "Ogre"), EnterDice()), 18)
    enter(do(campaign, PickRoll("Damage"), EnterDice()), 5)
    assert (taken(campaign, "Ogre"), campaign.shown().typed_facts.request.after) == (5, 1)


def test_the_checks_of_an_entered_door_are_entered(campaign):
    enter(do(campaign, PickRoll("Door", "old-school"), EnterDice()), 4)
    assert enter(do(campaign, Choose("force")), 3, 1) == 2
    assert campaign.shown().is_encounter()


def test_a_face_can_be_taken_back_and_a_wrong_one_is_refused(campaign):
    do(campaign, SetUpCheck(Dice("2d6")), EnterDice(), EnterFace(6), UndoFace())
    with pytest.raises(RuleError):
        campaign.apply(EnterFace(7))
    enter(campaign, 1, 2)
    assert campaign.shown().outcome == "3"
