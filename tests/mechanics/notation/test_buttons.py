"""Tapping dice and numbers into the text."""

import pytest

from dicetray.mechanics.notation import add_die, add_number


@pytest.mark.parametrize(
    ("text", "name", "result"),
    [
        ("", "d6", "d6"),
        ("d6", "d6", "2d6"),
        ("2d6", "d8", "2d6 + d8"),
        ("2d6 + d8 + 2", "d6", "3d6 + d8 + 2"),
        ("2d6+2", "d8", "2d6 + d8 + 2"),
        ("d20", "d2", "d20 + d2"),
        ("d100", "d%", "2d100"),
        ("3df", "dF", "4df"),
        ("5d6>=6", "d6", "6d6>=6"),
        ("/roll d6 two-handed", "d8", "/roll d6 + d8 two-handed"),
        ("2d6 [fire]", "d6", "3d6 [fire]"),
        ("d6 [fire] + d4 [cold]", "d4", "d6 [fire] + d4 [cold] + d4"),
        ("4d6kh3", "d6", "4d6kh3 + d6"),
        ("2*d6", "d6", "2*d6 + d6"),
        ("d8 - d6", "d6", "d8 - d6 + d6"),
        ("(1+d6+1)*2", "d6", "(1+d6+1)*2 + d6"),
        ("2d", "d8", "2d8"),
        ("2d6 + ", "d8", "2d6 + d8"),
        ("(1d4", "d6", "(1d4 + d6"),
        ("3d6 [fi", "d6", "4d6 [fi"),
        ("attack", "d20", "d20 attack"),
    ],
)
def test_add_die(text, name, result):
    assert add_die(text, name) == result


@pytest.mark.parametrize(
    ("text", "amount", "result"),
    [
        ("", 1, "1"),
        ("1", -1, ""),
        ("2d6 + d8", 1, "2d6 + d8 + 1"),
        ("2d6 + d8 + 1", 1, "2d6 + d8 + 2"),
        ("2d6 + 1", -1, "2d6"),
        ("2d6", -1, "2d6 - 1"),
        ("2d6−1", 3, "2d6 + 2"),
        ("1 + d6", -1, "d6"),
        ("d6 + 1 + d8", 1, "d6 + 2 + d8"),
        ("d20+5 >= 15 to hit", 1, "d20 + 6 >= 15 to hit"),
        ("d8 # +1 sword", 1, "d8 + 1 # +1 sword"),
        ("d6*2", 1, "d6*2 + 1"),
        ("d6*-2", 1, "d6*-2 + 1"),
        ("2d6+", -1, "2d6-1"),
    ],
)
def test_add_number(text, amount, result):
    assert add_number(text, amount) == result


def test_text_too_long_to_roll_is_left_as_it_is():
    text = "d6+" * 100 + "1"
    assert add_die(text, "d6") == add_number(text, 1) == text


def test_spaces_around_the_text_do_not_make_it_too_long():
    text = " " * 100_000 + "d6" + " " * 100_000
    assert (add_die(text, "d6"), add_number(text, 1)) == ("2d6", "d6 + 1")
