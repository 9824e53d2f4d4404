"""Donjon plays as the manual's rules give it."""

from fractions import Fraction

import pytest

from dicetray.mechanics import Contest, Initiative, Party, Roll, RuleError
from dicetray.mechanics.contest.contest import METHODS, chance_to_win
from dicetray.mechanics.games import (
    Attempt,
    MemberResult,
    Offer,
    Person,
    Sum,
    inputs_for,
    offers,
    results,
    with_chain,
)
from tests.mechanics.games.playing import NOBODY, chance, check, party, shipped

GAME = shipped("donjon")
ATTACK = GAME.roll("Attack")
PEOPLE = party("donjon.txt", "donjon-foes.txt")
DWARF, MAGE, OGRE = PEOPLE["Dwarf"], PEOPLE["Mage"], PEOPLE["Ogre"]
AXES = Sum(("adroitness", "hit things with axes"))


def sums(roller, target=None, **choices):
    inputs = inputs_for(GAME, ATTACK, Attempt(roller, target, choices))
    return [(one.key, one.value, one.total) for one in inputs]


def test_a_side_starts_on_the_rolls_attribute_or_else_on_what_they_have():
    adroitness = Sum(("adroitness",))
    assert sums(DWARF, OGRE) == [("dp", adroitness, 4), ("target.dp", adroitness, 3)]
    assert sums(NOBODY) == [("dp", Sum((), 11), 11), ("target.dp", Sum((), 4), 4)]
    assert sums(Person("Elf", (("bow", "d6"), ("sword", 7))))[0] == ("dp", Sum(("sword",)), 7)


def test_a_hit_is_table_talk_and_offers_damage_with_its_successes():
    attack = check(GAME, "Attack", DWARF, OGRE, dp=AXES)
    hit = Roll(attack, ((9, 2, 3, 4, 3),))
    proof = attack.proof(hit.answers)
    assert (proof.verdict, proof.rows[0].detail) == (
        "Dwarf hits · 2 successes",
        "adroitness 4 + hit things with axes 4 = 8",
    )
    assert results(hit) == [MemberResult(True, 2)]
    attempts = [Attempt(DWARF, OGRE)]
    assert offers(GAME, ATTACK, attempts, hit) == [Offer(0, "Damage", False, {"successes": 2})]
    assert offers(GAME, ATTACK, attempts, Roll(attack, ((1, 1, 1, 20, 6),))) == []
    damage = check(GAME, "Damage", DWARF, OGRE, successes=2)
    assert (damage.dps, damage.proof(((17, 1, 1, 5, 1, 1),)).verdict) == ((8, 7), "3 wounds")


def test_an_attack_of_8_v_6_with_damage_of_6_v_6():
    attempt = Attempt(NOBODY, None, {"dp": 8, "target.dp": 6})
    chain = with_chain(GAME, ATTACK, attempt, {"Damage": {"dp": 6, "target.dp": 6}})
    assert [(one.label, one.text) for one in chain.forecast().headline] == [
        ("Hits", "58%"),
        ("Wounds", "34%"),
    ]
    assert round(chain.other_odds()["chain"], 3) == Fraction(342, 1000)


@pytest.mark.parametrize("method", METHODS)
def test_the_chain_carries_each_number_of_successes_into_damage(method):
    attempt = Attempt(DWARF, OGRE, {"dp": AXES, "method": method}, carried=(1, 0))
    expected = sum(
        chance * chance_to_win(Contest(6 + successes, 7, method=method).odds())
        for successes, chance in Contest(9, 3, method=method).odds().items()
        if successes > 0
    )
    assert with_chain(GAME, ATTACK, attempt, {}).other_odds() == {"chain": expected}


def test_gathered_dice_count_in_the_chain_to_cast():
    expected = sum(
        chance * chance_to_win(Contest(6 + successes, 7).odds())
        for successes, chance in Contest(6, 4).odds().items()
        if successes > 0
    )
    chain = with_chain(GAME, GAME.roll("Gather"), Attempt(MAGE, OGRE), {})
    assert chain.other_odds() == {"chain": expected}


def test_a_lost_number_is_refused_alone_and_adds_nothing_in_a_group():
    with pytest.raises(RuleError, match="Mage has no number called hit things"):
        check(GAME, "Attack", MAGE, OGRE, assume=True, dp=AXES)
    both = check(GAME, "Attack", [DWARF, MAGE], OGRE, dp=AXES)
    assert [member.a for member in both.members] == [8, 3]
    assert both.odds()[2] == chance(Contest(8, 3)) * chance(Contest(3, 3))
    assert {die.side for die in both.next_step(()).dice} == {"1", "2", "b1", "b2"}


def test_only_the_tied_member_of_a_group_throws_again():
    both = check(GAME, "Test", [NOBODY] * 2, dp=4, target__dp=4, method="single", tie="reroll")
    roll = Roll(both, ((20, 1, 7, 7),))
    assert [die.side for die in roll.step.dice] == ["2", "b2"]
    done = Roll(both, (*roll.answers, (1, 2)))
    assert both.member_answers(done.answers) == [((20, 1),), ((7, 7), (1, 2))]
    assert results(done) == [MemberResult(True, 4), MemberResult(False, -1)]


def test_actions_are_discernment_and_level_unless_someone_has_their_own():
    quick = Person("Quick", (("initiative", 9), ("discernment", 1)))
    parties = (Party("Dwarf", 5), Party("Quick", 9), Party("Player", 3))
    drawn = check(GAME, "Initiative", [DWARF, quick, NOBODY], draw="bowl-100")
    assert drawn == Initiative(parties, draw="bowl-100", tie="lot")


def test_what_a_sheet_gives_and_lacks():
    assert (GAME.hit_points(OGRE), GAME.missing_numbers(OGRE)) == (9, [])
    assert "adroitness" in GAME.missing_numbers(NOBODY)
