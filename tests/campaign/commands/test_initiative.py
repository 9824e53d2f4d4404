from random import Random

import pytest
from dicetray.campaign.commands.contest import UseNumber
from dicetray.campaign.commands.initiative import DropOut, Join, NewRound, NextAction, StepBack
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.modes.initiative import Fighter, InitiativeSetup

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.characters import MONSTERS, PLAYERS
from dicetray.campaign.commands.characters import AddCharacter, AddCharacters
from dicetray.campaign.commands.log import Redo
from dicetray.campaign.commands.setting_up import SetUp
from dicetray.mechanics import Party, RuleError
from tests.campaign.evening import do, loaded, roll, who


def parties(campaign):
    return campaign.state.setup(InitiativeSetup).check(campaign.state).parties


def test_a_round_outlasts_other_rolls_and_a_latecomer_draws_from_what_is_left(campaign):
    do(campaign, SetUp(InitiativeSetup((Fighter(MONSTERS, 97),), "bowl-100")), NewRound())
    drawn = campaign.state.countdown
    roll(campaign)
    assert campaign.state.countdown == drawn
    with pytest.raises(RuleError, match="holds 3 chips"):
        campaign.apply(Join("Ann", 4))
    assert sorted(do(campaign, Join("Ann", 3)).state.countdown.out()) == list(range(1, 101))
    assert [len(one.numbers) for one in do(campaign, NewRound()).state.countdown.entrants] == [
        97,
        3,
    ]


def test_a_party_that_is_in_the_round_does_not_draw_twice(campaign):
    do(campaign, NewRound(), SetUp(InitiativeSetup(())), Join("monsters", 2))
    assert (len(campaign.store.ids), parties(campaign)) == (1, (Party("Monsters", 2),))
    with pytest.raises(RuleError, match="taken"):
        campaign.apply(Join("MONSTERS", 1))


def test_a_dropped_party_does_not_return_on_back(campaign):
    first = do(campaign, NewRound()).state.countdown
    back = do(campaign, NewRound(), DropOut(MONSTERS), StepBack()).state.countdown
    assert (back.out(), back.has(PLAYERS), back.has(MONSTERS)) == (first.out(), True, False)


def cast(campaign):
    do(
        campaign,
        AddCharacters(read_characters("Elf: sword 7, dodge 5, initiative 2\nDwarf: axe 9")),
    )
    return do(
        campaign, AddCharacters(read_characters("Goblin x4: spear 3, initiative 1"), foes=True)
    )


def test_those_here_and_the_foes_in_the_scene_take_the_place_of_the_stand_ins(campaign):
    assert parties(cast(campaign)) == (Party("Elf", 2), Party("Dwarf", 3), Party("Goblin", 4))
    do(campaign, DropOut(who(campaign, "Elf")), DropOut(who(campaign, "Goblin")))
    assert (parties(campaign), campaign.state.characters.scene()) == ((Party("Dwarf", 3),), [])
    assert parties(do(campaign, Join("elf", 9)))[0] == Party("Elf", 2)


def test_a_typed_party_takes_the_place_of_the_monsters(campaign):
    assert parties(do(campaign, Join("Orcs", 2))) == (Party("Players", 3), Party("Orcs", 2))


@pytest.mark.parametrize("name", ["Monsters", "Players"])
def test_a_stand_in_cannot_join_a_side_that_has_its_own_parties(campaign, name):
    do(cast(campaign), NewRound())
    with pytest.raises(RuleError, match=f"{name} only stands in"):
        campaign.apply(Join(name, 2))


def test_too_many_parties_are_refused_with_the_limit(campaign):
    do(campaign, *(AddCharacter(f"P{n}") for n in range(19)))
    with pytest.raises(RuleError, match="at most 20 parties, not 21"):
        do(campaign, AddCharacter("One more"), NewRound())


def test_next_sets_the_actor_up_as_they_last_acted(campaign):
    def sides():
        setup = campaign.state.setup(ContestSetup)
        return [(campaign.state.characters[one.who].name, one.number) for one in setup.pair]

    do(loaded(cast(campaign), 20, 17, 18, 1, 1, 19, 2, 2, 2), NewRound())
    campaign.source = Random(1)
    assert (sides(), roll(campaign).who) == ([("Elf", "sword"), ("Goblin", "spear")], "Elf")
    assert roll(do(campaign, NextAction(), UseNumber(0, "dodge"))).who == "Goblin"
    do(campaign, NextAction())
    assert sides() == [("Dwarf", "axe"), ("Goblin", "spear")]
    do(campaign, NextAction())
    assert sides() == [("Elf", "sword"), ("Goblin", "spear")]
    do(campaign, NextAction())
    assert sides() == [("Elf", "dodge"), ("Goblin", "spear")]


def test_redo_of_a_draw_puts_the_round_before_it_back(campaign):
    before = do(campaign, NewRound(), NextAction()).state.countdown
    assert do(campaign, NewRound(), Redo()).state.countdown == before
