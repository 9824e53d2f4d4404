"""A fight in the window, with full-size sheets: how many taps it takes, and how it is run."""

import pytest

from dicetray.campaign.characters import MONSTERS
from dicetray.campaign.commands.characters import VeilAll
from dicetray.campaign.inputs import actions_of
from dicetray.ui.widgets.button import Button

CARD = "First side's DP: the card"


def turns(seat):
    assert seat.gm.fight.isVisible()
    return [(turn.number, turn.name) for turn in seat.gm.fight.turns.turns]


def last_rolls(seat, many):
    entries = map(seat.campaign.entry, seat.campaign.store.ids[-many:])
    return [entry.what for entry in entries]


def load_a_win(seat):
    ours, theirs = seat.proof.rows
    seat.load(20, *[1] * (len(ours.pieces) - 1 + len(theirs.pieces)))


@pytest.fixture
def donjon(sit):
    """The Dwarf has hit and wounded the Ogre, and is next to act."""
    seat = sit(size=(1366, 768))
    seat.bring_party("donjon")
    seat.tap("Initiative")
    seat.roll(20, 19, *[1] * 36)
    seat.tap("Next", "Ogre", "hit things with axes")
    load_a_win(seat)
    seat.count_taps("Roll", "Damage", "greataxe", "Roll")
    return seat


@pytest.fixture
def old_school(sit):
    """The foes have won initiative, so the skeletons are next to act."""
    seat = sit(size=(1366, 768))
    seat.bring_party("old-school")
    seat.tap("Initiative")
    seat.roll(1, 6)
    return seat


def count_taps_to_wound(seat, *labels):
    """Tap these, then Roll for a certain hit, and Damage."""
    taps = seat.count_taps(*labels)
    load_a_win(seat)
    return taps + seat.count_taps("Roll", "Damage")


def test_the_next_action_with_its_damage_takes_three_taps(donjon):
    assert count_taps_to_wound(donjon, "Next") == 3
    attack, damage = last_rolls(donjon, 2)
    assert attack == "Dwarf attacks Ogre · 8 v 3" and damage.startswith("Dwarf strikes Ogre")


def test_on_another_target_it_takes_four(donjon):
    count_taps_to_wound(donjon, "Wight")
    donjon.count_taps("Roll")  # a foe's card opens the first time that it is struck
    count_taps_to_wound(donjon, "Ogre")
    assert count_taps_to_wound(donjon, "Next", "Wight") == 4
    attack, damage = last_rolls(donjon, 2)
    assert attack == "Dwarf attacks Wight · 8 v 4" and damage.startswith("Dwarf strikes Wight")


def test_with_another_ability_it_takes_six(donjon):
    assert count_taps_to_wound(donjon, "Next", CARD, "hit things with axes", "glare") == 6
    attack, damage = last_rolls(donjon, 2)
    assert attack == "Dwarf attacks Ogre · 6 v 3" and damage.startswith("Dwarf strikes Ogre")


def test_all_the_skeletons_attack_the_fighter_with_damage_in_four_taps(old_school):
    old_school.tap("Mage")
    old_school.load(18, 2, 16, 15, 20, 1, 2, 3)
    assert old_school.count_taps("Next", "Fighter", "Roll", "Damage") == 4
    assert old_school.campaign.entry(2).verdict == "3 of 5 hit"
    assert old_school.last.what.startswith("Skeletons strike Fighter")
    assert old_school.proof.verdict == "6 damage"


def test_everyone_saves_against_poison_in_four_taps(old_school):
    old_school.tap("Next")
    old_school.load(*[12] * 6)
    assert old_school.count_taps("Save", "Everyone", "Poison", "Roll") == 4
    assert old_school.proof.verdict == "4 of 6 save"
    assert old_school.proof.reason == "Fighter, Dwarf, Elf, Cleric"


def test_morale_takes_one_tap_when_it_is_offered_and_three_at_any_time(old_school):
    old_school.tap("Next", "Drop")
    assert old_school.count_taps("Morale") == 1
    assert old_school.last.what.startswith("Skeletons check")
    old_school.load(5, 5)
    assert old_school.count_taps("Morale", "Ghoul", "Roll") == 3
    assert (old_school.last.who, old_school.proof.verdict) == ("Ghoul", "Breaks")


def test_a_loose_d6_and_back_to_the_attack_takes_four_taps(old_school):
    old_school.tap("Next", "Elf", "Bonus up")
    attack = old_school.request
    for face in (4, 2):
        old_school.load(face)
        assert old_school.count_taps("Dice", "d6", "Roll", "Back") == 4
        assert (old_school.last.verdict, old_school.request) == (str(face), attack)


def test_a_group_is_split_between_targets(old_school):
    old_school.tap("Next", "Split", "Mage", "Mage")
    assert [old_school.button(name).small for name in ("Fighter", "Mage")] == [
        "faces 3",
        "faces 2",
    ]
    old_school.roll(19, 12, 12, 12, 12)
    proof = old_school.proof
    assert (proof.verdict, proof.reason) == ("3 of 5 hit", "on Fighter, on Mage ×2")
    old_school.roll(5, 1, 2, button="Damage")
    assert old_school.proof.verdict == "5 damage to Fighter, 3 to Mage"


def test_a_group_in_donjon_says_how_many_wounds_it_deals(donjon):
    donjon.tap("Goblin ×4", "Swap sides")
    donjon.roll(*[20, 1, 1, 1] * 2, *[1] * 8)
    donjon.count_taps("Damage")  # their card opens
    dice = len(donjon.check.members[0].next_step(()).dice)
    donjon.roll(*[20, *[1] * (dice - 1)] * 2)
    wounds = sum(donjon.last.check.member_outcomes(donjon.last.roll.answers))
    assert (donjon.proof.verdict, donjon.proof.reason) == (f"{wounds} wounds", "2 of 2 wound")


