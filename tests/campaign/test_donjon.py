"""Donjon, played by commands with whole sheets. A die that is not given shows 1."""

import pytest

from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import DropFoe, MarkHere
from dicetray.campaign.commands.fighting import NewRound, NextAction, SetActions
from dicetray.campaign.commands.following import Follow
from dicetray.campaign.commands.log import Pick, UndoRoll
from dicetray.campaign.commands.setting_up import (
    PickPeople,
    PickRoll,
    SetChoice,
    SetHouseRule,
    SplitOff,
    SwapSides,
)
from dicetray.campaign.new_requests import action_for
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import own_dp_key
from dicetray.campaign.rounds import count_of
from dicetray.mechanics.games import Sum
from tests.campaign.evening import add, check_of, do, in_hand, loaded, pick, roll, who
from tests.campaign.parties import bring_party, offered, taken

AXES = Sum(("adroitness", "hit things with axes"))
GREATAXE = Sum(("virility", "greataxe"))


@pytest.fixture
def campaign(campaign):
    """With one d20 to a side, so that a test can say who wins and by how much."""
    return do(bring_party(campaign, "donjon"), SetHouseRule("donjon", "method", "single"))


@pytest.fixture
def hit(campaign):
    """The Dwarf has hit the Ogre by 3 successes: 8 + 9 against 3 + 1."""
    do(pick(campaign, "Dwarf", "Ogre"), PickRoll("Attack"), SetChoice("dp", AXES))
    assert roll(campaign, 9, 1).verdict == "Dwarf hits · 3 successes"
    return campaign


def test_a_groups_plural_name_takes_a_plural_verb_to_the_last(campaign):
    add(campaign, "Rats x2: adroitness 2", foes=True)
    do(campaign, DropFoe(who(campaign, "Rats")), PickRoll("Attack"))
    entry = roll(do(pick(campaign, "Dwarf", "Rats"), SwapSides()), 20, 1)
    assert entry.typed_facts.sentence == "Rats attack Dwarf"
    assert entry.verdict.startswith("Rats hit · ")


def test_a_casters_action_is_cast_while_they_hold_dice_and_else_gather(campaign):
    mage = who(campaign, "Mage")
    roll(do(pick(campaign, "Mage"), PickRoll("Gather")), 1, 20)
    assert action_for(campaign.state, mage).roll == "Gather"
    roll(campaign, 20, 1)
    assert action_for(campaign.state, mage).roll == "Cast"
    roll(do(campaign, PickRoll("Cast")))
    assert action_for(campaign.state, mage).roll == "Gather"


def test_the_last_attacker_of_a_split_meets_their_targets_own_sum(campaign):
    dwarf, mage, goblin = (who(campaign, name) for name in ("Dwarf", "Mage", "Goblin"))
    do(pick(campaign, "Dwarf", "Goblin"), PickRoll("Attack"), SwapSides(), SplitOff(mage))
    do(campaign, SetChoice(own_dp_key(dwarf), Sum((), 9)), *[DropFoe(goblin)] * 3)
    assert (check_of(campaign).b, campaign.state.request.targets) == (9, (dwarf,))


def test_a_heading_with_no_target_does_not_break_off(campaign):
    do(pick(campaign, "Mage"), PickRoll("Save"), PickPeople((GM,)))
    assert roll(campaign).typed_facts.sentence == "Mage rolls to save"


def request_of(campaign):
    state = campaign.state
    names = [state.characters[one].name for one in state.request.people]
    return state.request.roll, *names


@pytest.mark.parametrize(
    ("name", "dps"),
    [
        ("Test", (6, 8)),
        ("Attack", (4, 3)),
        ("Damage", (6, 7)),
        ("Gather", (2, 4)),
        ("Cast", (2, 7)),
    ],
)
def test_a_first_roll_starts_from_its_attribute(campaign, name, dps):
    assert check_of(do(pick(campaign, "Dwarf", "Ogre"), PickRoll(name))).dps == dps


def test_actions_are_discernment_and_level_and_a_group_draws_once(campaign):
    parties = roll(do(campaign, PickRoll("Initiative"))).check.parties
    assert [party.actions for party in parties] == [5, 6, 7, 4, 3, 4, 8]


def test_the_headline_has_the_chances_to_hit_and_to_wound(campaign):
    do(pick(campaign, "Dwarf", "Ogre"), SetHouseRule("donjon", "method", "bonus-dice"))
    do(campaign, PickRoll("Damage"), SetChoice("target.dp", Sum((), 6)), PickRoll("Attack"))
    do(campaign, SetChoice("dp", AXES), SetChoice("target.dp", Sum((), 6)))
    odds = plan_for(campaign.state, campaign.state.request).odds
    hits = odds.odds().chance(odds.wins)
    assert (round(hits * 1000), round(odds.other_odds()["chain"] * 1000)) == (581, 342)


