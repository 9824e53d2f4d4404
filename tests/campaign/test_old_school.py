"""The old-school fight, played by commands with whole sheets. A die that is not given shows 1."""

from fractions import Fraction

import pytest

from dicetray.campaign.commands.characters import DropFoe, MarkHere, SetStanding
from dicetray.campaign.commands.fighting import DropOut, Join, NewRound, NextAction
from dicetray.campaign.commands.following import Follow, RollMorale
from dicetray.campaign.commands.setting_up import (
    NameSide,
    PickGame,
    PickPeople,
    PickRoll,
    SetChoice,
    SetHouseRule,
    SetHowMany,
    SetSecret,
    SplitOff,
)
from dicetray.campaign.rounds import count_of, parties_of
from dicetray.campaign.view import room_view
from dicetray.campaign.view.turns import players_turns
from dicetray.mechanics import RuleError
from tests.campaign.evening import actions_left, add, check_of, do, loaded, pick, roll, who
from tests.campaign.parties import bring_party, offered, taken


@pytest.fixture
def campaign(campaign):
    return bring_party(campaign, "old-school")


def attack(campaign, roller, target, *weapons):
    do(campaign, PickRoll("Attack"), NameSide(False, roller), NameSide(True, target))
    return do(campaign, SetChoice("weapon", weapons or None))


def chance(campaign):
    check = check_of(campaign)
    return check.odds().chance(check.wins)


def follow(campaign, name, *faces):
    return do(loaded(campaign, *faces), Follow(name)).shown()


@pytest.mark.parametrize(
    ("roller", "weapon", "lowest"),
    [
        ("Fighter", "sword", 15 - 4 - 2),
        ("Thief", "dagger", 15 - 1 + 1),
        ("Thief", "bow", 15 - 1 - 2),
    ],
)
def test_an_attack_adds_its_bonus_and_strength_or_dexterity(campaign, roller, weapon, lowest):
    assert chance(attack(campaign, roller, "Ogre", weapon)) == Fraction(21 - lowest, 20)
    assert [roll(campaign, face).outcome for face in (lowest - 1, lowest)] == ["Miss", "Hit"]


@pytest.mark.parametrize(("bonus", "twentieths"), [(-20, 1), (20, 19)])
def test_a_natural_20_hits_and_a_natural_1_misses(campaign, bonus, twentieths):
    do(attack(campaign, "Fighter", "Ogre"), SetChoice("bonus", bonus))
    assert chance(campaign) == Fraction(twentieths, 20)


def test_descending_armour_and_hit_dice_stand_in_for_what_a_foe_lacks(campaign):
    add(campaign, "Dragon: AC 2, HD 12, bite 3d10", foes=True)
    assert chance(attack(campaign, "Fighter", "Dragon")) == Fraction(10, 20)
    assert chance(attack(campaign, "Dragon", "Dwarf")) == Fraction(13, 20)


@pytest.mark.parametrize(("house_rule", "damage"), [(False, 4), (True, 6)])
def test_damage_is_by_the_weapon_that_hit(campaign, house_rule, damage):
    do(campaign, SetHouseRule("old-school", "strength_damage", house_rule))
    roll(attack(campaign, "Fighter", "Ogre", "dagger"), 20)
    assert max(follow(campaign, "Damage", 4).check.odds()) == taken(campaign, "Ogre") == damage


def test_damage_is_at_least_one(campaign):
    do(campaign, SetHouseRule("old-school", "strength_damage", True))
    roll(attack(campaign, "Mage", "Ogre"), 20)
    assert follow(campaign, "Damage", 1).outcome == "1"


def test_a_group_with_a_singular_name_is_called_a_group(campaign):
    do(campaign, SetStanding(who(campaign, "Ghoul"), 2))
    entry = roll(attack(campaign, "Ghoul", "Fighter"))
    assert entry.typed_facts.sentence == "Ghoul group attacks Fighter"