def test_claw_claw_and_bite_are_one_throw_and_are_remembered(old_school):
    old_school.tap("Next", "Next", "Several", "Claw up", "Bite up", "Close")
    old_school.roll(20, 1, 20)
    assert old_school.proof.verdict == "2 of 3 hit"
    old_school.tap("Next")
    old_school.key("B")
    assert len(old_school.check.members) == 3


def test_damage_adds_up_on_the_foe_and_the_last_to_drop_offers_the_end(old_school):
    old_school.tap("Next", "Next", "Next", "Next", "Ogre")
    for damage in (3, 4):
        old_school.load(19, damage)
        old_school.count_taps("Roll", "Damage")
    assert old_school.button("Ogre").small == "taken 7"
    old_school.tap(*["Drop"] * 7)
    old_school.key("Space")
    assert old_school.gm.fight.isHidden() and old_school.said == "Ended the fight."


def test_a_whole_round_with_a_tie_a_latecomer_and_a_contest_in_the_middle(seat):
    seat.tap("Initiative", "Players down", "House rules", "Bowl of 1–20", "Close")
    seat.roll(15, 15, 15, 9, 3)
    assert sorted(turns(seat)[:3]) == [(15, "Monsters"), (15, "Players"), (15, "Players")]
    seat.key("N", "N", "N", "B")
    before = turns(seat)
    seat.roll()
    assert turns(seat) == before
    seat.tap("The fight", "Add a party")
    seat.roll(10, 2, 1, button="Monster 1")
    late = [(number, "Monster 1") for number in (10, 2, 1)]
    assert turns(seat) == [*before[:2], late[0], *before[2:], *late[1:]]
    seat.tap("The fight", "Take Monsters out", "Close")
    assert {name for _, name in turns(seat)} == {"Players", "Monster 1"}
    seat.key("Ctrl+E")
    assert seat.gm.fight.isHidden()


def test_an_overdrawn_bowl_is_a_sentence_and_loses_nothing(seat):
    seat.tap("Initiative", "House rules", "Bowl of 1–100", "Close")
    seat.type(seat.button("Monsters up").parent().field, "98")
    seat.tap("Roll")
    assert "101" in seat.proof.reason and seat.rolls == 0
    assert actions_of(seat.state, MONSTERS) == 98


def test_each_of_a_split_attacks_targets_picks_their_own_sum_once(donjon):
    donjon.tap("Goblin ×4", "Attack", "Swap sides", "Split between targets", "Mage")
    assert donjon.gm.card.title.text().startswith("Goblin")
    donjon.tap("The next card", "The next card")
    assert donjon.gm.card.title.text().startswith("Mage")
    donjon.tap("duck")
    sums = {one.names[1]: [name for name, _ in one.terms[1]] for one in donjon.check.contests}
    assert sums == {"Dwarf": ["adroitness"], "Mage": ["adroitness", "duck"]}
    dice = donjon.check.next_step(()).dice
    donjon.roll(*(1 if die.side.startswith("b") else max(die.faces) for die in dice))
    rolls = donjon.rolls
    donjon.tap("Damage")
    assert (donjon.rolls, donjon.gm.card.isVisible()) == (rolls, True)  # armour is still to pick
    donjon.tap("Attack", "Mage")
    assert donjon.request.choices["target.dp"].names == ("adroitness", "duck")


def test_the_players_are_told_whom_a_veiled_group_hit(old_school):
    old_school.send(VeilAll(True))
    old_school.settings(players_screen="window")
    old_school.tap(
        "Fighter", "Skeletons ×5", "Attack", "Swap sides", "Split between targets", "Elf"
    )
    old_school.roll(1, 1, 1, 1, 20)
    seen = old_school.window.second.screen.tray.showing.proof
    assert (seen.verdict, seen.reason) == ("1 of 5 hits", "on Elf")


def test_one_attribute_takes_the_place_of_another(donjon):
    donjon.tap("Attack", CARD, "discernment")
    assert donjon.request.choices["dp"].names == ("discernment", "hit things with axes")


def test_everyones_card_opens_with_the_numbers_that_they_share(donjon):
    donjon.tap("Everyone", "Save")
    shown = [button.accessibleName() for button in donjon.gm.card.numbers.findChildren(Button)]
    assert donjon.gm.card.isVisible() and "wherewithal" in shown and "greataxe" not in shown


def test_turning_secret_off_sets_up_whoever_is_up_by_then(donjon):
    donjon.tap("Next", "Secret", "Next")
    up = donjon.request.rollers
    assert up != donjon.state.public_request.rollers
    donjon.tap("Secret")
    assert (donjon.request.rollers, donjon.request.secret) == (up, False)


def test_a_restart_after_a_hit_offers_its_damage_and_not_the_attack_again(sit, tmp_path):
    seat = sit(tmp_path)
    seat.bring_party("old-school")
    seat.tap("Initiative")
    seat.roll(6, 1)
    seat.tap("Next")
    seat.roll(20)
    seat.close()
    seat = sit(tmp_path)
    assert seat.gm.gold.text() == "Damage"
    seat.count_taps("Damage", "Dice", "d6", "Roll", "Back")
    seat.close()
    seat = sit(tmp_path)
    assert seat.gm.gold.text() == "Next"
    seat.count_taps("Next", "Dice", "d6", "Roll", "Back")  # loose dice are nobody's action
    seat.close()
    assert sit(tmp_path).gm.gold.text() == "Roll"
