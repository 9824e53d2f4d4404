from dataclasses import replace

import pytest

from dicetray.mechanics import Contest, Door, Party, Pool, RuleError, Skill
from dicetray.mechanics.initiative.countdown import Countdown, Entrant
from dicetray.table import edits
from dicetray.table.log.check_json import to_json
from dicetray.table.setup import Setup
from dicetray.table.state import SavedRoll, State
from dicetray.table.storage.store import Store
from tests.table.evening import play_an_evening


@pytest.fixture
def evening():
    return replace(play_an_evening(Store(None)).state, hand_over=None)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("  ", "Type a name"),
        ("\u200b\ud83c", "Type a name"),
        ("ZOE\u0308 ", "taken"),
        ("Bo\u200b", "taken"),
        ("x" * 501, "not 501"),
    ],
    ids=["blank", "unseen", "accent", "pasted", "long"],
)
def test_names_that_are_refused(evening, name, message):
    with pytest.raises(RuleError, match=message):
        edits.add_player(evening, name)


def test_a_player_who_returns_has_their_purse_and_a_free_colour(evening):
    state = edits.add_player(edits.remove_player(evening, "Zoë"), "Zoë")
    assert (state.roster[-1], state.delve.cash("Zoë")) == (evening.roster[0], 10)


@pytest.mark.parametrize("name", ["Zoë", "Bo"])
def test_everything_follows_a_new_name(evening, name):
    for mode in ("contest", "initiative"):
        state = replace(evening, setup=replace(evening.setup, mode=mode))
        evening = edits.save_roll(state, mode, name)
    renamed = edits.rename_player(evening, name, "New")
    assert to_json(renamed) == to_json(evening).replace(f'"{name}"', '"New"')


def test_a_new_name_cannot_merge_two_people(evening):
    gone = edits.remove_player(edits.save_roll(evening, "Axe", "Away"), "Away")
    for taken in ("zoë", "Away", "Orcs"):
        with pytest.raises(RuleError, match="taken"):
            edits.rename_player(gone, "Bo", taken)
    assert edits.rename_player(gone, "Bo", "BO").present() == ("Zoë", "BO")


def test_a_new_name_reaches_the_round_that_back_restores(evening):
    old = Countdown("d20", (Entrant("Bo", (9,)), Entrant("Ogre", (4,))))
    state = replace(evening, countdown=old.followed_by(Countdown("d20", (Entrant("Bo", (2,)),))))
    restored = edits.rename_player(state, "Bo", "New").countdown.take_back()
    assert restored.entrants == (Entrant("New", (9,)), Entrant("Ogre", (4,)))
    with pytest.raises(RuleError, match="taken"):
        edits.rename_player(state, "Bo", "Ogre")


def test_naming_a_side_after_the_other_swaps_their_names():
    assert edits.name_side(State(), 0, "gm").setup.contest.names == ("GM", "Player")


@pytest.mark.parametrize(
    "setup",
    [
        Setup(contest=Contest(3, 9, method="pools", tie="coin", names=("GM", "Ann"))),
        Setup("skill", skill=Skill(Pool(tools=2), classic=True, name="Climb")),
        Setup("door", door=Door(Pool(ability=2), retry=True)),
        Setup("initiative", parties=(Party("Ann", 4),), draw="bowl-100"),
        Setup("dice", expression="4d6kh3", target=15, view="at-least"),
        Setup("delve", dungeons=("The Pit",)),
    ],
    ids=lambda setup: setup.mode,
)
def test_any_set_up_can_be_saved_and_recalled(setup):
    (saved,) = edits.save_roll(State(setup=setup), "", "Ann").saved
    assert saved.name == setup.check().title()
    elsewhere = State(setup=Setup("compare", secret=True))
    assert edits.recall_roll(elsewhere, saved).setup == replace(setup, who="Ann")


def test_saving_again_replaces_only_that_players_roll(evening):
    state = edits.save_roll(edits.save_roll(evening, "SWORD", "Zoë"), "Sword", "Bo")
    kept = [(one.name, one.player, one.check["kind"]) for one in state.saved]
    assert kept == [("SWORD", "Zoë", "door"), ("Sword", "Bo", "door")]
    assert edits.forget_roll(state, state.saved[0]).saved == state.saved[1:]


def test_a_recalled_contest_is_its_players_until_someone_takes_their_side():
    state = edits.save_roll(State(), "Axe", "Ann")
    state = edits.recall_roll(state, state.saved[0])
    assert (state.setup.who, state.setup.contest.names) == ("Ann", ("Ann", "GM"))
    assert [edits.name_side(state, place, "Bo").setup.who for place in (0, 1)] == ["", "Ann"]


@pytest.mark.parametrize("check", [{}, {"kind": "contest", "a": 0, "b": 1}, {"kind": "wandering"}])
def test_a_spoilt_saved_roll_is_refused_in_words(check):
    with pytest.raises(RuleError):
        edits.recall_roll(State(), SavedRoll("Axe", "", check))


def test_those_here_take_the_place_of_the_players_party(evening):
    state = edits.add_those_here(State(roster=evening.roster))
    assert state.setup.parties == (Party("Zoë", 3), Party("Bo", 3), Party("Monsters", 3))
    assert edits.add_those_here(state) == state
    with pytest.raises(RuleError, match="Nobody is here"):
        edits.add_those_here(State())
