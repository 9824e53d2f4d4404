"""Turns, wandering checks, encounters and treasure."""

from fractions import Fraction

import pytest

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters, DropFoe, MarkHere, SetCount
from dicetray.campaign.commands.exploring import (
    GoToPlace,
    LetGo,
    NextTurn,
    RollWhatComes,
    SetChecks,
    StartFight,
    wandering_request,
)
from dicetray.campaign.commands.fighting import EndFight, NewRound, NextAction
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import PickGame, PickRoll, SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.request import TREASURE, dice_request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.view import Audience, screen_view
from dicetray.mechanics import RuleError
from tests.campaign.evening import actions_left, add, do, loaded, roll, who
from tests.campaign.parties import offered

LAIR = "d4\n1 2 goblins\n2 1d6 wolves\n3 Nothing\n4 1 goblin and 2 wolves"


@pytest.fixture
def campaign(campaign):
    add(campaign, "Ann: str 12\nBo: str 9")
    do(campaign, AddCharacters(read_characters("Goblin x4: ac 12\nOgre: ac 15"), foes=True))
    return do(campaign, PickGame("old-school"), KeepTable("Lair", LAIR), GoToPlace("Tomb"))


def waiting(campaign):
    return campaign.state.expedition.encounter(campaign.state.standing)


def meet(campaign, *faces):
    """A wandering check hits, and the table is rolled with these faces."""
    do(loaded(campaign, 1, *faces), RollRequest(wandering_request(False)), RollWhatComes("Lair"))
    return campaign


def scene(campaign):
    return list(map(campaign.state.label, campaign.state.scene.ids()))


@pytest.mark.parametrize(("every", "checks"), [(2, 3), (3, 2), (0, 0)])
def test_a_check_falls_on_every_so_many_turns(campaign, every, checks):
    do(campaign, SetChecks(every, False), *[NextTurn()] * 6)
    assert (campaign.state.visit.turn, len(campaign.store.ids)) == (6, checks)


def test_the_wandering_chance_is_also_a_forced_doors(campaign):
    do(loaded(campaign, 3), SetChecks(1, False, 2), NextTurn())
    assert (campaign.shown().check.odds()["encounter"], waiting(campaign)) == (Fraction(1, 3), None)
    roll(do(campaign, PickRoll("Door")), 5)
    assert waiting(do(loaded(campaign, 2), Choose("force"))).roll == 2


def test_an_encounter_waits_through_surprise_distance_and_reaction(campaign):
    before = waiting(meet(campaign, 2, 5))
    rolls = {"Surprise": (3, 2), "Distance": (3, 4), "Reaction": (1, 1)}
    outcomes = [roll(do(campaign, PickRoll(name)), *rolls[name]).outcome for name in rolls]
    assert (outcomes, waiting(campaign)) == (["Foes surprised", "70", "Hostile"], before)
    assert scene(do(campaign, StartFight())) == ["Wolves ×5"]
    assert (waiting(campaign), campaign.shown().kind) == (None, "sides")


def test_an_encounter_ends_when_it_is_let_go_or_the_table_brings_nobody(campaign):
    assert waiting(do(meet(campaign, 1), LetGo())) is None
    assert (waiting(meet(campaign, 3)), scene(campaign)) == (None, [])


def test_an_encounter_does_not_follow_the_party_home(campaign):
    assert waiting(do(meet(campaign, 1), GoToPlace())) is None


def test_two_goblins_join_the_four_that_are_fighting(campaign):
    goblin = who(campaign, "Goblin")
    before = do(campaign, MarkHere(goblin, True), NewRound(), NextAction()).state
    state = do(meet(campaign, 1), StartFight()).state
    assert (scene(campaign), state.characters, state.fight) == (
        ["Goblin ×6"],
        before.characters,
        before.fight,
    )


def test_two_goblins_come_alone_once_the_last_fight_is_over(campaign):
    do(campaign, MarkHere(who(campaign, "Ogre"), True), NewRound(), EndFight())
    assert scene(do(meet(campaign, 1), StartFight())) == ["Goblin ×2"]
    assert campaign.state.characters.find("Goblin").count == 4


