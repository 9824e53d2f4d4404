"""What holds for any text and any roll."""

from contextlib import suppress
from random import Random

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from dicetray.mechanics.notation import Dice, NotationError, add_die, add_number
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.notation.parse import parse

quick = settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

FRAGMENTS = [*"0126dDkhlFx%!+-*/()[]#<>= \n×−≥²ﬁ", "d6", "2d20", "kh", "fire", "/r ", "drop"]
texts = st.text(max_size=30) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)


@st.composite
def pools(draw):
    count = draw(st.integers(0, 5))
    die = draw(st.sampled_from(["1", "2", "2!", "3", "4!", "6", "7", "20", "F", "F!", "%"]))
    rule = draw(st.sampled_from(["", "", "k", "kh", "kl", "d", "dh", "dl"]))
    return f"{count}d{die}{rule}{draw(st.integers(0, count)) if rule else ''}"


def joined(*parts):
    return st.tuples(*parts).map("".join)


terms = joined(pools() | st.integers(0, 12).map(str), st.sampled_from(["", "", " [fire]", " ice"]))
sums = st.recursive(
    terms,
    lambda inner: (
        joined(inner, st.sampled_from(["+", " - ", "*", "/", "+-"]), inner)
        | inner.map("({})".format)
    ),
    max_leaves=4,
)
expressions = joined(sums, st.sampled_from(["", "", "", ">=3", "<2", "=4", ">9", " # a 2"]))


def accepted(text, *fields):
    with suppress(NotationError):
        return Dice(text, *fields)
    return assume(False)


@settings(quick, max_examples=400)
@given(texts)
def test_any_text_gives_a_result_or_our_own_error(text):
    try:
        dice = Dice(text)
    except NotationError as error:
        assert 0 <= error.start <= error.end <= len(text)
        assert len(str(error).splitlines()) == 1
    else:
        assert dice.reading()
        assert dice.proof(dice.roll(Random(0)).answers).verdict


@quick
@given(expressions, st.integers())
def test_any_roll_is_allowed_by_the_odds_and_held_by_one_bar(text, seed):
    dice = accepted(text)
    assume(not dice.slow())
    forecast, outcome = dice.forecast(), dice.roll(Random(seed)).outcome
    assert outcome in forecast.odds
    assert sum(outcome in bar.outcomes for bar in forecast.bars) == 1
    assert len(forecast.bars) <= 30
    below = 0
    for bar in forecast.bars:
        assert {bar.outcomes[0], bar.outcomes[-1]} <= forecast.odds.keys()
        assert bar.chance == forecast.odds.chance(bar.outcomes.__contains__)
        assert (bar.at_least, bar.at_most) == (1 - below, below + bar.chance)
        below += bar.chance
    assert below == 1


@quick
@given(expressions, st.integers(), st.none() | st.integers(-5, 20))
def test_the_proof_shows_each_die_once_at_every_stage(text, seed, target):
    dice = accepted(text, target, "at-least")
    roll = dice.roll(Random(seed))
    for stages in range(len(roll.answers) + 1):
        proof = dice.proof(roll.answers[:stages])
        pieces = [piece for piece in proof.rows[0].pieces if piece.source]
        landed = [piece for stage in range(stages or 1) for piece in roll.pieces_at(stage)]
        assert sorted((piece.source, piece.name, piece.value) for piece in pieces) == [
            (piece.source, piece.name, piece.value if stages else None) for piece in landed
        ]
        assert bool(proof.verdict) == bool(stages or not roll.answers)
        assert len(proof.reason) <= 80


@quick
@given(expressions)
def test_a_title_reads_back_as_the_same_expression(text):
    dice = accepted(text)
    assert parse(dice.title()) == read(text)


@quick
@given(sums, st.sampled_from([-3, -1, 1, 2]))
def test_a_tap_adds_just_what_it_says(text, amount):
    dice = accepted(f"d20+{text}")
    assume(not dice.slow())
    mean = dice.odds().mean()
    assert Dice(add_number(dice.text, amount)).odds().mean() == mean + amount
    assert Dice(add_die(dice.text, "d3")).odds().mean() == mean + 2


@quick
@given(texts)
def test_a_tap_keeps_the_letters_that_were_typed(text):
    for tapped in (add_die(text, "d6"), add_number(text, -1)):
        remaining = iter(tapped)
        assert all(char in remaining for char in text if char.isalpha())
