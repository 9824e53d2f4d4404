"""The other shipped games agree with icepool, and every game's checks can be stored."""

import json
import pickle
from fractions import Fraction
from random import Random

import icepool
import msgspec
import pytest
from icepool import d4, d6, d8, d20, d100

from dicetray.campaign.games import shipped_keys
from dicetray.mechanics import Roll, RuleError
from dicetray.mechanics.games import (
    Attempt,
    GameError,
    Person,
    inputs_for,
    offers,
    read_game,
    with_chain,
)
from dicetray.mechanics.registry import CHECKS
from tests.mechanics.every_throw import counted_odds
from tests.mechanics.games.playing import (
    NOBODY,
    chance,
    check,
    icepool_odds,
    one_roll,
    people,
    shipped,
)

FIFTH = shipped("fifth-edition")
GOBLIN = people("""
### Goblin
**Armor Class** 14 (hide, shield)
**Hit Points** 9 (2d6 + 2)

| STR | DEX | CON | INT | WIS | CHA |
|:---:|:---:|:---:|:---:|:---:|:---:|
| 9 (−1) | 15 (+2) | 12 (+1) | 8 (−1) | 11 (+0) | 7 (−2) |

**Saving Throws** Con +3
**Skills** Stealth +4

***Gaff.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 6 (1d8 + 2) piercing damage.
""")["Goblin"]
EDGES = {"Normal": d20, "Advantage": d20.highest(2), "Disadvantage": d20.lowest(2)}


@pytest.mark.parametrize("edge", EDGES)
def test_a_fifth_edition_attack_from_a_stat_block(edge):
    def result(die, blessing):
        hits = die > 1 and die + blessing + 4 >= 14
        return "Critical hit" if die == 20 else "Hit" if hits else "Miss"

    attack = check(FIFTH, "Attack", GOBLIN, GOBLIN, edge=edge, bless=True)
    assert attack.odds() == icepool_odds(icepool.map(result, EDGES[edge], d4))


@pytest.mark.parametrize(("face", "damage"), [(20, 2 @ d8 + 2), (19, d8 + 2)])
def test_a_critical_hit_doubles_the_dice_and_not_the_bonus(face, damage):
    rolled = Roll(check(FIFTH, "Attack", GOBLIN, GOBLIN), ((face,),))
    (offer,) = offers(FIFTH, FIFTH.roll("Attack"), [Attempt(GOBLIN, GOBLIN)], rolled)
    assert check(FIFTH, offer.roll, GOBLIN, **offer.choices).odds() == icepool_odds(damage)


def test_a_critical_hit_with_mixed_dice_shows_its_sum():
    damage = check(FIFTH, "Damage", GOBLIN, weapon=("d8 + d6 + 3",), critical=True)
    assert damage.proof(((8, 1, 5, 2),)).reason == "8 + 1 + 5 + 2 + 3 = 19"


def test_fifth_edition_saves_checks_and_death_saves():
    saves = [check(FIFTH, "Save", GOBLIN, ability=name, dc=11) for name in ("Con", "Cha")]
    checks = [check(FIFTH, "Check", GOBLIN, skill=name, dc=11) for name in ("Stealth", "Arcana")]
    assert [20 * chance(one) - 10 for one in saves + checks] == [3, -2, 4, -1]
    assert [20 * bar.chance for bar in check(FIFTH, "Death save").forecast().bars] == [1, 10, 8, 1]
    assert FIFTH.hit_points(GOBLIN) == 9


def test_initiative_in_order_gives_each_a_total_and_a_tie_to_the_first_listed():
    order = check(FIFTH, "Initiative", [NOBODY, GOBLIN])
    assert order.odds() == counted_odds(order)
    assert (order.numbers(((12, 10),)), Roll(order, ((12, 10),)).outcome) == ([(12,), (12,)], 1)


def test_three_bands_with_a_stat_from_the_sheet():
    game, hero = shipped("three-bands"), Person("Hero", (("hp", 4), ("cool", -1), ("hard", 2)))
    bands = (2 @ d6 + 2).map(lambda n: ("Miss", "Success, at a cost", "Success")[(n > 6) + (n > 9)])
    assert check(game, "Move", hero, stat="Hard").odds() == icepool_odds(bands)
    assert check(game, "Move", stat=2).odds() == icepool_odds(bands)
    stat = inputs_for(game, game.roll("Move"), Attempt(hero))[0]
    assert [(one.label, one.detail) for one in stat.options][:2] == [("Cool", "−1"), ("Hard", "2")]
    assert inputs_for(game, game.roll("Move"), Attempt(NOBODY))[0].kind == "number"


