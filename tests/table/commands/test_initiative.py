from random import Random

import pytest

from dicetray.mechanics import Party, RuleError
from dicetray.table.character_text import read_characters
from dicetray.table.characters import MONSTERS, PLAYERS
from dicetray.table.commands.characters import AddCharacter, AddCharacters
from dicetray.table.commands.contest import UseNumber
from dicetray.table.commands.initiative import DropOut, Join, NewRound, NextAction, StepBack
from dicetray.table.commands.log import Redo
from dicetray.table.commands.setting_up import SetUp
from dicetray.table.modes.contest import ContestSetup
from dicetray.table.modes.initiative import Fighter, InitiativeSetup
from tests.table.evening import do, loaded, roll, who


def parties(table):
    return table.state.setup(InitiativeSetup).check(table.state).parties


def test_a_round_outlasts_other_rolls_and_a_latecomer_draws_from_what_is_left(table):
    do(table, SetUp(InitiativeSetup((Fighter(MONSTERS, 97),), "bowl-100")), NewRound())
    drawn = table.state.countdown
    roll(table)
    assert table.state.countdown == drawn
    with pytest.raises(RuleError, match="holds 3 chips"):
        table.apply(Join("Ann", 4))
    assert sorted(do(table, Join("Ann", 3)).state.countdown.out()) == list(range(1, 101))
    assert [len(one.numbers) for one in do(table, NewRound()).state.countdown.entrants] == [97, 3]


def test_a_party_that_is_in_the_round_does_not_draw_twice(table):
    do(table, NewRound(), SetUp(InitiativeSetup(())), Join("monsters", 2))
    assert (len(table.store.ids), parties(table)) == (1, (Party("Monsters", 2),))
    with pytest.raises(RuleError, match="taken"):
        table.apply(Join("MONSTERS", 1))


def test_a_dropped_party_does_not_return_on_back(table):
    first = do(table, NewRound()).state.countdown
    back = do(table, NewRound(), DropOut(MONSTERS), StepBack()).state.countdown
    assert (back.out(), back.has(PLAYERS), back.has(MONSTERS)) == (first.out(), True, False)


def cast(table):
    do(table, AddCharacters(read_characters("Elf: sword 7, dodge 5, initiative 2\nDwarf: axe 9")))
    return do(table, AddCharacters(read_characters("Goblin x4: spear 3, initiative 1"), foes=True))


def test_those_here_and_the_foes_in_the_scene_take_the_place_of_the_stand_ins(table):
    assert parties(cast(table)) == (Party("Elf", 2), Party("Dwarf", 3), Party("Goblin", 4))
    do(table, DropOut(who(table, "Elf")), DropOut(who(table, "Goblin")))
    assert (parties(table), table.state.characters.scene()) == ((Party("Dwarf", 3),), [])
    assert parties(do(table, Join("elf", 9)))[0] == Party("Elf", 2)


def test_a_typed_party_takes_the_place_of_the_monsters(table):
    assert parties(do(table, Join("Orcs", 2))) == (Party("Players", 3), Party("Orcs", 2))


@pytest.mark.parametrize("name", ["Monsters", "Players"])
def test_a_stand_in_cannot_join_a_side_that_has_its_own_parties(table, name):
    do(cast(table), NewRound())
    with pytest.raises(RuleError, match=f"{name} only stands in"):
        table.apply(Join(name, 2))


def test_too_many_parties_are_refused_with_the_limit(table):
    do(table, *(AddCharacter(f"P{n}") for n in range(19)))
    with pytest.raises(RuleError, match="at most 20 parties, not 21"):
        do(table, AddCharacter("One more"), NewRound())


def test_next_sets_the_actor_up_as_they_last_acted(table):
    def sides():
        setup = table.state.setup(ContestSetup)
        return [(table.state.characters[one.who].name, one.number) for one in setup.pair]

    do(loaded(cast(table), 20, 17, 18, 1, 1, 19, 2, 2, 2), NewRound())
    table.source = Random(1)
    assert (sides(), roll(table).who) == ([("Elf", "sword"), ("Goblin", "spear")], "Elf")
    assert roll(do(table, NextAction(), UseNumber(0, "dodge"))).who == "Goblin"
    do(table, NextAction())
    assert sides() == [("Dwarf", "axe"), ("Goblin", "spear")]
    do(table, NextAction())
    assert sides() == [("Elf", "sword"), ("Goblin", "spear")]
    do(table, NextAction())
    assert sides() == [("Elf", "dodge"), ("Goblin", "spear")]


def test_redo_of_a_draw_puts_the_round_before_it_back(table):
    before = do(table, NewRound(), NextAction()).state.countdown
    assert do(table, NewRound(), Redo()).state.countdown == before
