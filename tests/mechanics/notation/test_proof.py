"""Which dice are thrown, and how they lie in the tray."""

import pytest

from dicetray.mechanics.notation import Dice
from dicetray.mechanics.proof import BONUS
from dicetray.mechanics.steps import Done


def shown(text, answers, *fields):
    [row] = Dice(text).proof(answers).rows
    return [tuple(getattr(piece, field) for field in fields) for piece in row.pieces]


def test_the_first_throw_holds_all_the_dice():
    names = [die.name for die in Dice("2d2 + d% - dF*d7").next_step(()).dice]
    assert names == ["d2", "d2", "d10-tens", "d10-units", "dF", "d7"]


def test_no_dice_is_done_at_once():
    assert Dice("0d6+2").next_step(()) == Done(2)


@pytest.mark.parametrize(("pair", "total"), [((0, 0), 100), ((60, 0), 60), ((0, 7), 7)])
def test_percentile_pairs(pair, total):
    assert Dice("d%").next_step((pair,)) == Done(total)
    assert shown("d%", (pair,), "caption") == [("d%",), (f"= {total}",)]


def test_before_the_throw_there_are_only_dice():
    proof = Dice("4d6>=5 shots").proof(())
    assert (proof.verdict, proof.rows[0].total, proof.rows[0].label) == ("", "", "shots")
    assert shown("2d6>=5 hits", (), "value", "mark") == [(None, "plain")] * 2


def test_a_dropped_die_dims():
    proof = Dice("4d6kh3").proof(((6, 1, 5, 3),))
    assert [piece.mark for piece in proof.rows[0].pieces] == ["plain", "dim", "plain", "plain"]
    assert (proof.verdict, proof.rows[0].total) == ("14", "= 14")
    assert proof.reason == "4d6kh3: 6 + 5 + 3, dropping 1"


def test_hits_are_lit():
    assert shown("3d6>=5", ((5, 2, 6),), "mark") == [("lit",), ("dim",), ("lit",)]
    assert Dice("3d6>=5").proof(((5, 2, 6),)).verdict == "2 hits"


def test_extra_dice_follow_their_parent():
    answers = ((6, 2, 6), (6, 1), (3,))
    assert shown("3d6!", answers, "lead", "value", "source") == [
        ("", 6, (0, 0)),
        ("+", 6, (1, 0)),
        ("+", 3, (2, 0)),
        ("", 2, (0, 1)),
        ("", 6, (0, 2)),
        ("+", 1, (1, 1)),
    ]
    verdicts = [Dice("3d6!").proof(answers[:stage]).verdict for stage in (1, 2, 3)]
    assert verdicts == ["2 dice explode", "A 6 explodes", "24"]


def test_a_die_explodes_nine_times_at_most():
    assert Dice("d6!").next_step(((6,),) * 10) == Done(60)


def test_signs_brackets_and_labels():
    text = "(d8 [fire] - 2) * 3 - d4 + -1"
    assert shown(text, ((5, 4),), "lead", "name", "value", "caption") == [
        ("(", "d8", 5, "fire"),
        ("", BONUS, -2, ""),
        (")×", BONUS, 3, ""),
        ("−", "d4", 4, "d4"),
        ("", BONUS, -1, ""),
    ]
    assert Dice("2*(d6+1)").proof(((3,),)).rows[0].total == ") = 8"


@pytest.mark.parametrize(
    ("dice", "verdict", "reason", "winner"),
    [
        (Dice("d20+5>=17"), "Success: 17", "d20 + 5 ≥ 17: 12 + 5", "a"),
        (Dice("d20+5>17"), "Failure: 17", "d20 + 5 > 17: 12 + 5", None),
        (Dice("d20", 12), "12", "d20: 12; met exactly 12", "a"),
        (Dice("d20", 13, "at-least"), "12", "d20: 12; missed 13 or more", None),
        (Dice("d20", 13, "at-most"), "12", "d20: 12; met 13 or less", "a"),
    ],
)
def test_met_or_missed(dice, verdict, reason, winner):
    proof = dice.proof(((12,),))
    assert (proof.verdict, proof.reason, proof.winner) == (verdict, reason, winner)


def test_many_dice_are_summarised():
    assert Dice("60d6").proof(((2, 5) * 30,)).reason == "60d6: 60 dice, from 2 to 5"
    assert Dice("60d6>4").proof(((2, 5) * 30,)).reason == "60d6 > 4: 30 of 60 hit"
