"""Undoing a roll undoes that roll, and nothing else."""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.change import changed_fields
from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import DropFoe, MarkHere, RemoveCharacter, Rename
from dicetray.campaign.commands.exploring import (
    GoToPlace,
    LetGo,
    NextTurn,
    SetChecks,
    SetDungeons,
    SetTurn,
    wandering_request,
)
from dicetray.campaign.commands.fighting import EndFight, NewRound, NextAction, StepBack
from dicetray.campaign.commands.ledger import SetBounty
from dicetray.campaign.commands.log import Strike, UndoRoll
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetHouseRule, SetRequest, SetSecret
from dicetray.campaign.commands.successes import Carry, SpendSuccess, SplitAgain
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.request import NO_GAME, PORTAL, Request, table_request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from tests.campaign.evening import actions_left, add, do, in_hand, loaded, roll

EXAMPLES = 1000 if os.environ.get("DICETRAY_LONG") else 25
ANN, BO, ORC, RAT = range(5, 9)


def new_campaign():
    campaign = add(Campaign(Store(None)), "Ann: virility 9, axe d8\nBo: virility 2, bow d6")
    add(campaign, "Orc x3: virility 4, ac 12\nRat: virility 1, ac 10", foes=True)
    do(campaign, SetDungeons(("Tomb", "Mine")), SetChecks(1, False, 3))
    return do(campaign, KeepTable("Lair", "d2\n1 d4 orcs\n2 Nothing"))


def against(roll_name, roller, target, game="donjon"):
    return Request(game, roll_name, (roller,), (target,))


requests = st.one_of(
    st.builds(
        against,
        st.sampled_from(["Test", "Test", "Gather", "Cast", "Damage"]),
        st.sampled_from([ANN, BO]),
        st.sampled_from([ORC, RAT, GM]),
    ),
    st.sampled_from(
        [
            against("Damage", ANN, ORC, "old-school"),
            against("Initiative", ANN, ORC),
            against("Initiative", ANN, ORC, "old-school"),
            Request(NO_GAME, PORTAL),
            wandering_request(secret=False),
            table_request("Lair"),
        ]
    ),
)
rolls = st.tuples(requests, st.integers(0, 99), st.sampled_from([False, False, False, True]))
edits = st.sampled_from(
    [
        *(Carry(ANN), Carry(BO), SpendSuccess(ANN, "dp", BO), SpendSuccess(ANN, "fact")),
        *(SplitAgain(ANN), NextAction(), NextAction(), EndFight(), DropFoe(ORC), LetGo()),
        *(RemoveCharacter(RAT), MarkHere(BO, False), MarkHere(BO, True), Rename(ANN, "Anna")),
        *(SetBounty(3, 10), SetChecks(2, True), SetTurn(7), GoToPlace(), GoToPlace("Mine")),
        SetDungeons(("Cave", "Mine")),
    ]
)
strikes = st.integers(0, 99)  # which of the rolls so far is struck, or restored


def in_force(campaign):
    """All that follows from rolls and edits, with no roll's id."""
    state, count = campaign.state, count_of(campaign.state)
    standing, expedition = state.standing, state.expedition
    encounter = expedition.encounter(standing)
    return {
        "successes": [
            sorted(
                (lot.owner, lot.holder, lot.successes, lot.use, lot.purpose)
                for lot in state.winnings.in_hand(standing, secret)
            )
            for secret in (False, True)
        ],
        "scene": [(band.who, band.standing, band.taken(standing)) for band in state.scene.bands],
        "round": count and (count.round.number, count.up, actions_left(campaign)),
        "place": (state.visit.place, state.visit.turn),
        "encounter": encounter and (encounter.foes,),
        "dungeon": (expedition.every, expedition.secret, expedition.portal, expedition.dungeons),
        "the rest": (state.characters, state.bounty, state.ledger, state.tables),
    }


def play(campaign, step, made):
    """Take one step, unless it is refused. `made` collects the ids of the rolls."""
    first_new = campaign.store.ids.stop
    with suppress(RuleError):
        if isinstance(step, tuple):
            request, seed, secret = step
            campaign.source = Random(seed)
            campaign.apply(RollRequest(replace(request, secret=secret)))
        elif isinstance(step, int):
            do(campaign, *(Strike(made[step % len(made)]) for _ in made[:1]))
        else:
            campaign.source = Random(0)
            campaign.apply(step)
    made.extend(range(first_new, campaign.store.ids.stop))


