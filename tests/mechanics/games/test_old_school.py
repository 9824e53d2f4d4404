"""The old-school game plays as the manual's rules give it."""

from fractions import Fraction

import pytest
from icepool import d4, d6

from dicetray.mechanics import Roll, RuleError
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.games import Attempt, Person, check_for, expand, inputs_for, offers, results
from tests.mechanics.every_throw import counted_odds
from tests.mechanics.games.playing import NOBODY, chance, check, icepool_odds, party, shipped

GAME = shipped("old-school")
PEOPLE = party("old-school.tsv", "old-school-foes.txt")
FIGHTER, THIEF, GHOUL, SKELETON = map(PEOPLE.get, ("Fighter", "Thief", "Ghoul", "Skeletons"))
PLAYERS = list(PEOPLE.values())[:6]


def someone(**numbers):
    return Person("Someone", tuple(numbers.items()))


def inputs(roll, roller, target=None):
    return {one.key: one for one in inputs_for(GAME, GAME.roll(roll), Attempt(roller, target))}


def bonus(roller, **choices):
    return check(GAME, "Attack", roller, GHOUL, **choices).total(((10,),)) - 10


def test_each_score_has_its_modifier():
    modifiers = [bonus(someone(str=score, con=10)) for score in range(3, 19)]
    assert modifiers == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [bonus(someone(strength=3, dex=-1)), bonus(someone(con=10))] == [3, 0]


def test_what_an_attack_adds():
    assert [bonus(THIEF, weapon="dagger"), bonus(THIEF, weapon="bow")] == [1 - 1, 1 + 2]
    assert [bonus(someone(hd=hd)) for hd in (3, "4+1", "2*", 14)] == [3, 4, 2, 10]
    assert bonus(someone(ab=1, str=18, spear="d6", spear_attack=7)) == 7


@pytest.mark.parametrize(("ac", "hits"), [(14, 13), (5, 13), (40, 1), (-30, 1)])
def test_armour_class_ascends_or_descends_and_a_natural_20_hits(ac, hits):
    assert chance(check(GAME, "Attack", FIGHTER, someone(ac=ac))) == Fraction(hits, 20)


def test_the_verdict_is_table_talk_and_the_small_line_has_both_armour_classes():
    attack = check(GAME, "Attack", FIGHTER, someone(ac=5), bonus=20)
    assert (attack.proof(((1,),)).verdict, attack.shows_target_numbers()) == ("Miss", False)
    proof = check(GAME, "Attack", FIGHTER, someone(ac=5)).proof(((8,),))
    assert (proof.verdict, proof.reason) == ("Hit", "8 + 6 = 14, against AC 5 [14]")


def test_with_no_characters_a_lacking_number_is_a_stepper_or_is_refused_by_name():
    assert inputs("Attack", NOBODY)["target.ac"].value == 12
    assert "target.ac" not in inputs("Attack", NOBODY, GHOUL)
    assert chance(check(GAME, "Attack", assume=True)) == Fraction(9, 20)
    with pytest.raises(RuleError, match=r"needs target\.ac"):
        check(GAME, "Attack")


def test_only_weapons_are_offered_as_weapons():
    assert [one.key for one in inputs("Attack", THIEF)["weapon"].options] == ["dagger", "bow"]
    ogre = someone(hd="4d8", hp="4d8+1", club="d10")
    assert [one.key for one in inputs("Damage", ogre)["weapon"].options] == ["club"]


def test_damage_is_at_least_1_and_strength_is_a_house_rule():
    assert check(GAME, "Damage", weapon="d4-2").odds() == icepool_odds((d4 - 2).clip(1))
    means = [
        check(GAME, "Damage", FIGHTER, weapon=weapon, strength_damage=rule).odds().mean()
        for weapon, rule in (("sword", False), ("sword", True), ("bow", True))
    ]
    assert means == [4.5, 6.5, 3.5]


def test_claw_claw_and_bite_are_one_throw_and_each_hit_offers_its_own_damage():
    roll = GAME.roll("Attack")
    attempts = expand(GAME, roll, Attempt(GHOUL, FIGHTER, {"weapon": ("claw", "claw", "bite")}))
    attack = check_for(GAME, roll, attempts)
    rolled = Roll(attack, ((15, 14, 20),))
    assert attack.proof(rolled.answers).verdict == "2 of 3 hit"
    assert [
        (one.member, one.roll, one.choices) for one in offers(GAME, roll, attempts, rolled)
    ] == [
        (0, "Damage", {"weapon": ("claw",)}),
        (2, "Damage", {"weapon": ("bite",)}),
    ]


def test_a_paralysing_touch_offers_the_target_a_save():
    roll, attempts = GAME.roll("Attack"), [Attempt(someone(paralysing_claw="d3"), FIGHTER)]
    _, save = offers(GAME, roll, attempts, Roll(check_for(GAME, roll, attempts), ((20,),)))
    assert (save.roll, save.by_target, save.choices) == ("Save", True, {"against": "Paralyze"})


