import sys
import unicodedata
from fractions import Fraction

import pytest

from dicetray.mechanics import Contest, Dice, Initiative, Party, Pool, RuleError, Skill, words
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.words import one_line, percent, read_number, short_name, tidy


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
    assert short_name("x" * 500) == "x" * 23 + "…"
    assert short_name("שרה") == "\u2068שרה\u2069"


def test_nothing_but_a_digit_is_read_as_one():
    lookalikes = [
        char
        for char in map(chr, range(sys.maxunicode))
        if unicodedata.decomposition(char)
        and not char.isdecimal()
        and any(map(str.isdecimal, unicodedata.normalize("NFKC", char)))
    ]
    assert set("²₂½②⒉㏠") <= set(lookalikes)
    for char in lookalikes:
        assert words.plain_signs(char) == char
        for text in (char, f"1{char}", f"{char}1"):
            with pytest.raises(RuleError, match="must be a whole number"):
                read_number("N", text, 0, 5000)
        with pytest.raises(RuleError):
            Dice(f"d1{char}")


def test_the_limit_counts_the_tidied_text():
    assert tidy(" " + "e\u0301" * 500 + "\n") == "é" * 500
    with pytest.raises(RuleError, match=r"A note holds at most 500 characters, not 501\."):
        tidy("x" * 501, "A note")


def test_a_huge_paste_is_refused_unread(monkeypatch):
    monkeypatch.delattr(words, "unicodedata")
    with pytest.raises(RuleError, match="A name holds at most 500 characters, not 3000000"):
        tidy("x" * 3_000_000)
    with pytest.raises(RuleError, match="N must be a whole number"):
        read_number("N", "1" * 3_000_000, 0, 9)


@pytest.mark.parametrize(
    "build",
    [
        lambda name: Portal((name,)),
        lambda name: Contest(1, 2, names=(name, name)),
        lambda name: Skill(Pool(), name=name),
        lambda name: Initiative([Party(name, 1)]),
    ],
)
def test_a_stored_name_of_any_length_opens_and_is_shown_short(build):
    check = build("x" * 100_000)
    shown = repr((check.title(), check.forecast(), check.proof(check.roll().answers)))
    assert "x" * 100_000 in repr(check)
    assert "x" * 499 + "…" in shown
    assert "x" * 500 not in shown
