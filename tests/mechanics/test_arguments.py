"""What the public constructors take, and what they refuse."""

from collections import deque
from types import SimpleNamespace

import pytest

from dicetray.mechanics import (
    Choice,
    Contest,
    Dice,
    Die,
    Done,
    Door,
    Draw,
    Initiative,
    Odds,
    Option,
    Party,
    Pool,
    Roll,
    RuleError,
    Skill,
    Throw,
)
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.initiative.draw import Latecomer

ELF = Party("Elf", 1)
BUILT_FROM = {
    "Contest": lambda many: Contest(1, 2, names=many(["a", "b"])),
    "Initiative": lambda many: Initiative(many([ELF])),
    "Roll": lambda many: Roll(Door(Pool.of(2)), many([many([2, 5]), "leave"])),
    "Throw": lambda many: Throw(many([Die("d6")])),
    "Draw": lambda many: Draw(many([1, 2]), many(["1"])),
    "Choice": lambda many: Choice(many([Option("leave", "Leave it")])),
    "Portal": lambda many: Portal(many(["The Pit"])),
    "Latecomer": lambda many: Latecomer(ELF, "bowl-100", many([7])),
}


@pytest.mark.parametrize("many", [list, deque, iter])
@pytest.mark.parametrize("name", BUILT_FROM)
def test_any_sequence_makes_the_same_value(name, many):
    assert {BUILT_FROM[name](many)} == {BUILT_FROM[name](tuple)}


def test_odds_in_the_same_proportion_are_one_value():
    assert len({Odds({1: 1, 2: 1}), Odds({2: 3, 1: 3}), Dice("d2").odds(), Odds({1: 1, 2: 2})}) == 2


def test_faces_in_lists_are_judged_as_in_tuples():
    assert Contest(1, 1, method="single", tie="coin").next_step([[9, 9], [1]]) == Done(1)
    assert Skill(Pool.of(6), classic=True, printed=True).next_step([[6, 6]]) == Done("failure")


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Skill(3), "The pool must be a Pool, not 3: write Pool.of(3)."),
        (lambda: Door(5), "not 5: write Pool.of(5)."),
        (lambda: Door(None), "not None: write Pool.of(3)."),
        (lambda: Pool.of("3"), "a whole number from -2 to 100, not '3'."),
        (lambda: Contest(1, 2, method=["flat"]), "even-odd, not ['flat']."),
        (lambda: Contest(10**5000, 2), "from 1 to 100, not one so large."),
        (lambda: Party(3, "Elf"), "actions must be a whole number"),
        (lambda: Initiative(ELF), "The parties must be a list"),
        (lambda: Initiative([3, 5]), 'not 3: write Initiative([Party("Elf", 3)]).'),
        (lambda: Initiative([("Elf", 3)]), "Each party must be a Party, not ('Elf', 3)"),
        (lambda: Initiative([ELF], draw={}), "The draw must be one of"),
        (lambda: Dice(6), 'must be text, not 6: write Dice("2d6").'),
        (lambda: Dice(["d6"]), "must be text, not ['d6']"),
        (lambda: Dice(b"d6"), "must be text, not b'd6'"),
        (lambda: Roll("2d6"), "must be a check, not '2d6'"),
        (lambda: Roll(Dice("2d6"), 7), "The answers must be a list, not 7"),
        (lambda: Roll(Dice("2d6"), [3, 4]), "A throw's faces must be a list, not 3"),
        (lambda: Odds([1, 2]), "not [1, 2]: write Odds({1: 1, 2: 3})."),
        (lambda: Odds({1: 0.5}), "to whole numbers, not {1: 0.5}"),
        (lambda: Odds({1: 1, "two": 1}), "outcomes of one type"),
        (lambda: Contest(1, 2, names=None), 'not None: write names=("Ann", "Orc").'),
        (lambda: Contest(1, 2, names="AB"), "The names must be a list, not 'AB'"),
        (lambda: Contest(1, 2, names=["Ann", 7]), "Each of the names must be of type str, not 7"),
        (lambda: Contest(1, 2, names=["Ann"]), "The names must be a pair, not ('Ann',)"),
        (lambda: Skill(Pool.of(2), name=None), "A skill's name must be text, not None"),
        (lambda: Skill(Pool.of(2), classic=1), "True or False, not 1: write classic=True."),
        (lambda: Skill(Pool.of(2), printed="no"), "True or False, not 'no'"),
        (lambda: Door(Pool.of(2), retry=None), "not None: write retry=True."),
        (lambda: Skill(SimpleNamespace(size=2)), "The pool must be a Pool"),
        (lambda: Party(7, 1), "A party's name must be text, not 7"),
        (lambda: Initiative([SimpleNamespace(actions=3)]), "Each party must be a Party"),
        (lambda: Roll(Dice("d6"), None), "The answers must be a list, not None"),
        (lambda: Die("d6", 1), "A die's side must be text, not 1"),
        (lambda: Option("leave", ["Leave"]), "An option's label must be text"),
        (lambda: Done([1]), "An outcome must be a whole number or text, not [1]"),
        (lambda: Draw([1, 2], "ab"), "The sides must be a list, not 'ab'"),
        (lambda: Die(6), 'not 6: write Die("d6").'),
        (lambda: Throw(["d6"]), "Each of the dice must be of type Die, not 'd6'"),
        (lambda: Draw(100, ["1"]), "The bowl must be a list, not 100"),
        (lambda: Choice("leave"), "The options must be a list, not 'leave'"),
    ],
)
def test_the_wrong_type_is_refused_with_its_cause(build, words):
    with pytest.raises(RuleError) as refusal:
        build()
    assert words in str(refusal.value)


def test_a_refusal_does_not_repeat_a_long_argument():
    with pytest.raises(RuleError) as refusal:
        Contest(1, 2, method="x" * 3_000_000)
    assert len(str(refusal.value)) < 150
