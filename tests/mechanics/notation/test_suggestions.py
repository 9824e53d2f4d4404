"""Doubts, mends and repeats: what is offered is valid, and means what was written."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from dicetray.cli import main
from dicetray.mechanics.notation import Dice, NotationError, add_die, add_number, repeated
from dicetray.mechanics.notation.suggestions import mends

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def figures(text):
    odds = Dice(text).odds()
    return min(odds), max(odds), odds.mean()


def expected(case):
    return case["min"], case["max"], Fraction(case["mean"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(case):
    if case.get("refused"):
        with pytest.raises(NotationError):
            Dice(case["text"])
        return
    dice = Dice(case["text"])
    assert figures(dice.text) == figures(dice.title()) == expected(case)
    others = [figures(doubt.text) for doubt in dice.doubts()]
    assert expected(case["meant"]) in others if "meant" in case else not others


MEANINGS = {
    "d20+4 sneak disadv": "2d20kl+4",
    "d20+4 with advantage": "2d20kh+4",
    "4d6 drop the lowest": "4d6dl1",
    "4d6 keep highest 3": "4d6kh3",
    "2d6+1 half damage round up": "ceil((2d6+1)/2)",
    "2d6 count sixes": "2d6=6",
    "2d6 reroll ones once": "2d6ro1",
    "d4-2 # minimum 1": "max(1,d4-2)",
    "2d10!>=10": "(2d10!)>=10",
    "2d6!=6": "(2d6)<>6",
    "1d4/1d4/1d8": "d4",
    "2-7": "d6+1",
    "DC 15 d20+5": "d20+5>=15",
    "5d6-2L": "5d6dl2",
    "d4 x 1.000": "d4*1000",
    "2d20H": "2d20kh",
    "4d6 kh3": "4d6kh3",
    "10 (2d6)": "2d6",
    "2d6*1.5": "2d6*3/2",
    "7 (2d6) plus 3 (1d6)": "3d6",
}


@pytest.mark.parametrize(
    ("text", "setting"), list(product(MEANINGS, ["{}", "/r {}", "Ada: {}", "{}; d6", "2#{}"]))
)
def test_a_suggestion_is_valid_and_means_what_was_written(text, setting):
    written = setting.format(text)
    if (text, setting) == ("2-7", "2#{}"):
        return  # with no dice after it, # starts a label
    try:
        offered = Dice(written).doubts()
    except NotationError as error:
        offered = mends(written)
        assert offered[0].text in str(error)
    assert Dice(offered[0].text).odds() == Dice(setting.format(MEANINGS[text])).odds()
    assert not any(Dice(one.text).doubts() for one in offered)


def test_kept_dice_times_a_number_are_likely_a_repeat():
    assert [one.text for one in Dice("4d6kh3 x 6").doubts()] == ["6#4d6kh3"]


def test_feet_are_a_unit():
    assert figures("2d6 x 10'") == figures("2d6×10’ away") == (20, 120, 70)


@pytest.mark.parametrize(
    "text",
    [
        *("8d6 dex save for half", "d20 half-elf", "d20 best friend", "2d20kh stealth adv"),
        *("d20/d4", "10 x 1d6", "5d10!!>=8", "d20 take the high ground", "Max (2d6)", "d20-8"),
    ],
)
def test_ordinary_text_raises_no_doubt(text):
    assert not Dice(text).doubts()


@pytest.mark.parametrize(
    ("text", "many"),
    [("d20+2>=14", "6#d20+2>=14"), ("2#d6", None), ("7", None), ("40d6", None), ("d6+", None)],
)
def test_all_of_them(text, many):
    assert repeated(text, 6) == many


def test_many_tests_show_each_die_as_a_hit_or_a_miss():
    dice = Dice("2#d20+2>=14")
    (row,) = dice.proof(((12, 11),)).rows
    assert [(one.mark, one.caption) for one in row.pieces] == [
        ("lit", "14 hit"),
        ("dim", "13 miss"),
    ]
    assert dice.facts(((12, 11),)) == {"parts": ["1", "0"]}


def test_one_kept_die_is_not_called_dice():
    assert "1 dice" not in Dice("30d20kh").proof(((19,) * 30,)).reason


@pytest.mark.parametrize("text", ["2d6ro<=2", "4d6-L", "max(d8, d6)", "d8, blast", "7 (2d6)"])
def test_the_buttons_add_to_the_newer_forms(text):
    mean = Dice(text).odds().mean()
    assert Dice(add_number(f"2#{text}", 1)).odds().mean() == 2 * (mean + 1)
    assert Dice(add_die(text, "d3")).odds().mean() == mean + 2


def test_the_commands_give_doubts_and_parts(capsys):
    assert main(["odds", "dice", "2d6>=6", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["doubts"] == [{"text": "(2d6)>=6"}]
    assert err.endswith("write (2d6)>=6\n")
    assert main(["roll", "dice", "d20+4; d8+2", "--faces", "10,3", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["outcome"], json.loads(out)["parts"], err) == ("14", ["14", "5"], "")


@pytest.mark.parametrize("held", ["!", "k", "d", "h", "(", ")", "-", "~", "!k", "/1", " 1"])
def test_a_key_held_down_is_refused_without_a_search_that_never_ends(held):
    with pytest.raises(NotationError):
        Dice(f"d6{held * 60}+*")
