"""Random tables: pasted, rolled on from any game, and read on the felt."""

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.request import table_request
from dicetray.ui.style.lettering import font

LAIR = "Lair\n2d6\n2-6 2d4 goblins\n7 Nothing\n8-12 An ogre"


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
    ("button", "verdict"), [("Roll Lair", "5 goblins"), ("Roll Lair in secret", "Hidden")]
)
def test_a_table_rolls_from_anywhere_in_two_taps(seat, button, verdict):
    seat.send(KeepTable("", LAIR))
    seat.load(1, 2, 4, 1)
    seat.tap("Tables", button)
    seat.wait(10)
    assert (seat.taps, seat.proof.verdict, seat.request.roll) == (2, verdict, "Test")


def test_a_modifier_shifts_the_roll(seat):
    seat.send(KeepTable("", LAIR))
    seat.tap("Tables", "Lair", "Modifier up")
    seat.roll(3, 3)
    assert seat.proof.verdict == "Nothing"


@pytest.mark.parametrize("size", [(960, 500), (1920, 1080)])
def test_a_long_row_is_read_whole_above_the_felts_edge(sit, size):
    seat, row = sit(size=size), "An ogre, asleep on a heap of old bones, " * 3 + "who snores"
    seat.send(KeepTable("Lair", f"d2\n1 {row}\n2 Nothing"), SetRequest(table_request("Lair")))
    seat.roll(1)
    resting = seat.gm.tray.resting
    (verdict,) = (item for item in resting.items if getattr(item, "text", "") == row)
    metrics = QFontMetricsF(font(verdict.size, verdict.style))
    needed = metrics.boundingRect(QRectF(*verdict.box), Qt.TextFlag.TextWordWrap, row)
    assert 2 * metrics.height() <= needed.height() <= verdict.box.height
    assert all(pose.y + 0.8 * pose.radius < verdict.box.top for _, _, pose in resting.placed)
