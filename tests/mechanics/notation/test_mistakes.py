"""What is refused: which part is blamed, and what is advised."""

import pickle

import pytest

from dicetray.mechanics.notation import Dice, NotationError


def refusal(text):
    with pytest.raises(NotationError) as caught:
        Dice(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "part", "advice"),
    [
        ("6d0", "6d0", "no sides"),
        ("d1!", "d1!", "always explode"),
        ("2d6!!!", "2d6!!!", "one !"),
        ("2d6kh3", "kh3", "at most 2"),
        ("d6d8", "d8", "+ d8"),
        ("4d6dl1kh2", "kh2", "just one"),
        ("2d6!p", "!p", "! alone"),
        ("4dFH", "4dFH", "4dF"),
        ("d6/0", "0", "zero"),
        ("d6/dF", "dF", "zero"),
        ("d6/(d6-3)", "(d6-3)", "zero"),
        ("d6/(1/d2)", "(1/d2)", "zero"),
        ("4d6 drop 5", "drop 5", "dl"),
        ("2d20kh with advantage", "advantage", "2d20kh"),
        ("2d6 exploding on 5", "exploding", "2d6!"),
        ("two d6", "two", "figures"),
        ("2d6 # sword + 1d4", "# sword + 1d4", "would not count"),
        ("d20 [+3]", "[+3]", "would not count"),
        ("2d6 # sword\n+3", "+3", "before the #"),
        ("d20 level 3", "3", "#"),
        ("d20 T15", "T15", "#"),
        ("d20+str", "str", "not a number"),
        ("str+d20", "str", "not a number"),
        ("d20+5dex", "dex", "space"),
        ("201#d2", "201#", "1 to 200"),
        ("51#4d6", "4d6", "200 dice"),
        ("d6; 3#2#d6", "2#", "second repeat"),
        ("d100rr<99", "rr<99", "too long"),
        ("d20+3 (d6)", "3", "sign"),
        ("d6²", "²", "not notation"),
        ("d6 ½", "½", "arithmetic"),
        ("d6^2", "^", "not notation"),
        ("d20>d20", "d20", "plain number"),
        ("d20>=10+5", "+5", "put it first"),
        ("(d20>5)", ">", "put it last"),
        ("2d6)", ")", "closes nothing"),
        ("2(d6)", "2", "put a sign"),
        ("2d6+*3", "+*", "between the signs"),
        ("2d6\x00", "\x00", "delete"),
        ("2d6 \ud800", "\ud800", "delete"),
        ("999999d20", "999999d20", "200 dice"),
        ("150d6+51d8", "51d8", "200 dice"),
        ("101d%", "101d%", "is two"),
        ("d1001", "d1001", "1,000"),
        ("1+" * 100 + "7", "7", "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "(1)", "20 levels"),
        ("d1000*" * 5 + "2+1", "d1000*" * 5 + "2", "too big"),
        ("d6>" + "9" * 16, "9" * 16, "too big"),
        # The span is in the text as typed, whatever folding did to its length.
        ("  \ufeff３ｄ６ ﬁre ５ｄ８", "５ｄ８", "+"),
        ("d20≥5≥6", "≥6", "just one"),
    ],
)
def test_the_wrong_part_is_named(text, part, advice):
    error = refusal(text)
    assert text[error.start : error.end] == part
    assert advice in str(error)
    assert not error.unfinished


@pytest.mark.parametrize("text", ["", " ", "d", "d8+2d", "2 d", "2d6+", "(1d4", "3d6 [fi", "d20>="])
def test_half_typed_text_is_unfinished(text):
    assert refusal(text).unfinished


@pytest.mark.parametrize(
    "text",
    [
        "/roll 1d20 + 6 dex save",
        "3d6 [fire] + 1d4 [cold] x 2",
        "(2d6 + -1) * (d4 + 2) >= -10 hit",
        "4d6!kh3 + 2 d 8 / 2 # knife",
        "d20 adventure (disarm)",
        "Attack: 4dF + d%",
        "6#2d6ro<=2 + 2; 2-in-6; max(d8!, d6) DC 5",
    ],
)
def test_no_alarm_on_the_way_to_a_good_expression(text):
    Dice(text)
    for length in range(len(text)):
        try:
            Dice(text[:length])
        except NotationError as error:
            assert error.unfinished, text[:length]


def test_a_refusal_crosses_between_processes():
    error = pickle.loads(pickle.dumps(refusal("2d6+")))
    assert (error.start, error.end, error.unfinished) == (3, 4, True)
    assert str(error) == "“+” needs dice or a number after it."


@pytest.mark.parametrize("space", "\t\n\x1c\x1d\x1e\x1f\x85\xa0\u2028")
def test_any_kind_of_space_reads_as_a_plain_one(space):
    text = "2 # 2 d 6 + 1 >= 7"
    assert Dice(text.replace(" ", space)).odds() == Dice(text).odds()
