"""A GM brings a game of their own, and plays it with no Python."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from dicetray.campaign.games import shipped_keys
from tests.ui.games.ships import SHIPS, add_game, bars, paste


def drop(seat, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    seat.window.sheet.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    seat.settle()


def own_texts(seat):
    return [one.text for one in seat.state.games]


def tabs(seat):
    return [seat.state.game(key).name for key in seat.state.tabs if seat.state.game(key)]


def test_a_first_pick_takes_two_taps_and_leaves_only_that_tab(seat):
    assert seat.count_taps("More games", "Percentile") == 2
    assert (seat.request.game, tabs(seat)) == ("percentile", ["Percentile"])
    seat.tap("More games", "Sixes", "More games", "Hide Percentile")
    assert tabs(seat) == ["Sixes"]
    seat.tap("Hide Sixes")
    assert (tabs(seat), "only game left" in seat.said) == (["Sixes"], True)


def test_a_table_that_has_rolled_keeps_its_tabs(seat):
    seat.roll()
    seat.tap("More games", "Sixes")
    assert tabs(seat) == ["Donjon", "Old school", "Sixes"]


def test_an_unshipped_game_is_played_from_sheets_with_its_house_rule(seat):
    add_game(seat)
    assert bars(seat.gm.odds)["Holed"] == 1 - Fraction(3, 6) ** 2
    seat.cast("Petrel: cannon 3, hull 4", "Kraken: guns 1, hull 5")
    seat.tap("Far")
    assert bars(seat.gm.odds)["Holed"] == 1 - Fraction(5, 6) ** 3
    seat.tap("Menu", "House rules", "Yes", "Close")
    seat.roll(2, 6, 1)
    assert seat.proof.verdict == "Holed"
    seat.roll(5, button="Flooding")
    assert (seat.proof.verdict, seat.rolls) == ("7 leaks", 2)
    assert "7" in seat.button("Kraken").small


def test_the_preview_has_each_rolls_bars_and_stores_nothing(seat):
    seat.tap("More games", "Add a game")
    paste(seat, SHIPS)
    assert bars(seat.window.sheet.odds) == {"Holed": Fraction(3, 4), "Splash": Fraction(1, 4)}
    seat.tap("Flooding")
    assert list(bars(seat.window.sheet.odds)) == list("12345678")
    assert own_texts(seat) == []


def test_a_fault_is_marked_at_its_line_and_cannot_be_kept(seat):
    seat.tap("More games", "Add a game")
    paste(seat, SHIPS.replace("+ range", "+ rnge"))
    sheet = seat.window.sheet
    (mark,) = sheet.text.extraSelections()
    assert "rnge" in mark.cursor.selectedText()
    assert "Did you mean `range`?" in sheet.odds.message
    seat.tap("Keep", "Close", "More games", "Add a game")
    assert (own_texts(seat), "rnge" in seat.window.sheet.text.toPlainText()) == ([], True)


@pytest.mark.parametrize("way", ["dropped on the list", "dropped on the sheet", "opened"])
def test_a_file_from_windows_is_read(seat, tmp_path, monkeypatch, way):
    (file := tmp_path / "ships.toml").write_text(SHIPS, encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    seat.tap("More games")
    if way != "dropped on the list":
        seat.tap("Add a game")
    if way == "opened":
        seat.tap("Open a file")
    else:
        drop(seat, file)
    seat.tap("Keep")
    assert (own_texts(seat), seat.request.roll) == ([SHIPS], "Broadside")


def test_each_shipped_game_can_be_copied_and_previews_every_roll(seat):
    for key in shipped_keys():
        game = seat.state.game(key)
        seat.tap("More games", f"Copy {game.name}")
        sheet = seat.window.sheet
        for roll in game.rolls:
            sheet.show_roll(roll.name)
            seat.until(lambda: not seat.controller.odds.busy)
            assert sheet.odds.forecast or roll.rule == "portal", (key, sheet.odds.message)
        seat.tap("Close")
    seat.tap("More games", "Copy Sixes", "Keep")
    assert (seat.state.game().name, seat.state.game("sixes").name) == ("Our Sixes", "Sixes")


def test_editing_and_removing_change_no_roll_in_the_log_and_can_be_undone(sit, tmp_path):
    seat = sit(tmp_path)
    add_game(seat)
    seat.tap("Far")
    seat.roll(6, 1)
    before = seat.last.line(), seat.last.check.odds()
    edited = SHIPS.replace("Holed", "Struck").replace("Far = 0", "Long = -2")
    seat.tap("More games", "Edit Ships")
    paste(seat, edited)
    seat.tap("Keep")
    seat.roll(4, 1)  # the range that was picked has gone, so it is the first one
    assert seat.proof.verdict == "Struck"
    seat.tap("More games", "Edit Ships", "Remove")
    assert (own_texts(seat), seat.request.game) == ([], "donjon")
    seat.touch(seat.window.notice.undo)
    assert (own_texts(seat), tabs(seat)[0]) == ([edited], "Ships")
    seat.tap("More games", "Edit Ships", "Remove")
    seat.close()
    first = sit(tmp_path).campaign.entry(1)
    assert (first.line(), first.check.odds()) == before


def test_an_edit_can_be_undone(seat):
    add_game(seat)
    seat.tap("More games", "Edit Ships")
    paste(seat, SHIPS.replace("Broadside", "Volley"))
    seat.tap("Keep")
    assert seat.request.roll == "Volley"
    seat.touch(seat.window.notice.undo)
    seat.roll(6, 6)
    assert (own_texts(seat), seat.proof.verdict) == ([SHIPS], "Holed")


def test_a_game_is_saved_as_a_file_but_never_over_the_campaign(sit, tmp_path, monkeypatch):
    seat = sit(tmp_path / "data")
    add_game(seat)
    seat.tap("More games", "Edit Ships")
    paths = iter([tmp_path / "ships.toml", tmp_path / "data" / "table.sqlite"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(paths)), ""))
    seat.tap("Save as a file")
    assert (tmp_path / "ships.toml").read_text("utf-8") == SHIPS
    seat.tap("Save as a file")
    assert "one of a campaign's own files" in seat.said


def test_a_game_goes_into_a_backup(sit, tmp_path):
    seat = sit(tmp_path / "here")
    add_game(seat)
    seat.window.files.back_up(tmp_path / "copy.sqlite")
    other = sit(tmp_path / "there")
    other.window.files.restore(tmp_path / "copy.sqlite")
    other.roll(6, 6)
    assert (own_texts(other), other.proof.verdict) == ([SHIPS], "Holed")
