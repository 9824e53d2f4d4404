"""The public library must keep working for ever: add to these pins, and change none."""

import doctest
import importlib
import inspect
import pkgutil

import pytest

from dicetray import mechanics
from dicetray.mechanics import Contest, Dice, Initiative, Party
from dicetray.mechanics.notation import odds

CONSTRUCTORS = {
    "Contest": "(a, b, *, method='bonus-dice', marker='d2', tie='stand', names=('Player', 'GM'))",
    "Skill": "(pool, *, classic=False, printed=False, name='Skill')",
    "Door": "(pool, *, retry=False)",
    "Initiative": "(parties, *, draw='d20', tie='listed')",
    "Pool": "(*, specialist=0, ability=0, tools=0, helpers=0, other=0)",
    "Party": "(name, actions)",
}
MEMBERS = {
    "Check": "odds next_step roll",
    "Dice": "text",
    "Door": "encounter expected_tries",
    "Pool": "of size",
    "Odds": "chance map mean",
    "Roll": "check answers step outcome choose",
    "Throw": "dice",
    "Draw": "bowl sides",
    "Choice": "options",
    "Done": "outcome",
    "Die": "name side faces",
    "Option": "key label",
}
ERRORS = {"RuleError", "NotationError", "TooCostly"}


def test_the_names():
    assert set(mechanics.__all__) == {*CONSTRUCTORS, *MEMBERS, *ERRORS}
    assert all(issubclass(getattr(mechanics, name), mechanics.RuleError) for name in ERRORS)
    assert issubclass(mechanics.RuleError, ValueError)


@pytest.mark.parametrize("name", CONSTRUCTORS)
def test_constructors(name):
    parameters = inspect.signature(getattr(mechanics, name)).parameters.values()
    bare = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
    assert str(bare) == CONSTRUCTORS[name]


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    kind = getattr(mechanics, name)
    assert set(MEMBERS[name].split()) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}


def test_checks_are_values():
    party = Party("Elf", 1)
    assert len({Initiative([party]), Initiative((party,))}) == 1
    with pytest.raises(AttributeError):
        Contest(1, 1).a = 2


def test_unseeded_faces_come_from_the_system(monkeypatch):
    monkeypatch.setattr("random._urandom", bytes)  # all zeros
    assert Dice("30d20").roll().outcome == 30


def test_a_proof_never_waits_for_slow_odds(monkeypatch):
    monkeypatch.delattr(odds, "_patient_odds")
    twos = ((2,) * 150,)
    assert Dice("150d20", 300).proof(twos).reason == "150d20: 150 dice, from 2 to 2"
    assert Dice("150d20", 300, "at-least").proof(twos).reason.endswith("met 300 or more")


def test_the_examples_in_docstrings():
    found = pkgutil.walk_packages(mechanics.__path__, "dicetray.mechanics.")
    modules = [mechanics, *(importlib.import_module(module.name) for module in found)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 10