def test_five_skeletons_share_one_row_and_their_damage_adds_up():
    attack = check(GAME, "Attack", [SKELETON] * 5, FIGHTER)
    assert attack.odds()[5] == Fraction(1, 4) ** 5
    (row,) = attack.proof(((16, 3, 20, 15, 17),)).rows
    assert [(die.side, die.mark, die.caption) for die in row.pieces[:2]] == [
        ("1", "lit", "= 17"),
        ("2", "dim", "= 4"),
    ]
    damage = check(GAME, "Damage", [SKELETON] * 3, FIGHTER)
    assert damage.odds() == icepool_odds(3 @ d6)
    assert damage.proof(((1, 2, 6),)).verdict == "9 damage"
    assert [one.amount for one in results(Roll(damage, ((1, 2, 6),)))] == [1, 2, 6]
    with pytest.raises(RuleError, match="1 to 30"):
        check(GAME, "Attack", [SKELETON] * 31, FIGHTER)


def test_everyone_saves_against_their_own_number():
    saves = check(GAME, "Save", PLAYERS, against="poison")
    assert [20 * chance(one) for one in saves.members] == [9, 13, 9, 5, 10, 8]
    assert saves.proof(((12,) * 6,)).verdict == "4 of 6 save"
    assert [one.detail for one in inputs("Save", FIGHTER)["against"].options][:2] == ["14", "12"]


def test_a_foe_with_no_saves_saves_by_its_hit_dice_or_its_one_save():
    def needs(foe):
        return [int(one.detail) for one in inputs("Save", foe)["against"].options]

    assert needs(SKELETON) == [14, 12, 15, 13, 16]
    assert needs(PEOPLE["Ogre"]) == [12, 10, 13, 11, 14]
    assert needs(someone(save=11)) == [11] * 5
    assert inputs("Save", someone(ac=12))["paralyze"].value == 14


def test_the_rolls_of_an_encounter():
    assert chance(check(GAME, "Morale", GHOUL)) == (2 @ d6 <= 9).probability(True)
    assert check(GAME, "Distance").odds() == icepool_odds(2 @ d6 * 10)
    moods = ["Hostile"] + ["Unfriendly"] * 3 + ["Indifferent"] * 3 + ["Talkative"] * 3
    expected = (2 @ d6 + 1).map(lambda total: [*moods, "Helpful", "Helpful"][total - 2])
    assert check(GAME, "Reaction", modifier=1).odds() == icepool_odds(expected)
    assert {name: 9 * odds for name, odds in check(GAME, "Surprise").odds().items()} == {
        "Both surprised": 1,
        "Foes surprised": 2,
        "Party surprised": 2,
        "No surprise": 4,
    }


def test_initiative_gives_everyone_their_sides_die():
    attempts = [Attempt(FIGHTER), Attempt(GHOUL, foe=True), Attempt(THIEF)]
    sides = check_for(GAME, GAME.initiative_or_default, attempts)
    assert sides.odds() == counted_odds(sides)
    assert sides.numbers(((2, 5),)) == [(2,), (5,), (2,)]
    assert [Roll(sides, (faces,)).outcome for faces in ((2, 5), (3, 3))] == ["foes", "tie"]


def test_a_pool_comes_from_the_sheet():
    assert check(GAME, "Skill", THIEF, skill="Stealth", extra=1).pool.size == 5
    assert [check(GAME, "Skill", someone(search=n)).pool.size for n in (2, "3/6")] == [3, 3]
    assert check(GAME, "Door", FIGHTER, helpers=1).pool.size == 4
    assert check(GAME, "Door", FIGHTER, ability=0).pool.size == 1
    assert chance(check(GAME, "Skill", THIEF, skills="classic")) == Fraction(1, 2)
    assert list(inputs("Door", FIGHTER)) == ["extra"]
    assert list(inputs("Door", NOBODY)) == ["specialist", "ability", "extra"]


def test_someone_with_no_dice_fails_and_the_others_still_roll():
    both = check(GAME, "Skill", [THIEF, FIGHTER], skill="Open Doors")
    assert both.odds() == {0: Fraction(125, 216), 1: Fraction(91, 216)}
    assert both.proof(((6, 1, 1),)).verdict == "1 of 2 succeeds"


@pytest.mark.parametrize("wandering", [1, 2, 6])
def test_the_wandering_chance_sets_a_doors_risk(wandering):
    assert counted_odds(Wandering(wandering))["encounter"] == Fraction(wandering, 6)
    door = check(GAME, "Door", ability=1, wandering=wandering, doors="retry")
    fails = Fraction(25, 36)
    assert door.encounter() == fails * wandering / (6 - fails * (6 - wandering))
    forced = check(GAME, "Door", wandering=wandering)
    assert forced.facts(((4,), "force", (2, 6)))["hits"] == {1: 0, 2: 1, 6: 2}[wandering]
