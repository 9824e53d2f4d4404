"""A dungeon in the window: the portal, turns, encounters and pay."""

from datetime import datetime

import pytest
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.tables import KeepTable
from dicetray.ui.widgets.label import Label

LAIR = "Lair\n2d6\n2-6 2d4 goblins\n7 Nothing\n8-12 An ogre"


@pytest.fixture
def inside(seat):
    """The portal has led to a dungeon that has an encounter table."""
    seat.cast()
    seat.send(KeepTable("", LAIR), SetDungeons(("Mine", "Crypt")))
    seat.tap("Old school", "Portal")
    seat.roll(1)
    seat.tap("The dungeon", "Dungeons", "Encounters in Mine", "Lair", "Close")
    seat.taps = 0
    return seat


def test_from_a_turn_to_initiative_a_tap_at_a_time(inside):
    inside.tap("Next turn")
    assert (inside.button("Next turn").small, inside.rolls) == ("turn 1 · check next", 1)
    inside.roll(1, button="Next turn")
    inside.load(1, 2, 4, 1)
    inside.tap("What comes?")
    inside.wait(10)
    inside.roll(button="Fight")
    assert (inside.taps, inside.gm.gold.text()) == (4, "Next")
    assert [inside.state.label(who) for who in inside.state.scene.ids()] == ["Goblin ×5"]


def test_the_rolls_about_a_secret_encounter_are_secret(inside):
    inside.tap("The dungeon")
    inside.roll(1, button="Secret check")
    inside.settings(players_screen="window")
    inside.roll(button="Surprise")
    assert (inside.last.what, inside.last.hidden) == ("Surprise", True)
    inside.tap("More rolls", "Reaction")
    assert inside.request.secret


def test_the_players_screen_has_the_doors_choice_and_its_risk(inside):
    inside.settings(players_screen="window")
    inside.tap("Door")
    inside.roll(*[5] * inside.check.pool.size)
    told = inside.window.second.screen.sentence.text()
    assert told == "Leave it   or   Force it: 1 check, 16.7% risk"


@pytest.mark.parametrize("button", ["Roll Lair", "Lair"])
def test_with_no_table_yet_an_encounter_asks_for_one_and_an_unknown_foe_is_made(seat, button):
    seat.send(KeepTable("", LAIR))
    seat.tap("Old school")
    seat.roll(1, button="Wandering check")
    seat.tap("What comes?")
    seat.roll(6, 6, button=button)
    seat.roll(button="Fight")
    assert {turn.name for turn in seat.gm.fight.turns.turns} == {"Players", "Ogre"}


def test_each_dungeon_counts_its_rooms_until_the_party_goes_home(inside):
    place = inside.button("The dungeon")
    inside.tap("Rooms up", "Rooms up", "The dungeon", "Pay for the map", "Close", "Rooms up")
    assert (place.text(), place.small) == ("Mine", "3 rooms")
    inside.tap("The dungeon", "Go home", "Rooms up", "Portal")
    inside.roll(2)
    assert (place.text(), place.small, inside.state.bounty.rooms) == ("Crypt", "0 rooms", 2)
    inside.tap("Undo")
    assert place.small == "at home"


def test_treasure_is_shared_with_the_remainder_and_dated(inside):
    inside.campaign.clock = lambda: datetime(2030, 2, 1).astimezone()
    inside.tap("The dungeon", "Treasure", "1", "0", "3", "Share", "The dungeon", "Ledger")
    lines = [one.text() for one in inside.window.sheet.findChildren(Label)]
    assert lines[-2:] == [
        "1 Feb 2030",
        "Treasure of 103 sp: 25 sp each to Elf, Dwarf, Thief, Mage, "
        "with 3 sp kept for the next payout",
    ]
    assert inside.state.ledger.remainder == 3


def test_the_portal_reads_a_pasted_list(seat):
    seat.tap("Old school", "Portal")
    assert "list some dungeons" in seat.proof.reason
    seat.tap("Dungeons")
    QApplication.clipboard().setText("• Tomb\r\n\r\n- Château Noir\r\n3. Mine\r\n")
    seat.window.sheet.text.paste()
    seat.tap("Keep")
    seat.roll(2)
    assert seat.proof.verdict == "Château Noir"


def test_paying_spending_and_taking_back(seat):
    seat.add_players("Ada", "Bo", "Cy", "Di")
    seat.tap("People", "Here", "Close", "Old school", "Next turn", "Rooms up", "Rooms up")
    seat.tap("The dungeon", "Pay for the map")
    assert [seat.button(name).small for name in ("Ada", "Bo")] == [
        "0 sp · 0 XP",
        "6 sp · 0 XP",
    ]
    seat.tap("Bo", "7", "Spend")
    assert "cannot spend 7" in seat.said
    seat.tap("Clear", "4", "Spend", "The dungeon")
    assert seat.button("Bo").small == "2 sp · 4 XP"
    seat.tap("Ledger", "Take back", "Close", "The dungeon")
    assert seat.button("Bo").small == "6 sp · 0 XP"


@pytest.mark.parametrize(
    "way_in",
    [
        ["Portal", "Roll"],
        ["Portal", "Dungeons", "Go there", "Close"],
        ["The dungeon", "Dungeons", "Go there", "Close"],
        ["The dungeon", "Open the portal", "Roll"],
        ["The dungeon", "Open the portal", "Dungeons", "Go there", "Close"],
        ["Next turn"],
    ],
)
def test_in_a_dungeon_space_is_next_turn(seat, way_in):
    seat.send(SetDungeons(("Mine", "Crypt")))
    seat.count_taps("Old school", *way_in)
    before = seat.state.visit
    seat.load(6)
    assert seat.gm.gold.text() == "Next turn"
    seat.key("Space")
    assert (seat.state.visit.place, seat.state.visit.turn) == (before.place, before.turn + 1)


def test_an_encounter_waits_through_surprise_distance_and_reaction(inside):
    inside.roll(1, button="Wandering check")
    inside.count_taps("Surprise", "Distance", "Reaction")
    assert (inside.rolls, inside.gm.gold.text()) == (5, "What comes?")
    inside.tap("Let it go")
    assert inside.gm.gold.text() == "Next turn"


def test_treasure_can_be_dice(inside):
    inside.load(2, 3)
    inside.count_taps("The dungeon", "Treasure", "2", "d", "6", "×", "1", "00", "Share")
    inside.count_taps("Share", "The dungeon")
    assert inside.button("Elf").small == "125 sp · 0 XP"
