"""Rolling on a table: its dice, odds, proof and bars, and who comes."""

from fractions import Fraction
from random import Random

import msgspec
import pytest

from dicetray.mechanics import Done, Roll, RuleError
from dicetray.mechanics.tables import (
    RandomTable,
    TableDice,
    TableRoll,
    TableRow,
    means_foe,
    read_table,
)
from tests.mechanics.every_throw import counted_odds

BANDS = "2d6\n6 or less Miss\n7-9 Cost\n10+ Hit"
D66 = "d66\n11-16 A\n21-65 B\n66 C"
D100 = "01-15 A\n16-99 B\n00 C"


def on(text, modifier=0):
    return TableRoll(read_table(text), modifier=modifier)


def numbered(rows):
    return "\n".join(f"- Row {n}" for n in range(1, rows + 1))


@pytest.mark.parametrize("modifier", [-20, 0, 2])
@pytest.mark.parametrize(
    ("text", "dice"),
    [
        (BANDS, "d6 d6"),
        (D66, "d6 d6"),
        (D100, "d10-tens d10-units"),
        (numbered(7), "d7"),
        ("2dF\n-2 to 0 Bad\n+1 to +2 Good", "dF dF"),
        (numbered(66), "d66"),
        ("1 d4 rats\n2 Nothing", "d2"),
    ],
    ids=lambda text: text[:12],
)
def test_the_dice_thrown_give_the_odds(text, dice, modifier):
    check = on(text, modifier)
    assert " ".join(die.name for die in check.next_step(()).dice) == dice
    assert dict(check.odds()) == counted_odds(check)


def test_a_modifier_shifts_the_roll_and_the_end_rows_take_the_rest():
    assert list(on(BANDS, 2).odds().weights.values()) == [6, 15, 15]
    assert on("1 A\n2 B\n3 C\n4 D", -2).odds() == {1: Fraction(3, 4), 2: Fraction(1, 4)}
    assert on("3-4 High\n1-2 Low", 9).odds() == {1: 1}
    assert on(D66, 1).facts(((1, 6),)) == {"total": 21, "text": "B"}
    assert on(D100).next_step(((0, 0),)) == Done(3)
    with pytest.raises(RuleError, match="modifier"):
        on(BANDS, 1000)


@pytest.mark.parametrize(
    ("row", "faces", "verdict"),
    [
        ("2d4 goblins", (2, 3), "5 goblins"),
        ("3d6 × 10 sp", (1, 2, 3), "60 sp"),
        ("1d6+1 orcs with d4x1,000gp!", (6, 2), "7 orcs with 2,000gp!"),
        ("(1d4+1) × 10 feet", (2,), "30 feet"),
        ("2d6 - 3 of them asleep", (4, 4), "8 - 3 of them asleep"),
        ("2d4 orcs (AC 6, axe 1d8) with d6 gp", (2, 3, 4), "5 orcs (AC 6, axe 1d8) with 4 gp"),
        ("Orcs: HD 1, axe (1d8), NA 2d4", (2, 3), "Orcs: HD 1, axe (1d8), NA 5"),
        ("d100 cp", (0, 0), "100 cp"),
    ],
)
def test_dice_in_the_row_are_thrown_next(row, faces, verdict):
    check = on(f"1. {row}\n2. Nothing")
    assert len(check.next_step(((1,),)).dice) == len(faces)
    answers = ((1,), faces)
    proof = check.proof(answers)
    assert (check.next_step(answers), proof.verdict) == (Done(1), verdict)
    shown = {
        piece.source: piece.value for row in proof.rows for piece in row.pieces if piece.source
    }
    assert shown == {(0, 0): 1} | {(1, n): face for n, face in enumerate(faces)}


def test_words_that_only_look_like_dice_stay():
    for row in ("Mod20 and 500d6 bees", "See rooms 3-5", "Mage of level 1-3"):
        assert on(f"1. {row}\n2. B").next_step(((1,),)) == Done(1)


def test_title_and_reason():
    check = TableRoll(read_table(BANDS), "Parley", -1)
    assert check.title() == "Parley, 2d6−1"
    assert check.proof(((4, 5),)).reason == "8 on 2d6−1: row 7–9"
    assert (
        TableRoll(read_table("Mine\nd2,Day,Night\n1,a,b\n2,c,d", 2)).title() == "Mine (Night), d2"
    )


def test_bars_are_rows_until_there_are_too_many():
    assert [bar.words for bar in on(BANDS).forecast().bars] == [
        "6 or less: Miss",
        "7–9: Cost",
        "10+: Hit",
    ]
    bars = on(numbered(1000)).forecast().bars
    assert (len(bars), bars[1].label, sum(bar.chance for bar in bars)) == (20, "51–100", 1)
    assert [place for bar in bars for place in bar.outcomes] == list(range(1, 1001))


@pytest.mark.parametrize("text", [BANDS, D66])
def test_it_is_stored_and_hashed(text):
    check = on(text, 1)
    answers = check.roll(Random(1)).answers
    again = msgspec.convert(msgspec.json.decode(msgspec.json.encode(check)), TableRoll)
    assert {again} == {check}
    assert Roll(again, answers).outcome == Roll(check, answers).outcome


