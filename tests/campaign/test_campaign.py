"""Commands go in, and changes come out."""

from dataclasses import fields

import pytest
from dicetray.campaign.commands.contest import SetDp
from dicetray.campaign.modes.dice import DiceSetup
from dicetray.campaign.modes.initiative import Fighter, InitiativeSetup

from dicetray.campaign.campaign import Campaign, Change
from dicetray.campaign.change import NOTHING, Part
from dicetray.campaign.characters import PLAYERS
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.ledger import SetBounty
from dicetray.campaign.commands.rolling import RollSetUp
from dicetray.campaign.commands.setting_up import GoTo, SetUp, SetUpCheck, SetView
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Dice, Pool, RuleError, Skill
from tests.campaign.evening import do, loaded, roll


def test_a_roll_is_stored_before_anyone_is_told(start):
    change = loaded(start(), 17, 9, 2, 14, 5).apply(RollSetUp())
    assert (change.thrown, change.parts) == (
        0,
        Part.LOG | Part.TRAY | Part.WINNINGS | Part.HABITS | Part.LAST,
    )
    assert start().entry(1).line() == (
        "Player 11 v GM 4, bonus dice: Player wins · 2 successes (28 against 19: a margin of 9)"
        " [a: d20=17 d20=9 d2=2; b: d20=14 d8=5]"
    )


@pytest.mark.parametrize(
    ("command", "parts"),
    [
        (SetDp(0, 3), Part.SETUPS),
        (SetDp(0, 11), NOTHING),
        (GoTo("door"), Part.MODE),
        (AddCharacter("Ann"), Part.CHARACTERS | Part.SETUPS),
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
        (GoTo("dice"), SetUp(DiceSetup("2d6+"))),
        (GoTo("delve"),),
        (SetUpCheck(Skill(Pool.of(0))),),
        (GoTo("initiative"), SetUp(InitiativeSetup((Fighter(PLAYERS, 101),), "bowl-100"))),
    ],
)
def test_what_cannot_be_rolled_changes_nothing(campaign, commands):
    before = do(campaign, *commands).state
    for command in (RollSetUp(), HandOverTo()):
        with pytest.raises(RuleError):
            campaign.apply(command)
    assert (campaign.state, len(campaign.store.ids)) == (before, 0)


def test_a_change_of_view_keeps_the_roll_unless_it_has_a_target(campaign):
    roll(campaign)
    assert (campaign.apply(SetView("at-least")).parts, campaign.shown().id) == (Part.VIEW, 1)
    roll(do(campaign, SetUpCheck(Dice("d6", 3))))
    assert do(campaign, SetView("at-most")).shown() is None
