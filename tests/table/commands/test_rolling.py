import pytest

from dicetray.mechanics import RuleError
from dicetray.table.commands.characters import AddCharacter
from dicetray.table.commands.contest import EveryoneContests, NameSide
from dicetray.table.commands.log import Strike
from dicetray.table.commands.rolling import Choose
from dicetray.table.commands.setting_up import GoTo, SetSecret
from tests.table.evening import do, loaded, roll


def test_a_waiting_choice_outlasts_other_rolls_and_stays_one_story(table):
    roll(do(table, GoTo("door")), 4)
    with pytest.raises(RuleError, match="waiting"):
        roll(table)
    roll(do(table, GoTo("skill")), 1)
    assert table.waiting() is None
    assert do(loaded(table, 2, 3), GoTo("door")).apply(Choose("force")).thrown == 1
    assert (table.shown().id, table.shown().answers) == (1, '[[4],"force",[2,3]]')
    assert (table.state.waiting, len(table.store.ids)) == ((), 2)


def test_a_restored_door_has_its_choice_even_while_another_waits(table):
    roll(do(table, GoTo("door")), 4)
    assert do(table, Strike(1)).waiting() is None
    roll(table, 3)
    assert do(table, Strike(1)).waiting().id == 1
    assert do(table, Choose("leave")).waiting().id == 2


def test_secret_outlasts_a_change_of_mode_or_says_why_not(table):
    assert do(table, SetSecret(True), GoTo("skill")).state.secret
    assert table.apply(GoTo("door")).said.startswith("Secret is off")
    assert not roll(do(table, GoTo("door"), SetSecret(True))).hidden


def test_a_character_whom_everyone_contests_is_not_one_of_them(table):
    do(table, *map(AddCharacter, ("Ann", "Bob", "Cy")), NameSide(0, "Ann"), NameSide(1, "Cy"))
    group = roll(do(table, EveryoneContests())).check
    assert [one.names for one in group.contests] == [("Ann", "Cy"), ("Bob", "Cy")]
