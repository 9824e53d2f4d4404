import pytest

from dicetray.mechanics import Party, RuleError
from dicetray.table.characters import MONSTERS, PLAYERS
from dicetray.table.commands.characters import AddCharacter
from dicetray.table.commands.initiative import AddThoseHere, DropOut, Join, NewRound, StepBack
from dicetray.table.commands.setting_up import SetUp
from dicetray.table.modes.initiative import Fighter, InitiativeSetup
from tests.table.evening import do, roll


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


def test_those_here_take_the_place_of_the_players_party(table):
    with pytest.raises(RuleError, match="Nobody is here"):
        table.apply(AddThoseHere())
    do(table, Join("bo", 1), *map(AddCharacter, ("Zoë", "Bo")), AddThoseHere(), AddThoseHere())
    assert parties(table) == (Party("Zoë", 3), Party("Monsters", 3), Party("Bo", 1))
