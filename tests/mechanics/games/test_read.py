"""A bad game file is refused whole, with its roll, key, cause and line."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetray.campaign.games import shipped_keys, shipped_text
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import Attempt, GameError, inputs_for, read_game, with_chain
from tests.mechanics.games.playing import NOBODY, SAMPLES, check, one_roll

SOUND = (SAMPLES / "old-school.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("dice = { total", "dyce = { total", ["Roll Morale", "`dyce`", "Did you mean `dice`"]),
        ("die + ab + bonus", "die + ab + bonos", ["Roll Attack", "let.total", "mean `bonus`"]),
        ("target.ac)", "target.acc)", ["Roll Attack", "when", "mean `target.ac`"]),
        ("max(1, blow)", "total + blow", ["Roll Damage", "let.total", "depends on itself"]),
        ('then = "Damage"', 'then = "Damag"', ["Roll Attack", "then", "mean `Damage`"]),
        ('"Miss" }', '"Miss", when = "1" }', ["Roll Attack", "when", "last outcome"]),
        ('when = "total <= morale", ', "", ["Roll Morale", "needs a `when`"]),
        ("die == 20", "die = 20", ["Roll Attack", "Write `==`"]),
        ("max(1, blow)", "max(1, blow", ["Roll Damage", "unfinished"]),
        ("max(1, blow)", "maxi(1, blow)", ["no function", "mean `max`"]),
        ("max(1, blow)", "²(1, blow)", ["no function"]),
        ("max(1, blow)", "if(1, blow)", ["if(test, yes, no)"]),
        ("max(1, blow)", "blow + 2d6", ["cannot throw"]),
        ("max(1, blow)", "weapon", ["`weapon` is dice"]),
        ("max(1, blow)", "highest(weapon)", ["not a group"]),
        ("max(1, blow)", "__import__(os)", ["no function"]),
        ("max(1, blow)", "1+" * 250 + "1", ["500 characters"]),
        ('"@weapon"', '"(@total)d6"', ["Roll Damage", "dice.blow", "before they are thrown"]),
        ('"@weapon"', '"@wepon"', ["dice.blow", "mean `weapon`"]),
        ('"2d6"', '"2d0"', ["Roll Morale", "dice.total", "no sides"]),
        ('"2d6"', '"2d6; d4"', ["several rolls"]),
        ('Breath = "breath"', 'Breath = "breth"', ["Roll Save", "ask.against", "mean `breath`"]),
        ("wins = true, then", 'wins = "yes", then', ["wins", "true or false"]),
        ('weapon = "dice"', "weapon = 1.5", ["ask.weapon", "whole number"]),
        ("default = 0", 'default = "ab + 1"', ["numbers.ab.default", "depends on itself"]),
        ('["ml"]', "[3]", ["numbers.morale.also", "list of names"]),
        ('"Old school, in part"', "“Old school”", ["not TOML", "straight quotes"]),
        ("[rolls.Morale]", "[rolls.ATTACK]", ["used twice"]),
    ],
)
def test_a_fault_is_named_at_its_line(old, new, words):
    with pytest.raises(GameError) as refusal:
        read_game(SOUND.replace(old, new))
    assert [word for word in words if word not in str(refusal.value)] == []
    assert refusal.value.line == SOUND[: SOUND.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('stays = "dx"', "`dx` is not an `ask`"),
        ('from_sheet = "edge"', "not an `ask` that is a whole number"),
        ("limits.dc = [1, 5]", "with the ask between them"),
    ],
)
def test_what_is_said_of_an_ask_must_fit_it(line, cause):
    with pytest.raises(GameError, match=cause) as refusal:
        one_roll("ask = { dc = 10, edge = true }", 'dice.total = "d6"', line)
    assert refusal.value.line == 5


def lets(formula, many):
    steps = [f'n{n} = "{formula.format(f"n{n + 1}")}"' for n in range(many)]
    top = ['name = "Long"', "[rolls.Try]", 'dice = { die = "d6" }', "[rolls.Try.let]"]
    return "\n".join([*top, 'total = "n0"', *steps, f'n{many} = "die"'])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "`name` is needed"),
        ('name = "None"', "from 1 to 100 rolls"),
        (SOUND + "#" * 100_000, "100 kB"),
        (SOUND + "".join(f'[rolls.R{n}]\ndice.total = "d6"\n' for n in range(97)), "100 rolls"),
        (
            SOUND.replace('{ name = "Miss"', '{ name = "A", when = "1" },' * 29 + '{ name = "B"'),
            "30",
        ),
        ("name = " + "[" * 5000, "too long or too deep"),
        (lets("{0} * {0}", 40), "too long"),
        (lets("{0}", 3000), "too deeply"),
        (lets("-" * 490 + "{0}", 1), "too deeply"),
    ],
    ids=range(9),
)
def test_a_file_past_a_limit_is_refused(text, cause):
    with pytest.raises(GameError, match=cause):
        read_game(text)


def test_the_longest_formulas_that_are_allowed_can_be_rolled():
    assert check(read_game(lets("{0} + 1", 55)), "Try").odds().mean() == 58.5
    game = one_roll('dice = { a = "d6" }', f'let = {{ total = "a{"+1" * 249}" }}')
    assert min(check(game, "Try").odds()) == 250


def test_case_underscores_and_a_windows_file_change_nothing():
    typed = "\ufeff" + SOUND.replace("die + ab + bonus", "DIE + Ab + Bonus").replace("\n", "\r\n")
    attack = check(read_game(typed), "attack", Attack_Bonus=4, target__Armor_Class=13)
    assert attack.odds() == check(read_game(SOUND), "Attack", ab=4, target__ac=13).odds()


@pytest.mark.parametrize("key", shipped_keys())
def test_each_shipped_game_is_sound(key):
    assert read_game(shipped_text(key)) == read_game(shipped_text(key), trusted=True)


def test_the_first_roll_of_a_first_run_needs_no_parser():
    code = """
import sys
from dicetray.campaign.games import find_game, shipped_keys
from dicetray.mechanics.games import *
game, *others = [find_game((), key) for key in shipped_keys()]
attempt = Attempt(Person("Player"))
inputs_for(game, game.rolls[0], attempt)
forecast = with_chain(game, game.rolls[0], attempt, {}).forecast()
print(forecast.headline[0].text, "lark" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "77% False\n"


SCRAPS = ['"', "", "0", "-1", "true", "[]", "{}", "total", "die", "target.", "@", "(", "/", "."]


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(shipped_keys()), st.data())
def test_a_damaged_file_is_refused_or_plays(key, data):
    text = shipped_text(key)
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 12))
    try:
        game = read_game(text[:start] + data.draw(st.sampled_from(SCRAPS)) + text[end:])
    except GameError as error:
        assert error.line is None or 1 <= error.line <= text.count("\n") + 1
        return
    for roll in game.rolls:
        inputs_for(game, roll, Attempt(NOBODY))
        with suppress(RuleError):
            rolled = with_chain(game, roll, Attempt(NOBODY), {}).roll()
            assert rolled.settled in rolled.check.odds()
