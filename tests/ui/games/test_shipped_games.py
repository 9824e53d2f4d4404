"""The fifth edition and the four small games, played from pasted sheets."""

from fractions import Fraction

import pytest

from dicetray.campaign.commands.characters import VeilAll
from dicetray.campaign.commands.entering import EnterDice, EnterFace
from dicetray.campaign.commands.fighting import EndFight, Join, NewRound, NextAction
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.view import room_view
from tests.ui.games.ships import bars

PARTY = """
Brakka: AC 18, Str 18, Dex 12, Perception +3, Greataxe +7 (1d12+4)
Ilse: AC 15, Str 8, Dex 18, Wis 13, Dex save +7, Rapier +7 (1d8+4)
"""
BEAR = "Bear: AC 12, HP 42, Bite +7 (1d8+5)"


@pytest.fixture
def fifth(seat):
    seat.tap("More games", "Fifth edition")
    seat.cast(PARTY, BEAR)
    return seat


def test_a_critical_hit_doubles_its_own_damage_and_not_the_next(fifth):
    fifth.tap("Advantage")
    fifth.roll(3, 20)
    fifth.roll(5, 6, button="Damage")
    assert fifth.proof.verdict == "15 damage"
    fifth.roll(3, 10)
    fifth.roll(5, button="Damage")
    assert fifth.proof.verdict == "9 damage"


def test_extra_dice_come_from_the_attack_in_view_and_never_from_an_earlier_damage(fifth):
    fifth.tap("Damage", "Extra d6s up", "Extra d6s up")
    fifth.roll(1, 1, 1)
    fifth.tap("Attack")
    fifth.roll(15)
    fifth.roll(5, button="Damage")
    assert fifth.proof.verdict == "9 damage"
    fifth.tap("Extra d6s up")
    fifth.roll(15)
    fifth.roll(5, 3, button="Damage")
    assert fifth.proof.verdict == "12 damage"


def test_advantage_lasts_one_action_and_a_death_save_one_fight(fifth):
    def begin_a_fight():
        fifth.load(20, 10, 1)
        fifth.send(NewRound(), NextAction())

    begin_a_fight()
    fifth.tap("Advantage")
    fifth.roll(1, 2)
    fifth.tap("Next", "Next", "Next")
    assert (fifth.request.roll, fifth.request.choices.get("edge")) == ("Attack", None)
    fifth.send(PickRoll("Death save"))
    fifth.roll(10)
    fifth.send(EndFight())
    begin_a_fight()
    assert fifth.request.roll == "Attack"


def test_while_real_damage_is_entered_the_odds_are_its_own_and_the_players_see_the_hit(fifth):
    fifth.send(EnterDice(), EnterFace(15))
    fifth.wait()
    fifth.tap("Damage")
    assert fifth.gm.pad.isVisible()
    assert list(fifth.gm.odds.forecast.odds) == list(range(5, 17))
    assert room_view(fifth.campaign).screen.roll.proof.verdict == "Hit"


def test_a_veiled_foe_is_named_when_it_is_up_but_its_initiative_is_not_given(fifth):
    fifth.load(2, 1, 20)
    fifth.send(VeilAll(True), NewRound(), NextAction())
    up = room_view(fifth.campaign).screen.turns[0]
    assert (up.name, up.number, fifth.gm.fight.turns.turns[0].number) == ("Bear", None, 20)


def test_a_save_and_its_dc_stay_for_the_next_roller_and_advantage_does_not(fifth):
    fifth.tap("Save", "Dex", "Advantage", "DC up", "Ilse")
    assert bars(fifth.gm.odds)["Saves"] == Fraction(14, 20)
    fifth.tap("Everyone")
    fifth.roll(12, 7)
    assert (fifth.proof.verdict, fifth.proof.reason) == ("1 of 2 saves", "Ilse · against DC 14")


def test_a_check_shows_the_commonest_skills_beside_advantage(fifth):
    fifth.tap("Check", "Stealth", "Perception", "Disadvantage")
    assert bars(fifth.gm.odds)["Success"] == Fraction(9, 20) ** 2


def test_several_attacks_say_which_kinds_of_hit_they_were(fifth):
    fifth.tap("Everyone")
    fifth.roll(20, 10)
    assert fifth.proof.reason == "Critical hit: Brakka · Hit: Ilse · against AC 12"


def test_someone_who_lacks_the_rating_that_is_picked_rolls_with_none(seat):
    seat.tap("More games", "Highest die")
    seat.cast("Avon: hunt 3\nBish: tinker 1", "")
    seat.tap("Everyone", "Tinker")
    seat.roll(6, 2, 4)
    assert [row.total for row in seat.proof.rows] == ["Bad", "Partial"]
    seat.tap("Avon")
    assert seat.button("No rating").lit


def test_a_skill_may_be_written_as_a_percentage(seat):
    seat.tap("More games", "Percentile")
    seat.cast("Avon: STR 50, Spot Hidden 45%", "")
    seat.tap("Spot hidden")
    assert seat.check.odds().chance(seat.check.wins) == Fraction(45, 100)


def test_every_roll_can_be_made_as_it_first_stands_with_no_characters(seat):
    for key in shipped_keys():
        for roll in (one for one in seat.state.game(key).rolls if one.rule != "portal"):
            seat.send(PickRoll(roll.name, key))
            assert sum(seat.check.odds().values()) == 1


def test_a_group_of_foes_shares_a_row_with_each_total_under_its_die(fifth):
    fifth.cast("", "Wolf x3: AC 13, Bite +4 (2d4+2)")
    fifth.tap("Wolf ×3", "Swap sides")
    fifth.roll(20, 14, 13)
    (row,) = fifth.proof.rows
    assert (row.label, row.detail) == ("Wolf", "Attack v Brakka · bite")
    assert [(die.caption, die.mark) for die in row.pieces] == [
        ("= 24", "lit"),
        ("= 18", "lit"),
        ("= 17", "dim"),
    ]
    assert fifth.proof.reason == "24, 18, 17 against AC 18 · Critical hit · Hit"


@pytest.fixture
def small(sit):
    seat = sit(size=(960, 500))
    seat.tap("More games", "Fifth edition")
    seat.cast("Ann: ac 15, sword d8+3, bow d6\nBo: ac 12", "Goblin x2: ac 15, knife d6, bow d6")
    return seat


def test_advantage_and_split_are_in_view_in_a_small_window(small):
    small.tap("Swap sides", "Advantage", "Split between targets", "Bo")
    assert [one.target for one in small.check.formulas] == ["Ann", "Bo"]


def test_no_plus_stands_before_a_die_that_advantage_drops(small):
    small.tap("Swap sides", "Advantage")
    small.roll(19, 3, 4, 16)
    assert {piece.lead for row in small.proof.rows for piece in row.pieces} == {""}


def test_a_latecomer_is_not_said_to_act_first(small):
    small.tap("More rolls", "Initiative")
    small.roll(20, 19, 18)
    small.send(Join("Wolf"))
    small.wait()
    assert small.proof.verdict == "Wolf joins"
