"""Commands go in, and changes come out."""

from dataclasses import fields

import pytest

from dicetray.campaign.campaign import Campaign, Change
from dicetray.campaign.change import NOTHING, Part
from dicetray.campaign.characters import PLAYERS
from dicetray.campaign.commands.characters import VeilAll
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.fighting import SetActions
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.ledger import SetBounty
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import (
    PickRoll,
    SetHouseRule,
    SetRequest,
    SetSecret,
    SetView,
)
from dicetray.campaign.request import dice_request
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Dice, Pool, RuleError, Skill
from tests.campaign.evening import do, loaded, roll


def test_a_roll_is_stored_before_anyone_is_told(start):
    change = loaded(start(), 17, 9, 2, 14, 5).apply(RollRequest())
    assert (change.thrown, change.parts) == (
        0,
        Part.LOG | Part.TRAY | Part.WINNINGS | Part.HABITS,
    )
    assert start().entry(1).line() == (
        "Player rolls against GM · 11 v 4: Player wins · 2 successes"
        " (28 against 19: a margin of 9) [a: d20=17 d20=9 d2=2; b: d20=14 d8=5]"
    )


@pytest.mark.parametrize(
    ("command", "parts"),
    [
        (SetSecret(True), Part.REQUEST | Part.TRAY),
        (SetView("exactly"), NOTHING),
        (VeilAll(True), Part.VEIL),
        (SetBounty(1, 10), Part.BOUNTY),
    ],
)
def test_a_change_names_only_what_changed(campaign, command, parts):
    assert campaign.apply(command) == Change(parts)


def test_every_field_of_the_state_is_a_part():
    assert {field.name.upper() for field in fields(State)} <= set(Part.__members__)


def test_only_seeded_rolls_are_marked_and_repeat(campaign):
    one, other = roll(Campaign(Store(None), seed=0)), roll(Campaign(Store(None), seed=0))
    assert one.answers == other.answers
    assert (one.seeded, roll(campaign).seeded) == (True, False)


@pytest.mark.parametrize(
    "commands",
    [
        (SetRequest(dice_request("2d6+")),),
        (PickRoll("Portal", "old-school"),),
        (SetUpCheck(Skill(Pool.of(0))),),
        (
            PickRoll("Initiative"),
            SetHouseRule("donjon", "draw", "bowl-100"),
            SetActions(PLAYERS, 99),
        ),
    ],
)
def test_what_cannot_be_rolled_changes_nothing(campaign, commands):
    before = do(campaign, *commands).state
    for command in (RollRequest(), HandOverTo()):
        with pytest.raises(RuleError):
            campaign.apply(command)
    assert (campaign.state, len(campaign.store.ids)) == (before, 0)


def test_a_change_of_view_keeps_the_roll_unless_it_has_a_target(campaign):
    roll(campaign)
    assert (campaign.apply(SetView("at-least")).parts, campaign.shown().id) == (Part.VIEW, 1)
    roll(do(campaign, SetUpCheck(Dice("d6", 3))))
    assert do(campaign, SetView("at-most")).shown() is None
