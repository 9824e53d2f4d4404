from dataclasses import replace

import pytest
from dicetray.campaign.commands.contest import NameSide
from dicetray.campaign.commands.initiative import DropOut, EndRound, NewRound
from dicetray.campaign.commands.saved import ForgetRoll, SaveRoll
from dicetray.campaign.modes.dice import DiceSetup

from dicetray.campaign.commands.characters import AddCharacter, RemoveCharacter
from dicetray.campaign.commands.ledger import CancelLine, PayForMap, SetBounty, Spend
from dicetray.campaign.commands.setting_up import SetDungeons, SetUp, SetView
from dicetray.mechanics import RuleError
from tests.campaign.evening import do, who

DELETIONS = {
    "Forgot": lambda campaign: ForgetRoll(campaign.state.saved[0]),
    "Replaced the list": lambda campaign: SetDungeons(("Mine",)),
    "Replaced": lambda campaign: SaveRoll("SWORD"),
    "Removed": lambda campaign: RemoveCharacter(who(campaign, "Ada")),
    "Took back": lambda campaign: CancelLine(0),
    "Dropped": lambda campaign: DropOut(4),
    "Ended": lambda campaign: EndRound(),
}


@pytest.fixture
def busy(campaign):
    do(campaign, AddCharacter("Ada"), NameSide(0, "Ada"), SaveRoll("Sword"), SaveRoll("Bow"))
    return do(campaign, SetBounty(3, 10), PayForMap(), SetDungeons(("Tomb", "Mine")), NewRound())


@pytest.mark.parametrize("words", DELETIONS)
def test_undo_puts_back_what_went_and_keeps_what_came_since(busy, words):
    before = busy.state
    change = busy.apply(DELETIONS[words](busy))
    assert change.said.startswith(words) and busy.state != before
    do(busy, SetView("at-least"), SetUp(DiceSetup("3d6")), change.undo)
    assert busy.state == replace(before, view="at-least").with_setup(DiceSetup("3d6"))


def test_undo_cannot_spend_the_same_silver_twice(busy):
    spend = Spend(who(busy, "Ada"), 30)
    undo = do(busy, spend).apply(CancelLine(1)).undo
    before = do(busy, Spend(spend.who, 20)).state
    with pytest.raises(RuleError, match="changed again"):
        busy.apply(undo)
    assert busy.state == before


def test_what_loses_nothing_offers_no_undo(busy):
    for command in (SaveRoll("Axe"), SaveRoll("Axe"), SetDungeons(("Tomb", "Mine", "Cave"))):
        change = busy.apply(command)
        assert (change.said, change.undo) == ("", None)
