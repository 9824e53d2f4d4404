from fractions import Fraction

import pytest

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import named, one_in, one_line, percent, read_number


@pytest.mark.parametrize(
    ("chance", "places", "text"),
    [
        ("0", 2, "0%"),
        ("1", 1, "100%"),
        ("1/8", 0, "13%"),
        ("1/1000000", 2, "<0.01%"),
        ("999999/1000000", 1, ">99.9%"),
        ("199/200", 0, ">99%"),
    ],
)
def test_only_the_impossible_and_the_certain_read_as_such(chance, places, text):
    assert percent(Fraction(chance), places) == text


def test_rare_outcomes_are_one_in_so_many():
    rare = [one_in(Fraction(1, n)) for n in (4, 36, 1296, 20**200)]
    assert rare == ["25%", "1 in 36", "1 in 1,296", "1 in 1,000,000+"]


@pytest.mark.parametrize(
    ("text", "number"), [(" 7 ", 7), ("+07", 7), ("−2", -2), ("１２", 12), ("1,000", 1000)]
)
def test_numbers_as_people_type_them(text, number):
    assert read_number("N", text, -5, 5000) == number


@pytest.mark.parametrize("text", ["", "x", "1.5", "1,5", "1 2", "1e3", "5001", "9" * 5000])
def test_what_is_no_such_number_is_refused(text):
    with pytest.raises(RuleError, match="N must be a whole number from -5 to 5000"):
        read_number("N", text, -5, 5000)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (" Ann \x00 Lee\n", "Ann Lee"),
        ("\ufeffZoe\u0308\u200b", "Zoë"),
        ("\u2069\u202eAnn", "Ann"),
        ("\u200d \u200e", ""),
        ("👩‍🚀", "👩‍🚀"),
    ],
)
def test_one_line(text, line):
    assert one_line(text) == line


def test_a_name_in_a_sentence_is_short_and_isolated():
    assert named("x" * 500) == "x" * 23 + "…"
    assert named("שרה") == "\u2068שרה\u2069"
