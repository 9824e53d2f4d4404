"""No new name replaces something else, or loses what went by the old one."""

import pytest

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters, KeepNumber, Rename
from dicetray.campaign.commands.exploring import GoToPlace, SetDungeons, SetEncounters
from dicetray.campaign.commands.kept import KeepRoll, RecallRoll
from dicetray.campaign.commands.ledger import SetBounty
from dicetray.campaign.commands.setting_up import OpenOwnRoll, PickGame, SetChoice, SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.request import TABLE, table_request
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import Sum
from tests.campaign.evening import add, check_of, do, roll, who


@pytest.fixture
def campaign(campaign):
    return do(campaign, KeepTable("A", "d2\n1 Ant\n2 Ape"), KeepTable("B", "d2\n1 Bat\n2 Bee"))


@pytest.mark.parametrize("editing", ["A", ""])
@pytest.mark.parametrize("name", ["B", "b ", "B\u200b"])
def test_a_table_cannot_take_anothers_name(campaign, name, editing):
    before = campaign.state
    with pytest.raises(RuleError, match="already a table called B"):
        campaign.apply(KeepTable(name, "d2\n1 Cat\n2 Cow", editing=editing))
    assert campaign.state == before


def test_a_table_whose_own_title_is_taken_gets_a_number(campaign):
    tables = do(campaign, KeepTable("", "B\nd2\n1 Cat\n2 Cow")).state.tables
    assert [one.name for one in tables] == ["A", "B", "B 2"]


def test_all_that_used_a_table_follows_it_to_a_new_name(campaign):
    roll(do(campaign, SetEncounters("Tomb", "A"), SetRequest(table_request("A")), KeepRoll("Roll")))
    do(campaign, KeepTable("C", "d2\n1 Ant\n2 Ape", editing="A"), KeepTable("A", "d2\n1 X\n2 Y"))
    assert campaign.state.expedition.dungeon("Tomb").table == check_of(campaign).name == "C"
    for command in (OpenOwnRoll(TABLE), RecallRoll(campaign.state.kept[0])):
        assert check_of(do(campaign, PickGame(), command)).name == "C"


@pytest.mark.parametrize("name", ["bo", "RAT"])
def test_nobody_can_take_the_name_of_a_character_or_a_foe(campaign, name):
    add(add(campaign, "Ann: axe 1\nBo: axe 2"), "Rat: bite 1", foes=True)
    with pytest.raises(RuleError, match="taken"):
        campaign.apply(Rename(who(campaign, "Ann"), name))


def test_keeping_a_tapped_dp_over_a_number_says_so_and_can_be_undone(campaign):
    before = do(add(campaign, "Ann: axe 1"), SetChoice("dp", Sum((), 6))).state
    change = campaign.apply(KeepNumber(False, "Axe", "Ann"))
    assert change.said == "Ann has axe 6, in place of 1."
    assert do(campaign, change.undo).state == before


def test_pasting_someone_again_says_what_it_replaced_and_can_be_undone(campaign):
    before = add(campaign, "Ann: axe 1, bow 2").state
    assert campaign.apply(AddCharacters(read_characters("Ann: axe 1"))).undo is None
    change = campaign.apply(AddCharacters(read_characters("Ann: axe 5, bow 2, sling 3")))
    assert change.said == "Changed 1 number of Ann's."
    assert do(campaign, change.undo).state == before


def test_a_dungeon_keeps_its_rooms_and_table_when_the_list_is_replaced(campaign):
    do(
        campaign,
        SetDungeons(("Tomb",)),
        GoToPlace("Tomb"),
        SetBounty(3, 10),
        SetEncounters("Tomb", "A"),
    )
    dungeon = do(campaign, SetDungeons(("Mine",)), SetDungeons(("TOMB",))).state.expedition.dungeon(
        "TOMB"
    )
    assert (dungeon.rooms, dungeon.table) == (3, "A")
