"""Stored notation keeps its meaning. The fixture holds what release 1.1.0 made of each text."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from dicetray.campaign.storage.migrations.old_notation import respell, respell_rolled, respell_row
from dicetray.mechanics import Dice, Roll

FIXTURE = Path(__file__).with_name("fixtures") / "notation-1.1.0.json"
RELEASED = json.loads(FIXTURE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["text"])
def test_a_respelt_roll_has_the_released_odds_and_result(case):
    text = respell(case["text"])
    odds = Dice(text).odds()
    assert (min(odds), max(odds), odds.mean()) == (case["min"], case["max"], Fraction(case["mean"]))
    assert Roll(Dice(text), case["answers"]).outcome == case["outcome"]
    assert respell_rolled(case["text"], case["title"]) == respell(text) == text


@pytest.mark.parametrize("text", ["", "2d6+", "4d", "4d6 kh3", "d20 advantage", " 1D20 + 4  dex"])
def test_text_that_was_refused_or_means_the_same_is_unchanged(text):
    assert respell(text) == text


@pytest.mark.parametrize(
    ("text", "title", "lowest", "highest"),
    [("ceil(d6/2)", "(d6 ÷ 2) ceil", 0, 3), ("6#4d6d1", "6 # 4d6d1", 6, 6)],
)
def test_the_first_release_took_functions_and_repeats_for_labels(text, title, lowest, highest):
    odds = Dice(respell_rolled(text, title)).odds()
    assert (min(odds), max(odds)) == (lowest, highest)


def test_a_row_keeps_the_dice_that_it_threw():
    assert respell_row("2d44 rats, 3xD88 bats, d66gp") == "2d044 rats, 3xD088 bats, d066gp"
    assert respell_row("d6+d10kh1 rats") == "d6+d10 rats"
    for text in ("2d4 goblins", "roll d66 again", "road44", "d440"):
        assert respell_row(text) == text
