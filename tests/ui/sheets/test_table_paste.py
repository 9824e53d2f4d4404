"""Pasting a random table in the window."""

from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.request import table_request
from dicetray.ui.sheets.table_paste import TablePasteSheet

REGIONS = "Encounter,Forest,Hills\n7 (2d6) wolves,1-2,1\nOrcs,3-5,2-4\nTroll,6,—"


def open_paste(seat, text):
    sheet = TablePasteSheet(seat.window.link)
    sheet.open()
    sheet.text.setPlainText(text)
    seat.settle()
    return sheet


def test_the_gm_picks_a_region_and_sees_its_chances(seat):
    sheet = open_paste(seat, REGIONS)
    assert sheet.summary.text() == "3 rows on d6, for Forest"
    seat.tap("Hills")
    assert sheet.reading.toPlainText() == "1  ·  25.0%  ·  7 (2d6) wolves\n2–4  ·  75.0%  ·  Orcs"
    seat.tap("Keep")
    assert [(one.name, one.table.dice.name) for one in seat.state.tables] == [("Hills", "d4")]


def test_a_printed_average_is_not_shown_with_the_roll(seat):
    open_paste(seat, REGIONS)
    seat.tap("Keep")
    seat.send(SetRequest(table_request("Forest")))
    seat.roll(1, 4, 5)
    seat.wait()
    assert seat.proof.verdict == "9 wolves"


def test_a_table_that_is_refused_cannot_be_kept(seat):
    sheet = open_paste(seat, "25% Rats\n70% Bats")
    seat.tap("Keep")
    assert "add up to 95%" in sheet.summary.text()
    assert seat.state.tables == ()