@pytest.mark.parametrize("rating", range(5))
def test_highest_die(rating):
    def band(faces):
        read = max(faces) if rating else min(faces)
        if rating and faces.count(6) > 1:
            return "Critical"
        return "Success" if read == 6 else "Partial" if read > 3 else "Bad"

    def stress(faces):
        return -1 if band(faces) == "Critical" else 6 - (max if rating else min)(faces)

    throws = d6.pool(rating or 2).expand()
    for roll, meaning in (("Action", band), ("Resist", stress)):
        expected = icepool_odds(throws.map(meaning, star=False))
        assert check(shipped("highest-die"), roll, rating=rating).odds() == expected


def test_sixes():
    def result(base, others):
        word = "Success" if 6 in base + others else "Failure"
        return word + ", with banes" * (1 in base)

    expected = icepool.map(result, d6.pool(4).expand(), d6.pool(3).expand(), star=False)
    test = check(shipped("sixes"), "Test", base=4, skill=2, gear=1)
    assert (test.odds(), test.offers_reroll()) == (icepool_odds(expected), True)


@pytest.mark.parametrize("skill", [4, 49, 50, 73, 120])
def test_percentile(skill):
    def degree(face):
        if face in (1, 100):
            return "Critical" if face == 1 else "Fumble"
        for name, share in (("Extreme success", 5), ("Hard success", 2), ("Success", 1)):
            if face <= skill // share:
                return name
        return "Fumble" if skill < 50 and face >= 96 else "Failure"

    rolled = check(shipped("percentile"), "Check", skill=skill)
    assert rolled.odds() == icepool_odds(d100.map(degree)) == counted_odds(rolled)


@pytest.mark.parametrize("key", shipped_keys())
def test_every_roll_plays_with_no_characters_and_survives_storage(key):
    game = shipped(key)
    for roll in (one for one in game.rolls if one.rule != "portal"):
        for rollers in [[NOBODY]] + [[NOBODY, GOBLIN]] * (roll.rule != "door"):
            made = check(game, roll.name, rollers, assume=True)
            stored = msgspec.convert(json.loads(msgspec.json.encode(made)), CHECKS[made.kind])
            assert len({made, stored, pickle.loads(pickle.dumps(made))}) == 1
            rolled = made.roll(Random(1))
            assert any(rolled.settled in bar.outcomes for bar in made.forecast().bars)
            assert made.proof(rolled.answers).verdict


def test_the_chain_of_two_formula_rolls_and_dice_that_show_the_targets_numbers():
    game = read_game("""
name = "Soak"
numbers.armour = {}
[rolls.Hit]
dice.total = "d6"
outcomes = [{ name = "Hit", when = "total > 2", wins = true, then = "Pierce" }, { name = "Miss" }]
[rolls.Pierce]
dice.soak = "(@target.armour)d6"
outcomes = [{ name = "Through", when = "highest(soak) < 6", wins = true }, { name = "Stopped" }]
""")
    knight = Person("Knight", (("armour", 2),))
    chain = with_chain(game, game.roll("Hit"), Attempt(NOBODY, knight), {})
    assert chain.other_odds() == {"chain": Fraction(4, 6) * Fraction(25, 36)}
    assert check(game, "Pierce", target=knight).shows_target_numbers()
    assert game.roll("Hit").has_target
    assert game.initiative_or_default.rule == "sides"


def test_dice_where_a_formula_needs_a_number_are_asked_for_and_never_read_as_the_default():
    game = one_roll('dice.d = "d20"', 'let.total = "d + grit"', "[numbers]", "grit.default = 4")
    scout = Person("Scout", (("grit", "d10"),))
    with pytest.raises(RuleError, match="Scout has d10, which is not a whole number"):
        check(game, "Try", scout)
    assert [one.key for one in inputs_for(game, game.roll("Try"), Attempt(scout))] == ["grit"]
    assert max(check(game, "Try", scout, grit=2).odds()) == 22


def test_a_contest_names_a_number_that_is_not_whole():
    with pytest.raises(RuleError, match="adroitness, and Player has x, which is not a whole"):
        check(shipped("donjon"), "Attack", adroitness="x")


def test_a_die_on_a_sheet_is_a_size_and_is_shown_on_its_option():
    game = one_roll(
        'ask.trait = { Notice = "notice" }',
        'dice.total = "d(@trait)"',
        "[numbers]",
        "notice.default = 4",
    )
    scout = Person("Scout", (("notice", "d10"),))
    assert max(check(game, "Try", scout).odds()) == 10
    assert inputs_for(game, game.roll("Try"), Attempt(scout))[0].options[0].detail == "d10"


@pytest.mark.parametrize(
    ("top", "roll", "cause"),
    [('one_of = ["bdy"]', "", "one of the game's `numbers`"), ("", "halves = true", "that `wins`")],
)
def test_a_mistake_in_one_of_or_halves_is_refused(top, roll, cause):
    with pytest.raises(GameError, match=cause):
        read_game(f'name = "G"\n{top}\n[rolls.Save]\ndice.total = "d20"\n{roll}')