def test_a_group_attacks_in_one_throw_and_its_damage_is_one_more(campaign):
    entry = roll(attack(campaign, "Skeletons", "Fighter"), 16, 15, 20, 2, 17)
    assert (entry.verdict, entry.typed_facts.sentence) == ("3 of 5 hit", "Skeletons attack Fighter")
    assert follow(campaign, "Damage", 2, 3, 6).outcome == "11"


def test_fewer_of_a_group_can_attack(campaign):
    do(attack(campaign, "Skeletons", "Fighter"), SetHowMany(2))
    assert roll(campaign, 20, 1).verdict == "1 of 2 hits"


def test_a_split_group_attacks_each_targets_own_armour(campaign):
    mage = who(campaign, "Mage")
    do(attack(campaign, "Skeletons", "Fighter"), SplitOff(mage), SplitOff(mage))
    entry = roll(campaign, 11, 11, 16, 11, 10)
    assert [lead.target for lead in entry.typed_facts.leads] == [who(campaign, "Fighter"), mage]


def test_a_split_is_forgotten_as_its_attackers_drop(campaign):
    do(attack(campaign, "Skeletons", "Fighter"), SplitOff(who(campaign, "Mage")))
    do(campaign, *[DropFoe(who(campaign, "Skeletons"))] * 4)
    assert roll(campaign).sides["b"] == who(campaign, "Fighter")


def test_claw_claw_and_bite_are_one_throw_and_each_hit_has_its_own_dice(campaign):
    entry = roll(attack(campaign, "Ghoul", "Mage", "claw", "claw", "bite"), 10, 9, 10)
    damage = follow(campaign, "Damage", 3, 4)
    assert (entry.verdict, damage.outcome) == ("2 of 3 hit", "7")
    assert [die["die"] for die in damage.face_record["dice"]] == ["d3", "d4"]


def test_everyone_saves_against_their_own_number(campaign):
    do(campaign, PickRoll("Save"), SetChoice("against", "Poison"))
    do(campaign, PickPeople(campaign.state.characters.present_ids()))
    assert roll(campaign, 12, 8, 12, 16, 11, 13).verdict == "6 of 6 save"
    assert roll(campaign, 11, 7, 11, 15, 10, 12).outcome == "0"


def test_all_the_foes_save_under_one_spell(campaign):
    do(campaign, PickRoll("Save"), SetChoice("against", "Magic"))
    do(campaign, PickPeople(campaign.state.scene.ids()))
    assert roll(campaign, 16, 15, 1, 1, 1, 16, 14).verdict == "3 of 7 save"


@pytest.mark.parametrize(("faces", "first"), [((5, 2), "Fighter"), ((2, 5), "Skeletons")])
def test_the_higher_side_acts_first_in_order_and_each_round_is_rolled(campaign, faces, first):
    do(loaded(campaign, *faces), NewRound())
    names = [name for name, _ in actions_left(campaign)]
    listed = [one.name for one in campaign.state.characters if one.listed]
    assert names == listed[listed.index(first) :] + listed[: listed.index(first)]
    for name in names:
        assert do(campaign, NextAction()).state.request.rollers == (who(campaign, name),)
    assert do(campaign, NextAction()).shown().id == count_of(campaign.state).round.number == 2


def test_a_tie_is_simultaneous_and_a_latecomer_takes_their_sides_number(campaign):
    do(loaded(campaign, 3, 3), MarkHere(who(campaign, "Ogre"), False), NewRound(), Join("Ogre"))
    assert campaign.entry(1).verdict == "Both at once"
    assert (actions_left(campaign)[-1], len(campaign.store.ids)) == (("Ogre", 3), 1)


def test_the_next_of_a_group_starts_unhurt_and_a_drop_can_be_undone(campaign):
    for face in (2, 3):
        roll(attack(campaign, "Fighter", "Skeletons"), 20)
        follow(campaign, "Damage", face)
    skeletons = who(campaign, "Skeletons")
    undo = campaign.apply(DropFoe(skeletons)).undo
    assert (campaign.state.label(skeletons), taken(campaign, "Skeletons")) == ("Skeletons ×4", 0)
    assert (taken(do(campaign, undo), "Skeletons"), offered(campaign)) == (5, [])
    assert campaign.state.characters[skeletons].count == 5


