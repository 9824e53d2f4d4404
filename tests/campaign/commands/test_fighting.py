"""Who takes part in initiative, and how a round is counted down."""

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.characters import MONSTERS
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.fighting import (
    DropOut,
    EndFight,
    Join,
    NewRound,
    NextAction,
    StepBack,
    initiative_request,
)
from dicetray.campaign.commands.log import UndoRoll
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.fight import Entrant, Round
from dicetray.campaign.plan import plan_for
from dicetray.campaign.rounds import count_of
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Initiative, Party, RuleError
from tests.campaign.evening import actions_left, add, check_of, do, loaded, roll, who


def parties(campaign):
    plan = plan_for(campaign.state, initiative_request(campaign.state))
    return [(party.name, party.actions) for party in plan.check.parties]


def order(campaign):
    return " ".join(f"{name}{number}" for name, number in actions_left(campaign))


def draw(campaign, **numbers):
    """Begin a round in which each party has these numbers, and lots fall in their order."""
    check = Initiative([Party(name, len(own)) for name, own in numbers.items()])
    roll(do(campaign, SetUpCheck(check)), *(one for own in numbers.values() for one in own))
    return campaign


def cast(campaign):
    add(campaign, "Elf: sword 7, dodge 5, initiative 2\nDwarf: axe 9")
    return add(campaign, "Goblin x4: spear 3, initiative 1", foes=True)


def test_tied_parties_alternate(campaign):
    draw(campaign, A=(9, 9, 2), B=(12, 9, 9, 9), C=(9, 2, 1))
    assert order(campaign) == "B12 B9 A9 C9 B9 A9 B9 A2 C2 C1"
    assert order(do(campaign, *[NextAction()] * 3)) == "A9 C9 B9 A9 B9 A2 C2 C1"


def test_the_count_starts_with_the_party_that_the_draw_named():
    campaign = Campaign(Store(None), seed=2)
    do(campaign, SetUpCheck(Initiative([Party("1", 4), Party("2", 6), Party("3", 6)])))
    for _ in range(60):
        assert roll(campaign).outcome == actions_left(campaign)[0][0]


def test_going_back_undoes_next_and_stops_at_the_first_action(campaign):
    do(draw(campaign, A=(5,), B=(3,)), NextAction(), NextAction())
    assert order(campaign) == "B3"
    assert order(do(campaign, StepBack())) == order(do(campaign, StepBack())) == "A5 B3"


def test_joining_and_dropping_leave_the_others_alone(campaign):
    do(draw(campaign, A=(15, 4), B=(10, 8)), NextAction(), NextAction())
    assert order(do(loaded(campaign, 8, 19, 2), Join("C", 2))) == "B10 C19 B8 C8 A4"
    assert order(do(campaign, DropOut(who(campaign, "A")), StepBack())) == "B10 C19 B8 C8"


@pytest.mark.parametrize(("after", "expected"), [(0, "3412"), (1, "3142"), (2, "3124")])
def test_a_latecomers_lot_falls_among_its_equals(after, expected):
    entrants = Entrant(1, (9,)), Entrant(2, (9,)), Entrant(3, (9, 1))
    late = Round(None, 1, "countdown", entrants).with_latecomer(Entrant(4, (9,)), after)
    assert "".join(str(late.who(one)) for one in late.actions_left(range(4))) == expected + "3"


def test_a_round_outlasts_other_rolls_and_a_latecomer_draws_from_what_is_left(campaign):
    roll(do(campaign, SetUpCheck(Initiative([Party("Orcs", 97)], draw="bowl-100"))))
    drawn = actions_left(campaign)
    roll(do(campaign, PickRoll("Test")))
    assert actions_left(campaign) == drawn
    with pytest.raises(RuleError, match="holds 3 chips"):
        campaign.apply(Join("Ann", 4))
    numbers = [number for _, number in actions_left(do(campaign, Join("Ann", 3)))]
    assert numbers == list(range(100, 0, -1))
    assert parties(campaign) == [("Orcs", 97), ("Ann", 3)]


def test_a_party_that_is_in_the_round_does_not_draw_twice(campaign):
    do(campaign, NewRound(), Join("monsters", 2))
    assert (len(campaign.store.ids), parties(campaign)) == (1, [("Players", 3), ("Monsters", 2)])


def test_going_back_a_round_does_not_bring_back_a_party_that_is_out(campaign):
    first = actions_left(do(campaign, NewRound(), NextAction()))
    back = actions_left(do(campaign, NewRound(), DropOut(MONSTERS), StepBack()))
    assert back == [one for one in first if one[0] == "Players"]


def test_those_here_and_the_foes_in_the_scene_take_the_place_of_the_stand_ins(campaign):
    assert parties(cast(campaign)) == [("Elf", 2), ("Dwarf", 3), ("Goblin", 1)]
    do(campaign, NewRound(), DropOut(who(campaign, "Elf")), DropOut(who(campaign, "Goblin")))
    assert (parties(campaign), campaign.state.scene.ids()) == ([("Dwarf", 3)], ())
    assert parties(do(campaign, Join("elf")))[0] == ("Elf", 2)


@pytest.mark.parametrize("name", ["Monsters", "Players"])
def test_a_stand_in_cannot_join_a_side_that_has_its_own_parties(campaign, name):
    do(cast(campaign), NewRound())
    with pytest.raises(RuleError, match=f"{name} only stands in"):
        campaign.apply(Join(name, 2))


def test_too_many_parties_are_refused_with_the_limit(campaign):
    do(campaign, *(AddCharacter(f"P{n}") for n in range(19)))
    with pytest.raises(RuleError, match="at most 20 parties, not 21"):
        do(campaign, AddCharacter("One more"), NewRound())


def test_undoing_a_draw_puts_the_round_before_it_back(campaign):
    before = count_of(do(campaign, NewRound(), NextAction()).state)
    assert count_of(do(campaign, NewRound(), UndoRoll()).state) == before


def test_a_door_in_another_game_does_not_change_the_fight(campaign):
    do(loaded(add(campaign, "Elf: sword 7, initiative 2"), 20, 19, 1, 1, 1), NewRound())
    roll(do(campaign, DropOut(MONSTERS), NextAction()))
    do(campaign, PickRoll("Door", "old-school"), NextAction())
    assert (campaign.state.request.game, check_of(campaign).a) == ("donjon", 7)
    do(campaign, PickRoll("Door", "old-school"), NextAction())
    assert campaign.shown().kind == "initiative"


def test_a_player_who_was_out_takes_part_in_the_next_fight(campaign):
    do(cast(campaign), NewRound(), DropOut(who(campaign, "Elf")), EndFight())
    assert parties(campaign)[0] == ("Elf", 2)


def test_undoing_a_latecomers_draw_leaves_the_round_and_the_request(campaign):
    before = do(cast(campaign), NewRound(), NextAction()).state
    state = do(campaign, Join("Orcs", 2), UndoRoll()).state
    assert (state.request, count_of(state).left) == (before.request, count_of(before).left)