@settings(max_examples=EXAMPLES, deadline=None)
@given(st.lists(st.tuples(rolls | edits | strikes, st.none() | rolls), min_size=8, max_size=20))
def test_a_campaign_with_undone_rolls_is_as_if_they_were_never_made(steps):
    careful, careless = new_campaign(), new_campaign()
    made, twins = [], []
    for step, mistake in steps:
        play(careful, step, made)
        play(careless, step, twins)
        if mistake:
            play(careless, mistake, [])
            do(careless, UndoRoll(), SetSecret(False))
        assert in_force(careless) == in_force(careful)


@settings(max_examples=EXAMPLES, deadline=None)
@given(st.lists(rolls | edits | strikes, min_size=8, max_size=20), st.lists(strikes, max_size=12))
def test_what_is_in_force_depends_on_which_rolls_stand_and_not_on_their_order(steps, toggles):
    campaign, made, seen = new_campaign(), [], {}
    for step in steps:
        play(campaign, step, made)
    for toggle in (*toggles, *reversed(toggles), *toggles[::2]):
        before = campaign.state
        assert seen.setdefault(before.standing.struck, in_force(campaign)) == in_force(campaign)
        play(campaign, toggle, made)
        assert set(changed_fields(before, campaign.state)) <= {"standing"}
        struck = {entry.id for entry in campaign.store.entries() if entry.struck}
        assert campaign.state.standing.struck == struck


@pytest.mark.parametrize(
    "edit",
    [
        SetBounty(3, 10),
        SetChecks(2, True),
        NextTurn(),
        GoToPlace(),
        SetDungeons(("Cave",)),
        RemoveCharacter(RAT),
    ],
    ids=lambda edit: type(edit).__name__,
)
def test_undoing_a_wandering_check_keeps_what_was_done_since(edit):
    campaign = do(new_campaign(), SetChecks(2, False), GoToPlace("Tomb"), NewRound())
    do(loaded(campaign, 1), NextTurn(), NextTurn(), edit)
    before = in_force(campaign)
    assert campaign.entry(2).is_encounter()
    assert in_force(do(campaign, UndoRoll())) == before | {"encounter": None}


@pytest.fixture
def five_carried():
    campaign = do(new_campaign(), SetHouseRule("donjon", "method", "single"))
    roll(do(campaign, SetRequest(against("Test", ANN, ORC))), 17, 1)
    assert in_hand(do(campaign, Carry(ANN)), "Ann") == (5,)
    return campaign


def test_striking_the_last_two_contests_gives_back_what_the_first_carried(five_carried):
    roll(five_carried, 1, 20)
    roll(five_carried, 1, 20)
    assert in_hand(do(five_carried, Strike(3), Strike(2)), "Ann") == (5,)


def test_two_rolls_that_carried_the_same_successes_cannot_both_stand(five_carried):
    assert roll(five_carried, 1, 20).check.a == roll(do(five_carried, UndoRoll())).check.a == 14
    with pytest.raises(RuleError, match="Roll 3 has used"):
        five_carried.apply(Strike(2))
    assert not do(five_carried, Strike(3), Strike(2)).entry(2).struck


def test_someone_who_is_removed_while_up_does_not_roll():
    campaign = do(loaded(new_campaign(), 20), NewRound(), NextAction())
    assert count_of(campaign.state).up == ANN
    do(campaign, RemoveCharacter(ANN))
    assert (count_of(campaign.state).up, roll(campaign).who) == (None, "Bo")
    assert "Ann" not in dict(actions_left(do(campaign, NextAction(), StepBack())))


@pytest.mark.parametrize(
    "request_",
    [against("Initiative", ANN, ORC), Request(NO_GAME, PORTAL), wandering_request(False)],
)
def test_no_number_of_undone_rolls_pushes_out_the_one_that_stands(request_):
    campaign = loaded(new_campaign())
    before = in_force(do(campaign, RollRequest(request_), SetTurn(3)))
    for _ in range(12):
        do(campaign, RollRequest(request_), UndoRoll())
    assert in_force(campaign) == before


def test_secret_wins_are_not_kept_for_ever():
    campaign = do(loaded(new_campaign()), SetSecret(True))
    for _ in range(30):
        roll(campaign)
    assert len(campaign.state.winnings.lots) <= 21
