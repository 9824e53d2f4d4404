from dataclasses import replace

import pytest

from dicetray.campaign.commands.characters import AddCharacter, RemoveCharacter
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.fighting import DropOut, EndFight, NewRound
from dicetray.campaign.commands.kept import ForgetRoll, KeepRoll
from dicetray.campaign.commands.ledger import CancelLine, PayForMap, SetBounty, Spend
from dicetray.campaign.commands.setting_up import NameSide, SetRequest, SetView
from dicetray.campaign.request import dice_request
from dicetray.mechanics import RuleError
from tests.campaign.evening import do, who

DELETIONS = {
    "Forgot": lambda campaign: ForgetRoll(campaign.state.kept[0]),
    "Replaced the list": lambda campaign: SetDungeons(("Mine",)),
    "Removed": lambda campaign: RemoveCharacter(who(campaign, "Ada")),
    "Took back": lambda campaign: CancelLine(0),
    "Monsters is out": lambda campaign: DropOut(4),
    "Ended": lambda campaign: EndFight(),
}


@pytest.fixture
def busy(campaign):
    do(campaign, AddCharacter("Ada"), NameSide(False, "Ada"), KeepRoll("Sword"), KeepRoll("Bow"))
    return do(campaign, SetBounty(3, 10), PayForMap(), SetDungeons(("Tomb", "Mine")), NewRound())


@pytest.mark.parametrize("words", DELETIONS)
def test_undo_puts_back_what_went_and_keeps_what_came_since(busy, words):
    before = busy.state
    change = busy.apply(DELETIONS[words](busy))
    assert change.said.startswith(words) and busy.state != before
    do(busy, SetView("at-least"), change.undo)
    assert busy.state == replace(before, view="at-least")


def test_undo_cannot_spend_the_same_silver_twice(busy):
    spend = Spend(who(busy, "Ada"), 30)
    undo = do(busy, spend).apply(CancelLine(1)).undo
    before = do(busy, Spend(spend.who, 20)).state
    with pytest.raises(RuleError, match="changed again"):
        busy.apply(undo)
    assert busy.state == before


def test_what_loses_nothing_offers_no_undo(busy):
    for command in (KeepRoll("Axe"), SetDungeons(("Tomb", "Mine", "Cave"))):
        change = busy.apply(command)
        assert (change.said, change.undo) == ("", None)


def test_undo_leaves_a_request_that_has_moved_on(busy):
    undo = busy.apply(RemoveCharacter(who(busy, "Ada"))).undo
    state = do(busy, SetRequest(dice_request("3d6")), undo).state
    assert (state.characters.find("Ada").listed, state.request.text("text")) == (True, "3d6")
