"""Characters' cards: in the preview of a paste, and on their own sheet."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from dicetray.campaign.commands.setting_up import PickGame
from dicetray.ui.sheets.character import CharacterSheet
from dicetray.ui.sheets.character_paste import CharactersPasteSheet
from dicetray.ui.widgets.number_card import NumberCard

PARTIES = Path(__file__).parents[2] / "parties"


def open_paste(seat, text=""):
    sheet = CharactersPasteSheet(seat.window.link, False, lambda: sheet.dismiss())
    sheet.open()
    sheet.text.setPlainText(text)
    seat.settle()
    return sheet


def open_card(seat, line):
    seat.cast(line, "")
    sheet = CharacterSheet(seat.window.link, seat.state.characters.roster()[0], lambda: None)
    sheet.open()
    seat.settle()
    return sheet


def roster(seat):
    return {one.name: list(one.written().numbers) for one in seat.state.characters.roster()}


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(widget.rect().center()), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), *how))


@pytest.mark.parametrize(("numbers", "scrolls"), [(22, False), (40, False), (100, True)])
def test_a_card_shows_every_number_at_once_on_tiles_fit_for_a_finger(qtbot, numbers, scrolls):
    card = NumberCard()
    qtbot.addWidget(card)
    card.setFixedSize(850, 300)
    card.display([(f"number {n}", n) for n in range(numbers)], lit={"number 3"})
    card.show()
    tiles = list(card.tiles.values())
    assert (card.verticalScrollBar().maximum() > 0) == scrolls
    assert all(min(tile.width(), tile.height()) >= 48 for tile in tiles)
    assert tiles == sorted(tiles, key=lambda tile: (tile.y(), tile.x()))
    assert [tile.text() for tile in tiles if tile.lit] == ["number 3"]
    with qtbot.waitSignal(card.tapped) as tapped:
        tiles[5].click()
    assert tapped.args == ["number 5"]


def test_a_file_is_dropped_or_opened(seat, monkeypatch):
    sheet = open_paste(seat, "Old: sword 1")
    drop(sheet, PARTIES / "donjon.txt")
    assert sheet.summary.text() == "4 new"
    drop(sheet.text.viewport(), PARTIES / "old-school.tsv")
    assert sheet.summary.text() == "6 new"
    path = str(PARTIES / "donjon.txt")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (path, ""))
    seat.tap("Open a file", "Keep")
    assert list(roster(seat)) == ["Dwarf", "Mage", "Thief", "Cleric"]


def test_a_file_that_cannot_be_read_leaves_the_text_alone(seat, tmp_path):
    sheet = open_paste(seat, "Elf: sword 7")
    sheet.LIMIT = 20
    (tmp_path / "long").write_text("x" * 21)
    (tmp_path / "latin").write_bytes(b"Zo\xeb")
    for names, cause in (
        (["long"], "too long"),
        (["latin"], "UTF-8"),
        (["absent"], "Cannot read"),
        (["long", "latin"], "one file at a time"),
    ):
        drop(sheet, *(tmp_path / name for name in names))
        assert cause in sheet.summary.text()
        assert sheet.text.toPlainText() == "Elf: sword 7"


def test_a_fault_is_marked_at_its_line(seat):
    sheet = open_paste(seat, "Elf: sword 7\nDwarf: axe nine")
    assert [mark.cursor.selectedText() for mark in sheet.text.extraSelections()] == [
        "Dwarf: axe nine"
    ]
    sheet.text.setPlainText("Elf: sword 7")
    assert sheet.text.extraSelections() == []


def test_the_preview_says_what_was_left_out_and_what_was_not_found(seat):
    seat.send(PickGame("old-school"))
    sheet = open_paste(seat, "Elf: ranger, save 14")
    assert sheet.reading.toPlainText() == "Left out: ranger"
    assert sheet.not_found.text() == "Not found: ac"
    seat.type(sheet.editor.name, "AC")
    seat.type(sheet.editor.value, "14")
    seat.tap("Add")
    assert not sheet.not_found.isVisible()


def test_a_number_that_is_stored_already_is_not_missing_from_an_update(seat):
    seat.send(PickGame("old-school"))
    seat.cast("Elf: ac 14, save 14", "")
    sheet = open_paste(seat, "Elf: hp 9")
    assert (sheet.summary.text(), sheet.not_found.isVisible()) == ("0 new, 1 updated", False)


def test_a_line_typed_under_people_says_what_it_leaves_out(seat):
    seat.tap("People")
    seat.type(seat.window.sheet.name, "Elf: ranger, hp 4")
    assert seat.window.sheet.reading.text() == "Elf: hp 4 (left out: ranger)"


def test_a_paste_past_the_limit_is_refused_unread(seat):
    sheet = open_paste(seat, "Elf: sword 7")
    QApplication.clipboard().setText("x" * (sheet.LIMIT + 1))
    seat.tap("Paste")
    assert "at most 2,000,000 characters" in sheet.summary.text()
    assert sheet.text.toPlainText() == "Elf: sword 7"


def test_a_reading_is_corrected_before_it_is_kept(seat):
    sheet = open_paste(seat, "Elf: sword 7, dodge 5, age 90\nRules: page 4\nDwraf: axe 9")
    seat.tap("sword", "One more", "age", "Drop", "Rules", "Drop person", "Dwraf")
    sheet.text.appendPlainText("Mage: staff 2")
    seat.type(sheet.name, "elf")
    seat.tap("Keep")
    assert "in this list already" in seat.said and not roster(seat)
    seat.type(sheet.name, "Dwarf")
    seat.tap("Keep")
    assert roster(seat) == {
        "Elf": [("sword", 8), ("dodge", 5)],
        "Dwarf": [("axe", 9)],
        "Mage": [("staff", 2)],
    }


def test_one_number_is_changed_added_or_dropped_on_the_card(seat):
    editor = open_card(seat, "Mage: staff 2, spell 11, wand d4").editor
    seat.tap("spell", "One less", "staff")
    seat.type(editor.value, "d6+spell")
    seat.tap("wand", "Drop")
    seat.type(editor.name, "Cast")
    seat.type(editor.value, "spell + 2")
    seat.key("Return")
    assert roster(seat) == {"Mage": [("staff", "d6+@spell"), ("spell", 10), ("cast", "spell + 2")]}
    assert [tile.value for tile in editor.card.tiles.values()] == ["d6+10", "10", "12"]


def test_a_change_that_would_lose_or_break_a_number_is_refused(seat):
    editor = open_card(seat, "Mage: staff 2, spell 11, cast spell + staff").editor
    before = roster(seat)
    seat.tap("spell", "Drop")
    assert "“cast” needs a number named “spell”" in seat.said
    seat.type(editor.name, "staff")
    seat.key("Return")
    assert "already" in seat.said
    assert roster(seat) == before
