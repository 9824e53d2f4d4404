"""What is accepted, and what it means."""

import pickle
import subprocess
import sys
from dataclasses import asdict
from fractions import Fraction

import pytest

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.notation import Dice

SAMPLES = [
    ("d20", 1, 20, "21/2"),
    ("1D20+4", 5, 24, "29/2"),
    ("2 d 6", 2, 12, "7"),
    ("d6 + 4d8 - 3", 2, 35, "37/2"),
    ("1d20+-2", -1, 18, "17/2"),
    ("1d20−2", -1, 18, "17/2"),
    ("3d6x10", 30, 180, "105"),
    ("1d10/2", 0, 5, "5/2"),
    ("d%", 1, 100, "101/2"),
    ("4dF", -4, 4, "0"),
    ("1d3", 1, 3, "2"),
    ("0d6", 0, 0, "0"),
    ("4d6kh3", 3, 18, "15869/1296"),
    ("4d6d1", 3, 18, "15869/1296"),
    ("2d20kl1", 1, 20, "287/40"),
    ("2d6!", 2, 120, "84652645/10077696"),
    ("5d6>=6", 0, 5, "5/6"),
    ("1d20+5>=15", 0, 1, "11/20"),
    ("3d6>10", 0, 1, "1/2"),
    ("1d20+6 dex save", 7, 26, "33/2"),
    ("3d6 [fire] + 1d4 [cold]", 4, 22, "13"),
    ("/roll 1D20+4 perception", 5, 24, "29/2"),
]
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
VARIATIONS = {
    "upper": str.upper,
    "lower": str.lower,
    "padded": lambda text: f"\t {text} \r\n",
    "byte-order mark": lambda text: f"\ufeff{text}",
    "zero-width": "\u200b".join,
    "no-break": lambda text: text.replace(" ", "\xa0"),
    "spaced": lambda text: text.replace("+", "  +\n").replace(">=", " >= "),
    "full-width": lambda text: text.translate(WIDE).replace(" ", "\u3000"),
    "en dash": lambda text: text.replace("-", "–").replace("−", "—"),
    "signs": lambda text: text.replace("6x", "6×").replace("0/", "0÷").replace(">=", "≥"),
}


@pytest.mark.parametrize(("text", "low", "high", "mean"), SAMPLES)
def test_range_and_mean(text, low, high, mean):
    odds = Dice(text).odds()
    assert (min(odds), max(odds), odds.mean()) == (low, high, Fraction(mean))


@pytest.mark.parametrize("variation", VARIATIONS)
def test_ordinary_variations_change_nothing(variation):
    for text, *_ in SAMPLES:
        assert Dice(VARIATIONS[variation](text)).odds() == Dice(text).odds(), text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("/r d8", "d8"),
        ("!roll 1D20+4 Perception", "d20 + 4 Perception"),
        ("d00", "d%"),
        ("٢d٦", "2d6"),
        ("4d6k3", "4d6kh3"),
        ("2d20kh", "2d20kh1"),
        ("4d6d", "4d6dl1"),
        ("4d6kh3!", "4d6!kh3"),
        ("4dfkh2x30", "4dFkh2 × 30"),
        ("20xd6", "20 × d6"),
        ("--d6", "d6"),
        ("5d6==6", "5d6 = 6"),
        ("4dF>=-1", "(4dF) ≥ −1"),
        ("3d6 xp", "3d6 xp"),
        ("Attack: d20+5", "d20 + 5 Attack"),
        ("d20+5 (stealth)", "d20 + 5 stealth"),
        ("d20>=15 to hit", "d20 ≥ 15 to hit"),
        ("d12 two-handed", "d12 # two-handed"),
        ("d8 fire-d4", "d8 [fire] − d4"),
        ("d8 fire + d4 cold", "d8 [fire] + d4 [cold]"),
        ("d8 + d4 [cold]", "d8 + d4 [cold]"),
        ("d8 # +1 sword", "d8 # +1 sword"),
        ("d20 Stärke", "d20 Stärke"),
        ("d20 攻撃", "d20 攻撃"),
        ("d20 drop kick", "d20 drop kick"),
        ("d20 take the high ground", "d20 take the high ground"),
        ("4dF create an advantage", "4dF create an advantage"),
        ("d6/(d2*2-3)", "d6 ÷ (d2 × 2 − 3)"),
    ],
)
def test_tidy_title(text, title):
    assert Dice(text).title() == title


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("5d6=6", "5d6, counting sixes"),
        ("5d6<=1", "5d6, counting ones"),
        ("3d6<=2", "3d6, counting dice that show 2 or less"),
        ("3d6>6 hits", "3d6, counting dice that show more than 6"),
        ("3d6>6", "3d6, succeeding on a total of more than 6"),
        ("3d6>7", "3d6, succeeding on a total of more than 7"),
        ("3d6>0", "3d6, succeeding on a total of more than 0"),
        ("3d6!>=8 hits", "3d6, exploding on 6, counting dice that show 8 or more"),
        ("5d6 [shots] >= 6", "5d6, counting sixes, for “shots”"),
        ("d20>=15", "d20, succeeding on a total of 15 or more"),
        ("d6+2*d4", "d6 plus (2 times d4)"),
        ("2d20kl+3", "2d20 (keeping the lowest) plus 3"),
    ],
)
def test_reading(text, reading):
    assert Dice(text).reading() == reading


@pytest.mark.parametrize(
    "text",
    [
        "200d6",
        "100d%",
        "d1000",
        "1+" * 99 + "11",
        "(" * 20 + "d6" + ")" * 20,
        "d1000*" * 4 + "1000",
    ],
)
def test_the_limits_themselves_can_be_rolled(text):
    dice = Dice(text + "\n")
    assert dice.proof(dice.roll().answers).verdict


def test_it_is_stored_as_three_fields():
    dice = Dice("2d6", 7, "at-least")
    assert asdict(dice) == {"text": "2d6", "target": 7, "view": "at-least"}
    assert pickle.loads(pickle.dumps(dice)) == dice


@pytest.mark.parametrize("fields", [{"view": "above"}, {"target": "7"}, {"target": 10**16}])
def test_a_bad_target_or_view_is_refused(fields):
    with pytest.raises(RuleError):
        Dice("2d6", **fields)


def test_lark_waits_for_first_use():
    script = (
        "import sys; from dicetray.mechanics.notation import Dice;"
        "print('lark' in sys.modules); Dice('d6'); print('lark' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "True"]
