"""Tables, turns and encounters, and the log and recap afterwards, in the window."""

import re
from datetime import datetime

import pytest
from dicetray.campaign.modes.delve import DelveSetup
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.setting_up import GoTo, SetUp
from dicetray.campaign.commands.tables import KeepTable, ShowTable
from dicetray.ui.style.lettering import font
from dicetray.ui.widgets.label import Label

LAIR = "Lair\n2d6\n2-6 2d4 goblins\n7 Nothing\n8-12 An ogre"


@pytest.fixture
def inside(seat):
    """The portal has led to a dungeon that has an encounter table."""
    seat.cast()
    seat.send(KeepTable("", LAIR), SetUp(DelveSetup(("Mine", "Crypt"))), GoTo("delve"))
    seat.roll(1, button="Open portal")
    seat.tap("Dungeons", "Encounters in Mine", "Lair", "Close")
    seat.taps = 0
    return seat


def test_a_table_is_read_before_it_is_kept_and_a_bad_one_is_named(seat):
    seat.tap("Tables", "Paste a table")
    sheet = seat.window.sheet
    sheet.text.setPlainText("d8\n1-3 Rats\n5-8 Goblins")
    assert "No row covers 4" in sheet.summary.text() and not sheet.keep_button.isEnabled()
    sheet.text.setPlainText("d4;Level 1;Level 2\n1;Rats;Ghouls\n2-4;Goblins;Troll")
    seat.settle()
    seat.tap("Level 2")
    assert sheet.reading.toPlainText() == "1  ·  25.0%  ·  Ghouls\n2–4  ·  75.0%  ·  Troll"
    seat.tap("Keep")
    seat.roll(3, button="Roll Level 2")
    assert seat.proof.verdict == "Troll"


def test_a_region_is_picked_before_the_table_is_kept(seat):
    seat.tap("Tables", "Paste a table")
    sheet = seat.window.sheet
    sheet.text.setPlainText("Day,Night,Foe\n1-3,1,Elf\n4,2-4,Ogre")
    seat.settle()
    assert sheet.summary.text() == "2 rows on d4, for Day"
    seat.tap("Night")
    assert sheet.reading.toPlainText() == "1  ·  25.0%  ·  Elf\n2–4  ·  75.0%  ·  Ogre"
    seat.tap("Keep")
    seat.roll(2, button="Roll Night")
    assert seat.proof.verdict == "Ogre"


@pytest.mark.parametrize(
    ("button", "verdict"), [("Roll Lair", "5 goblins"), ("Roll Lair privately", "Hidden")]
)
def test_a_table_rolls_from_anywhere_in_two_taps(inside, button, verdict):
    inside.send(GoTo("door"))
    inside.load(1, 2, 4, 1)
    inside.tap("Tables", button)
    inside.wait(10)
    assert (inside.taps, inside.proof.verdict, inside.state.mode) == (2, verdict, "door")


def test_a_modifier_shifts_the_roll(inside):
    inside.tap("Tables", "Lair", "Modifier up")
    inside.roll(3, 3)
    assert inside.proof.verdict == "Nothing"


@pytest.mark.parametrize("mode", ["Door", "Skill", "Delve"])
def test_from_a_turn_to_initiative_a_tap_at_a_time(inside, mode):
    inside.tap(mode, "Next turn")
    assert (inside.button("Next turn").small, inside.rolls) == ("turn 1 · check next", 1)
    inside.roll(1, button="Next turn")
    inside.load(1, 2, 4, 1)
    inside.tap("What comes?")
    inside.wait(10)
    inside.roll(button="Fight")
    (goblin,) = inside.state.characters.scene()
    assert (inside.taps, goblin.count, goblin.number("spear")) == (5, 5, 3)
    assert [(row.label, len(row.pieces)) for row in inside.proof.rows][-2:] == [
        ("Mage", 1),
        ("Goblin", 5),
    ]


def test_with_no_table_yet_an_encounter_asks_for_one_and_an_unknown_foe_is_made(seat):
    seat.send(KeepTable("", LAIR), GoTo("door"))
    seat.roll(1, button="Wandering check")
    seat.tap("What comes?")
    seat.roll(6, 6, button="Roll Lair")
    seat.roll(button="Fight")
    assert [row.label for row in seat.proof.rows] == ["Players", "Ogre"]


def test_each_dungeon_counts_its_rooms_until_the_party_goes_home(inside):
    inside.tap("Rooms up", "Rooms up", "Pay for the map", "Rooms up")
    assert inside.button("Go home").small == "Mine · 3 rooms"
    inside.tap("Go home", "Rooms up")
    inside.roll(2, button="Open portal")
    assert (inside.button("Go home").small, inside.state.bounty.rooms) == ("Crypt · 0 rooms", 2)
    inside.tap("Redo")
    assert inside.state.expedition.place == ""


def test_treasure_is_shared_with_the_remainder_and_dated(inside):
    inside.campaign.clock = lambda: datetime(2030, 2, 1).astimezone()
    inside.tap("Treasure", "1", "0", "3", "Share", "Ledger")
    lines = [one.text() for one in inside.window.sheet.findChildren(Label)]
    assert lines[-2:] == ["1 Feb 2030", "Treasure of 103 sp: 25 sp each to Elf, Dwarf, Thief, Mage"]
    assert inside.state.ledger.remainder == 3


def test_the_log_is_by_night_is_filtered_and_leads_to_a_recap(seat):
    seat.cast()
    seat.settings(players_screen="window")
    for day, name in ((1, "Elf"), (8, "Dwarf"), (8, "Elf")):
        seat.campaign.clock = lambda day=day: datetime(2030, 2, day).astimezone()
        seat.tap(name)
        seat.roll()

    def listed():
        names = (one.accessibleName() for one in seat.buttons())
        return [
            name.split()[-3] if name.startswith("Recap") else name.split()[0]
            for name in names
            if re.match(r"Recap|\w+ \d+ v", name)
        ]

    seat.tap("Log")
    assert listed() == ["8", "Elf", "Dwarf", "1", "Elf"]
    seat.tap("Dwarf")
    assert listed() == ["8", "Dwarf"]
    seat.tap("Recap of Friday 8 February 2030", "Show the players", "Earlier", "Copy as text")
    tv = seat.window.second.screen
    assert (
        QApplication.clipboard().text().startswith("Friday 1 February 2030 · 1 roll\nWho came: Elf")
    )
    assert (
        tv.page.isVisible() and tv.page.accessibleDescription() == QApplication.clipboard().text()
    )
    seat.tap("Close")
    assert tv.tray.isVisible()


@pytest.mark.parametrize("size", [(960, 500), (1920, 1080)])
def test_a_long_row_is_read_whole_above_the_felts_edge(sit, size):
    seat, row = sit(size=size), "An ogre, asleep on a heap of old bones, " * 3 + "who snores"
    seat.send(KeepTable("Lair", f"d2\n1 {row}\n2 Nothing"), ShowTable("Lair"))
    seat.roll(1)
    resting = seat.gm.tray.resting
    (verdict,) = (item for item in resting.items if getattr(item, "text", "") == row)
    metrics = QFontMetricsF(font(verdict.size, verdict.style))
    needed = metrics.boundingRect(QRectF(*verdict.box), Qt.TextFlag.TextWordWrap, row)
    assert 2 * metrics.height() <= needed.height() <= verdict.box.height
    assert all(pose.y + 0.8 * pose.radius < verdict.box.top for _, _, pose in resting.placed)