def test_a_hit_carries_its_successes_into_damage_which_are_wounds(hit):
    assert (offered(hit), in_hand(hit, "Dwarf")) == (["Damage"], (0,))
    assert do(hit, Follow("Damage")).shown() is None  # the card is seen first
    damage = roll(do(hit, SetChoice("dp", GREATAXE)), 1, 1)
    assert (damage.check.dps, damage.verdict) == ((6 + 4 + 3, 7), "2 wounds")
    assert (taken(hit, "Ogre"), in_hand(hit, "Dwarf", "Ogre")) == (2, (0, 0))
    assert request_of(hit) == ("Attack", "Dwarf", "Ogre")
    assert offered(do(hit, Pick(1))) == []


def test_damage_from_the_row_of_rolls_also_follows_the_hit(hit):
    assert check_of(do(hit, PickRoll("Damage"))).a == 6 + 3


def test_a_miss_offers_nothing_and_its_successes_go_nowhere(hit):
    roll(hit, 1, 20)
    assert (offered(hit), in_hand(hit, "Ogre")) == ([], (0,))
    assert check_of(do(hit, PickRoll("Damage"))).a == 6


def test_each_roll_remembers_its_own_sums_and_not_the_successes(hit):
    hide = Sum(("wherewithal", "thick hide"))
    roll(do(hit, Follow("Damage"), SetChoice("dp", GREATAXE), SetChoice("target.dp", hide)))
    assert check_of(pick(hit, "Thief", "Wight")).dps == (6, 4)
    assert roll(pick(hit, "Dwarf", "Ogre"), 1, 4).check.dps == (8, 3)
    assert do(hit, Follow("Damage")).shown().check.dps == (10 + 1, 10)


def test_undone_damage_is_taken_off_and_can_be_rolled_again(hit):
    roll(do(hit, Follow("Damage")), 20, 1)
    assert (taken(hit, "Ogre"), taken(do(hit, UndoRoll()), "Ogre")) == (5, 0)
    assert (roll(hit, 1, 1).check.a, taken(hit, "Ogre")) == (9, 1)


def test_gathered_dice_wait_for_the_cast_through_other_contests(campaign):
    gather = roll(do(pick(campaign, "Mage", "Wight"), PickRoll("Gather")), 10, 1)
    assert (gather.verdict, offered(campaign)) == ("Mage gathers 3 dice", ["Cast"])
    assert request_of(do(campaign, Follow("Cast"))) == ("Cast", "Mage", "Wight")
    assert roll(do(campaign, PickRoll("Test"))).check.a == 1
    assert roll(do(campaign, PickRoll("Attack"), SwapSides())).check.b == 3
    assert check_of(do(campaign, SwapSides(), PickRoll("Cast"), SwapSides())).b == 2
    assert roll(do(campaign, SwapSides())).check.a == 6 + 3
    assert check_of(campaign).a == 6


def test_a_failed_gather_holds_nothing(campaign):
    roll(do(pick(campaign, "Mage"), PickRoll("Gather")), 1, 20)
    assert (offered(campaign), check_of(do(campaign, PickRoll("Cast"))).a) == ([], 6)


@pytest.mark.parametrize("to_damage", [Follow("Damage"), PickRoll("Damage")], ids=["felt", "row"])
def test_next_in_round_two_sets_up_the_attack_and_never_its_damage(campaign, to_damage):
    for name in ("Mage", "Thief", "Cleric", "Goblin", "Wight"):
        do(campaign, MarkHere(who(campaign, name), False))
    do(campaign, *(SetActions(who(campaign, name), 1) for name in ("Dwarf", "Ogre")))
    do(loaded(campaign, 20, 1), NewRound(), NextAction(), SetChoice("dp", AXES))
    roll(campaign, 20, 1)
    roll(do(campaign, to_damage))
    roll(do(campaign, PickRoll("Damage")))  # and once more, with no hit before it
    assert request_of(do(campaign, NextAction())) == ("Attack", "Ogre", "Dwarf")
    do(loaded(campaign, 20, 1), NextAction(), NextAction())
    assert (count_of(campaign.state).round.number, offered(campaign)) == (2, [])
    assert (request_of(campaign), check_of(campaign).dps) == (("Attack", "Dwarf", "Ogre"), (8, 3))


def test_next_turns_on_another_foe_when_the_last_has_dropped(hit):
    do(loaded(hit, 20), NewRound(), DropFoe(who(hit, "Ogre")), NextAction())
    assert (request_of(hit), check_of(hit).dps) == (("Attack", "Dwarf", "Goblin"), (8, 4))


def test_a_group_attacks_in_one_throw_and_only_its_hits_do_damage(campaign):
    do(pick(campaign, "Thief", "Goblin"), PickRoll("Attack"), SwapSides())
    assert roll(campaign, 20, 1, 1, 20, 9, 1, 1, 20).verdict == "2 of 4 hit"
    do(campaign, Follow("Damage"))
    assert [one.dps for one in check_of(campaign).contests] == [(2 + 4, 2), (2 + 2, 2)]