@pytest.mark.parametrize("game", ["old-school", "donjon", "fifth-edition"])
def test_several_kinds_join_a_round_without_starting_it_again(campaign, game):
    do(campaign, PickGame(game), MarkHere(who(campaign, "Ogre"), True), NewRound(), NextAction())
    before = count_of(campaign.state)
    after = count_of(do(meet(campaign, 4), StartFight()).state)
    assert (after.round.number, after.up) == (1, before.up)
    assert {"Goblin", "Wolves"} <= set(dict(actions_left(campaign)))


@pytest.mark.parametrize(
    ("table", "foes"),
    [
        ("d2\n1-2 3 rats (AC 12, bite 1d3, ML 8)", {"Rats": {"ac": 12, "bite": "1d3", "ml": 8}}),
        (
            "d2\n1 Owlbear (AC 15, Att 2 x claw (1d8), 1 x bite (1d6))\n2 Nothing",
            {"Owlbear": {"ac": 15, "claw": "1d8", "bite": "1d6"}},
        ),
        (
            "d2\n1-2 2 kobolds led by an orc (hp 5, AC 14)",
            {"Kobolds": {}, "Orc": {"hp": 5, "ac": 14}},
        ),
        (
            "d2\n1 2 hobwolves (AC 15) and 2 wolves (AC 13)\n2 Nothing",
            {"Hobwolves": {"ac": 15}, "Wolves": {"ac": 13}},
        ),
        ("d2\n1 Orcs. AC 13. Axe 1d8.\n2 Nothing", {"Orcs": {"ac": 13, "axe": "1d8"}}),
        ("d2 | Who | AC | Damage\n1-2 | Troll | 15 | 1d8", {"Troll": {"ac": 15, "damage": "1d8"}}),
        ("d2\n1-2 An ogre (AC 9)", {"Ogre": {"ac": 15}}),  # its own card stands
    ],
)
def test_a_new_foe_takes_its_numbers_from_the_row(campaign, table, foes):
    do(campaign, KeepTable("Den", table))
    do(loaded(campaign, 1), RollRequest(wandering_request(False)), RollWhatComes("Den"))
    state = do(campaign, StartFight()).state
    came = (state.characters[one] for one in state.scene.ids())
    assert {one.name: dict(one.person.numbers) for one in came} == foes


def test_a_foes_count_is_also_the_scenes_until_one_has_fallen(campaign):
    goblin = who(campaign, "Goblin")
    assert scene(do(campaign, MarkHere(goblin, True), SetCount(goblin, 6))) == ["Goblin ×6"]
    assert scene(do(campaign, DropFoe(goblin), SetCount(goblin, 9))) == ["Goblin ×5"]


def test_each_kind_that_comes_late_draws_in_a_row_of_its_own(campaign):
    do(campaign, PickGame("donjon"), MarkHere(who(campaign, "Ogre"), True), NewRound())
    proof = do(meet(campaign, 4), StartFight()).shown().shown.proof
    assert [row.label for row in proof.rows] == ["Goblin", "Wolves"]
    assert proof.verdict == "Goblin and Wolves join"
    for row in proof.rows:
        numbers = [number for name, number in actions_left(campaign) if name == row.label]
        assert numbers == [piece.value for piece in row.pieces]


def test_treasure_as_dice_is_shared_once(campaign):
    roll(do(campaign, SetRequest(dice_request("3d6×100").with_choices({TREASURE: True}))), 1, 2, 4)
    (share,) = screen_view(campaign, Audience.GM).follow_ups
    assert do(campaign, share.command).state.ledger.cash(who(campaign, "Bo")) == 350
    assert offered(campaign) == []
    with pytest.raises(RuleError, match="already been shared"):
        campaign.apply(share.command)


def test_an_encounter_with_no_table_is_fought_with_the_foes_that_the_gm_brought_in(campaign):
    do(loaded(campaign, 1), RollRequest(wandering_request(False)))
    assert scene(do(campaign, MarkHere(who(campaign, "Ogre"), True), StartFight())) == ["Ogre"]
