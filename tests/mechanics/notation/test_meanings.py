"""Text with one meaning is read so, and text with several is refused with a spelling for each."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from dicetray.cli import main
from dicetray.mechanics import Odds
from dicetray.mechanics.games.groups import parse_group
from dicetray.mechanics.notation import Dice, NotationError, add_die, add_number, repeat_roll
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.notation.parse import parse

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
SETTINGS = ["{}", "/r {}", "Ada: {}", "{}; d6", "d6; {}"]


def figures(text):
    odds = Dice(text).odds()
    return min(odds), max(odds), odds.mean()


def expected(case):
    return case["min"], case["max"], Fraction(case["mean"])


def refusal(text):
    with pytest.raises(NotationError) as caught:
        Dice(text)
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(case):
    text = case["text"]
    if case.get("refused"):
        refusal(text)
    elif case.get("either") or text in ("1/1d4", "d6+d10kh1"):
        offered = {figures(reading.text) for reading in refusal(text).readings}
        assert offered == {expected(case), expected(case["meant"])}
    else:
        assert figures(text) == figures(Dice(text).title()) == expected(case.get("meant", case))


ONE_MEANING = {
    "d66": "d6*10+d6",
    "2d44 x 10": "(2d4*10+2d4)*10",
    "2–8 rats": "2d4",
    "(2-8)": "(2d4)",
    "2 to 12": "2d6",
    "3-6": "d4+2",
    "2-7 x 10": "(d6+1)*10",
    "30-180": "3d6*10",
    "1-100": "d100",
    "1d4/1d4/1d8": "d4; d4; d8",
    "1-4/1-6": "d4; d6",
    "2d4/18-20/x2": "2d4",
    "d8/x3": "d8",
    "2d6>6": "(2d6)>6",
    "DC 15 d20+5": "d20+5>=15",
    "d20+4 sneak disadv": "2d20kl+4",
    "d20 with advantage + 4 >= 15": "2d20kh+4>=15",
    "d20 (advantage)": "2d20kh",
    "d20 best of three": "3d20kh",
    "best 3 of 4d6": "4d6kh3",
    "4d6 top three": "4d6kh3",
    "4d6 keep highest 3": "4d6kh3",
    "4d6, reroll ones once and drop the lowest": "4d6ro1dl1",
    "(4d6 discard lowest)*2": "(4d6dl1)*2",
    "d6+d8+d10 drop lowest": "{d6,d8,d10}kh2",
    "2d6+1 half damage round up": "ceil((2d6+1)/2)",
    "2d6 halved + 3": "2d6/2+3",
    "half of 2d6": "2d6/2",
    "2d6 plus two": "2d6+2",
    "2d6 exploding": "2d6!",
    "2d6 count sixes": "2d6=6",
    "d4-2 (minimum of 1)": "max(1,d4-2)",
    "3d6 six times": "6#3d6",
    "5d6-2L": "5d6dl2",
    "4d6 kh3": "4d6kh3",
    "4d6 kh 3": "4d6kh3",
    "2d6 !": "2d6!",
    "d20=>5": "d20>=5",
    "d4 x 1.000": "d4*1000",
    "2d6*1.5": "2d6*3/2",
    "7 (2d6) plus 3 (1d6)": "(2d6)+(d6)",
    "d6 + energy drain": "d6",
    "d10, **heavy**": "d10",
    "w[2d8+1]": "2d8kl+1",
    "3D+2": "3d6+2",
}


@pytest.mark.parametrize("text", ONE_MEANING)
def test_text_with_one_meaning_is_read_so(text):
    for setting in SETTINGS:
        assert read(setting.format(text)) == parse(setting.format(ONE_MEANING[text])), setting


MEANINGS = {
    "2d6>=3": ["(2d6)>=3", "2d6>=3"],
    "2d10!>=10": ["(2d10!)>=10", "2d10!each>=10", "2d10!!>=10"],
    "2d6ro<2": ["2d6ro<=2", "2d6ro<=1"],
    "1d6/1d6": ["d6; d6", "d6/(d6)"],
    "6x 3d6": ["6#3d6", "6*3d6"],
    "4d6kh3 x 6": ["6#4d6kh3", "4d6kh3*6"],
    "d4+d6+d8kh1": ["{d4,d6,d8}kh", "d4+d6+d8"],
    "2d20H": ["2d20kh", "2d20dh"],
    "d10r1": ["d10ro1", "d10rr1"],
    "4d6L": ["4d6kl", "4d6dl"],
    "5d6cs>=6": ["5d6>=6", "5d6"],
    "d6, d8": ["d6; d8", "d6+d8"],
    "3d20 d2": ["3d20+d2", "3d20d2"],
    "4d6 # drop highest": ["4d6dh", "4d6"],
    "3d6 5d8": ["3d6+5d8", "3d6; 5d8"],
    "d20 vs 15": ["d20>=15", "d20<=15"],
    "1d6 or 1d8": ["d6", "d8"],
    "d8 slashing, 2 fire": ["d8+2", "d8"],
    "d20 [advantage]": ["2d20kh", "d20"],
    "8d6 reflex half": ["8d6/2", "8d6"],
    "2d6 exploding barrel": ["2d6!", "2d6"],
    "2d6 advantage": ["3d6kh2", "max(2d6, 2d6)"],
    "2d6+d8 drop lowest": ["2d6dl1+d8", "{d6,d6,d8}kh2"],
    "4d6 reroll 1s": ["4d6ro1", "4d6rr1"],
}


@pytest.mark.parametrize("text", MEANINGS)
def test_unclear_text_is_refused_with_a_clear_spelling_for_each_meaning(text):
    for setting in SETTINGS:
        error = refusal(setting.format(text))
        wanted = [parse(setting.format(meaning)) for meaning in MEANINGS[text]]
        assert [read(reading.text) for reading in error.readings] == wanted, setting
        for reading in error.readings:
            assert f"`{reading.text}`" in str(error)
            assert Dice(reading.text).reading() == reading.words


def test_readings_cross_between_processes():
    error = refusal("2d6>=6")
    assert pickle.loads(pickle.dumps(error)).readings == error.readings


def test_a_label_does_not_take_in_the_next_roll():
    assert read("d20 # to hit; d8") == parse("d20; d8")


@pytest.mark.parametrize(
    "text",
    [
        *("8d6 dex save for half", "d20 half-elf", "d20 best friend", "2d20kh stealth adv"),
        *("d20/d4", "10 x 1d6", "5d10!!>=8", "d20 take the high ground", "Max (2d6)", "d20-8"),
        *("d20 best of luck", 'd20 "advantage"', "d20 fight or flight +2", "10-3", "d066"),
        *("2d6 x 10'", "2d6×10’ away", "2d6>6 hits", "d6+2-8"),
    ],
)
def test_ordinary_text_is_read_as_it_stands(text):
    assert read(text) == parse(text)


@pytest.mark.parametrize("text", ["2d66kh", "d66!", "2d6+d4 count sixes", "d20+2d", "d20+5>=7f1"])
def test_a_rule_that_cannot_apply_is_refused(text):
    assert not refusal(text).readings


def test_a_mistake_beside_an_idiom_is_shown_where_it_was_typed():
    text = "4d6 kh3 + 6d0"
    error = refusal(text)
    assert text[error.start : error.end] == "6d0"


@pytest.mark.parametrize(
    ("text", "sides", "outcome"),
    [
        ("{d2,d3,d4}kh2", (2, 3, 4), lambda faces: sum(faces[1:])),
        ("{d2,d3,d4}dh1", (2, 3, 4), lambda faces: sum(faces[:2])),
        ("5d3dl2dh1", (3,) * 5, lambda faces: sum(faces[2:4])),
        ("5d3dh2dl1>=3 hits", (3,) * 5, lambda faces: faces[1:3].count(3)),
        ("3d4>=4f1", (4,) * 3, lambda faces: faces.count(4) - faces.count(1)),
        (
            "3d4kl2>3f<=2",
            (4,) * 3,
            lambda faces: sum((face > 3) - (face < 3) for face in faces[:2]),
        ),
    ],
)
def test_the_roll_and_the_odds_agree_with_every_throw(text, sides, outcome):
    dice, ways = Dice(text), Counter()
    for faces in product(*(range(1, size + 1) for size in sides)):
        assert dice.next_step((faces,)).outcome == outcome(sorted(faces))
        ways[outcome(sorted(faces))] += 1
    assert dice.odds() == Dice(dice.title()).odds() == Odds(ways)
    assert sum(bar.chance for bar in dice.forecast().bars) == 1


def test_failures_are_named_in_the_working():
    proof = Dice("3d10>=7f1").proof(((8, 1, 1),))
    assert proof.verdict.startswith("−1 hit")
    assert proof.reason.endswith("hit with 8; missed with 1, 1, less 2 failures")


@pytest.mark.parametrize(
    ("text", "many"),
    [("d20+2>=14", "6#d20+2>=14"), ("2#d6", None), ("7", None), ("40d6", None), ("d6+", None)],
)
def test_all_of_them(text, many):
    assert repeat_roll(text, 6) == many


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


@pytest.mark.parametrize(
    "text", ["2d6ro<=2", "4d6-L", "max(d8, d6)", "d8, blast", "7 (2d6)", "{d4, d6+1}kh"]
)
def test_the_buttons_add_to_the_newer_forms(text):
    mean = Dice(text).odds().mean()
    assert Dice(add_number(f"2#{text}", 1)).odds().mean() == 2 * (mean + 1)
    assert Dice(add_die(text, "d3")).odds().mean() == mean + 2


@pytest.mark.parametrize("text", ["2-8", "d66", "best of 2d20", "4d6 kh3"])
def test_a_tap_adds_to_what_was_meant(text):
    mean = Dice(text).odds().mean()
    assert Dice(add_number(text, 1)).odds().mean() == mean + 1
    assert Dice(add_die(text, "d3")).odds().mean() == mean + 2


def test_the_commands_refuse_unclear_text_and_give_parts(capsys):
    assert main(["odds", "dice", "2d6>=6", "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "`(2d6)>=6`" in err and "`2d6>=6 hits`" in err
    assert main(["odds", "dice", "d2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"outcomes": {"1": "1/2", "2": "1/2"}}
    assert main(["roll", "dice", "d20+4; d8+2", "--faces", "10,3", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["outcome"], json.loads(out)["parts"], err) == ("14", ["14", "5"], "")


@pytest.mark.parametrize("held", ["!", "k", "d", "h", "(", ")", "-", "~", "!k", "/1", " 1"])
def test_a_key_held_down_is_refused_without_a_search_that_never_ends(held):
    with pytest.raises(NotationError):
        Dice(f"d6{held * 60}+*")


@pytest.mark.parametrize("amount", ["2×d6", "2 × d6", "d6 x2"])
def test_a_times_sign_in_a_row_multiplies(amount, tmp_path, capsys):
    table = tmp_path / "rats.txt"
    table.write_text(f"d2\n1 {amount} rats\n2 Bats", encoding="utf-8")
    assert main(["roll", "table", str(table), "--faces", "1,4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["text"] == "8 rats"


@pytest.mark.parametrize("text", ["d66", "2-8", "best of 2d20"])
def test_a_games_dice_mean_what_typed_dice_mean(text):
    assert parse_group(text) == read(text)[0].expression