@pytest.mark.parametrize(
    ("row", "comes"),
    [
        ("2d4 goblins", [("goblins", 5)]),
        ("an ogre", [("ogre", 1)]),
        ("Troll", [("Troll", 1)]),
        ("Skeletons | 2d4", [("Skeletons", 5)]),
        ("Giant rats (2d4)", [("Giant rats", 5)]),
        ("Orcs; 2d4 of them", [("Orcs", 5)]),
        ("Goblin x3", [("Goblin", 3)]),
        ("Two ghouls arguing over a boot. They stop.", [("ghouls", 2)]),
        ("2d4 goblins (HD 1) led by a goblin king", [("goblins", 5), ("goblin king", 1)]),
        ("A pack of 2d4 wolves", [("wolves", 5)]),
        ("An ogre, asleep on some bones, with one eye open and a club", [("ogre", 1)]),
        ("A wight with a rusty sword and a crown", [("wight", 1)]),
        ("A witch with two wolves and an imp", [("witch", 1), ("wolves", 2), ("imp", 1)]),
        ("An ogre eating lunch, and 2d4 rats", [("ogre", 1), ("rats", 5)]),
        ("Ogre, AC 5", [("Ogre", 1)]),
        ("Goblin Level 2", [("Goblin", 1)]),
        ("2d4 giant flying snakes", [("giant flying snakes", 5)]),
        ("2d4 goblins or an ogre", [("goblins", 5)]),
        ("Nothing", []),
        ("2d4 × 10 sp", []),
    ],
)
def test_who_comes(row, comes):
    check = on(f"| 1 | {row} |\n| 2 | Nothing |")
    answers = ((1,), (2, 3)) if "2d4" in row else ((1,),)
    assert list(check.encountered(answers)) == comes
    assert check.encountered(answers[:-1]) == ()


def test_a_number_under_another_heading_is_no_count():
    assert on("d2,Foe,HD,No.\n1,Ogre,4,2\n2,Rat,1,9").encountered(((1,),)) == (("Ogre", 2),)


def test_a_name_means_a_foe_whatever_its_number():
    same = (
        "goblins Goblin,wolves Wolf,harpies Harpy,zombies Zombie,men-at-arms Man-at-arms,orc Orcs"
    )
    assert all(means_foe(*pair.split()) for pair in same.split(","))
    assert not any(means_foe(name, "Rat") for name in ("giant rats", "bats", "ratmen", ""))


def verdicts(check, face=1):
    """The verdicts of a row when all its dice show their lowest face, and their highest."""
    dice = check.next_step(((face,),)).dice
    throws = [tuple(end(die.faces) for die in dice) for end in (min, max)]
    return [check.proof(((face,), faces)).verdict for faces in throws]


@pytest.mark.parametrize(
    ("row", "lowest", "highest"),
    [
        ("7 (2d6) rats", "2 rats", "12 rats"),
        ("2d4 (5) bats", "2 bats", "8 bats"),
        ("9 (2d6 + 2) rats with 35 (1d6 × 10) gp", "4 rats with 10 gp", "14 rats with 60 gp"),
        ("Room 12 (1d4)", "Room 12 (1)", "Room 12 (4)"),
        ("2-8 goblins led by 1–3 orcs", "2 goblins led by 1 orcs", "8 goblins led by 3 orcs"),
        ("Rats (3-18)", "Rats (3)", "Rats (18)"),
        ("Fire beetle 1-8", "Fire beetle 1", "Fire beetle 8"),
        ("2 to 8 goblins", "2 goblins", "8 goblins"),
        ("1d4+1 × 10 gp", "20 gp", "50 gp"),
        ("Level 1-3 spells, 10-60 gp", "Level 1-3 spells, 10 gp", "Level 1-3 spells, 60 gp"),
    ],
)
def test_a_range_is_thrown_and_a_printed_average_is_not_shown(row, lowest, highest):
    assert verdicts(on(f"1. {row}\n2. Nothing")) == [lowest, highest]


def test_a_range_is_thrown_only_where_it_is_an_amount():
    check = on("d2 | Monster | Number | Level\n1 | Goblins | 2-8 | 1-3\n2 | Roll again on a 1-2")
    assert verdicts(check) == ["Goblins · 2 · 1-3", "Goblins · 8 · 1-3"]
    assert check.encountered(((1,), (4, 3))) == (("Goblins", 7),)
    assert check.next_step(((2,),)) == Done(2)


def test_a_region_knows_which_cell_is_the_count():
    table = read_table("Day,Night,Foe,HD,No.\n1-3,1,Ogre,4,2\n4,2-4,Rat,1,9", 2)
    assert TableRoll(table).encountered(((2,),)) == (("Rat", 9),)


def test_a_row_stored_before_ranges_were_thrown_throws_no_more_dice():
    stored = """{"dice": {"sizes": [2], "plus": 0, "digits": false}, "title": "", "headings": [""],
        "rows": [{"ranges": [[1, 2]], "cells": ["2-8 goblins and d66 gp"]}], "column": null}"""
    roll = Roll(TableRoll(msgspec.json.decode(stored, type=RandomTable)), ((2,),))
    assert (roll.outcome, roll.check.proof(roll.answers).verdict) == (1, "2-8 goblins and d66 gp")


def test_a_row_stored_by_an_earlier_release_keeps_its_result():
    row = TableRow(((1, 2),), ("Orcs (AC 6, axe 1d8), 1d4+1 × 10 gp",))
    check = TableRoll(RandomTable(TableDice((2,)), (row,)))
    assert check.proof(((1,), (7, 3))).verdict == "Orcs (AC 6, axe 7), 13 gp"


@pytest.mark.parametrize("answers", [(), ((2,),), ((2,), (3, 4))])
def test_a_roll_tells_nothing_of_the_other_rows(answers):
    one = read_table("Tomb\nd6,Day,Night\n1-2,x,2-8 rats\n3-5,y,A lich\n6,z,A trap", 2)
    other = read_table("3-6 Something else\n1-2 2-8 rats")
    one, other = (TableRoll(table, "Caves", -1) for table in (one, other))
    assert (one.title(), one.proof(answers)) == (other.title(), other.proof(answers))