@pytest.mark.parametrize(("size", "at"), [(5, [1, 3]), (6, [1, 3]), (2, [1]), (1, [])])
def test_morale_is_offered_at_the_first_loss_and_at_half_strength(campaign, size, at):
    skeletons = who(campaign, "Skeletons")
    do(campaign, SetStanding(skeletons, size))
    offers = [offered(do(campaign, DropFoe(skeletons))) for _ in range(size)]
    assert offers == [["Morale"] * (fallen in at) for fallen in range(1, size + 1)]


def test_morale_holds_at_or_under_the_foes_number_and_leaves_the_attack_set_up(campaign):
    before, morale = (
        attack(campaign, "Elf", "Ogre").state.request,
        RollMorale(who(campaign, "Ghoul")),
    )
    rolled = [do(loaded(campaign, 5, face), morale).shown().outcome for face in (4, 5)]
    assert (rolled, campaign.state.request) == (["Holds", "Breaks"], before)


def test_morale_that_has_been_rolled_is_no_longer_offered(campaign):
    skeletons = who(campaign, "Skeletons")
    do(loaded(campaign, 6, 1), NewRound(), NextAction(), DropFoe(skeletons))
    assert offered(campaign) == ["Morale"]
    assert offered(do(campaign, RollMorale(skeletons))) == []


@pytest.mark.parametrize(
    ("name", "choice", "dice"),
    [("Fighter", None, 3), ("Dwarf", None, 2), ("Thief", "Stealth", 4), ("Fighter", "Search", 1)],
)
def test_strength_opens_doors_and_a_skill_in_six_is_a_pool(campaign, name, choice, dice):
    do(pick(campaign, name), PickRoll("Skill" if choice else "Door"), SetChoice("skill", choice))
    assert check_of(campaign).pool.size == dice


def test_after_everyone_has_searched_one_of_them_tries_the_door(campaign):
    do(pick(campaign, "Dwarf"), PickRoll("Door"), SetChoice("extra", 1), PickRoll("Skill"))
    do(campaign, PickPeople(campaign.state.characters.present_ids()), PickRoll("Door"))
    assert roll(campaign).who == "Dwarf"


def test_next_sets_a_group_up_with_its_last_split_and_number(campaign):
    do(attack(campaign, "Skeletons", "Elf"), SetHowMany(3), SplitOff(who(campaign, "Mage")))
    before = roll(campaign).check
    do(loaded(attack(campaign, "Dwarf", "Ogre"), 1, 6), NewRound(), NextAction())
    assert check_of(campaign) == before


def test_no_number_of_secret_rounds_takes_the_open_count_from_the_players(campaign):
    seen = players_turns(do(campaign, NewRound()).state)
    do(campaign, SetSecret(True), *[NewRound()] * 20)
    assert seen and players_turns(campaign.state) == seen
    assert len(campaign.state.fight.rounds) < 10


def test_initiative_with_everyone_taken_out_is_refused(campaign):
    while parties := parties_of(campaign.state):
        do(campaign, DropOut(parties[0]))
    with pytest.raises(RuleError, match="add a party"):
        do(campaign, NewRound())


@pytest.mark.parametrize("game", ["donjon", "fifth-edition"])
@pytest.mark.parametrize("in_the_open_round", [True, False])
def test_a_secret_late_draw_shows_the_players_only_that_someone_is_back(
    campaign, game, in_the_open_round
):
    elf = who(campaign, "Elf")
    do(campaign, PickGame(game), MarkHere(elf, in_the_open_round), NewRound())
    do(campaign, MarkHere(elf, False), SetSecret(True), NewRound())
    away = room_view(campaign)
    back = room_view(do(campaign, MarkHere(elf, True)))
    rolls = len(do(campaign, MarkHere(elf, False)).store.ids)
    assert room_view(do(campaign, Join("Elf"))) == back
    assert campaign.entry(rolls + 1).hidden
    assert (back != away) == in_the_open_round
