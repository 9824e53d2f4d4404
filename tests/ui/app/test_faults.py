"""Storage faults as the window shows them. The storage tests cause each one for real."""

import csv
import pkgutil
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib import import_module

from PySide6.QtWidgets import QFileDialog

import dicetray.ui
from dicetray.campaign.storage.database import FILE_NAME
from dicetray.ui.app.error_log import ErrorReporter
from dicetray.ui.system.guard import overrides


def test_a_restart_finds_the_campaign_as_it_was(sit, tmp_path):
    seat = sit(tmp_path)
    seat.add_players("Ada")
    seat.tap("Menu", "Settings", "Light", "Close", "Initiative")
    seat.roll()
    seat.tap("Next")
    seat.key("3")
    seat.load(4)
    seat.tap("Roll")  # and the window goes in mid-throw
    state, turns = seat.state, seat.gm.fight.turns.turns
    seat.close()
    again = sit(tmp_path)
    assert (again.state, again.gm.fight.turns.turns, again.said) == (state, turns, "")
    assert again.proof.verdict == "The door is stuck"
    again.tap("Leave it")
    assert again.campaign.entry(2).verdict == "The door stays shut"


def test_a_restart_in_a_hand_over_gives_no_second_roll(sit, tmp_path):
    seat = sit(tmp_path)
    seat.tap("Hand over", "Hand over", "Turn", "Roll")
    seat.close()
    again = sit(tmp_path)
    again.key("Space")
    assert again.rolls == 1 and again.proof.verdict == again.campaign.entry(1).verdict


def test_a_damaged_file_is_named_and_the_first_space_rolls(sit, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 500)
    seat = sit(tmp_path)
    (aside,) = tmp_path.glob("damaged-*.sqlite")
    assert str(aside) in seat.said
    seat.key("Space")
    assert seat.rolls == 1 and not seat.window.trouble.isVisible()


def plays_unsaved(seat):
    seat.roll()
    assert seat.proof.verdict and seat.window.trouble.isVisible()
    assert seat.window.trouble.text().startswith("Not being saved")
    return seat.window.trouble.text()


def test_a_newer_file(sit, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 99")
    assert "newer" in plays_unsaved(sit(tmp_path))


def test_a_folder_that_cannot_be_made(sit, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in plays_unsaved(sit(tmp_path / "file" / "data"))


def test_a_disk_that_stops_taking_writes_and_recovers(sit, tmp_path):
    seat = sit(tmp_path)
    connection = seat.campaign.store._keeper.writer.connection
    connection.execute("PRAGMA query_only = ON")
    plays_unsaved(seat)
    connection.execute("PRAGMA query_only = OFF")
    seat.roll()
    assert not seat.window.trouble.isVisible()
    assert connection.execute("SELECT count(*) FROM rolls").fetchone() == (2,)


def test_an_unexpected_exception_is_written_down_and_play_goes_on(sit, tmp_path):
    seat = sit(tmp_path)
    seat.tap("Roll")
    ErrorReporter(seat.window)(KeyError, KeyError("planted"), None)
    seat.settle()
    report = tmp_path / "dicetray-errors.log"
    assert "planted" in report.read_text() and str(report) in seat.said
    seat.key("Space")
    assert seat.rolls == 2


def test_an_exception_in_painting_does_not_crash_qt(seat, qtbot, monkeypatch):
    monkeypatch.setattr(
        "dicetray.ui.tray.painters.plain.painter.PlainPainter.paint", lambda *_: 1 / 0
    )
    with qtbot.captureExceptions() as caught:
        seat.gm.tray.repaint()
    monkeypatch.undo()
    assert [kind for kind, _, _ in caught] == [ZeroDivisionError]


def test_every_method_that_qt_calls_is_guarded():
    found = pkgutil.walk_packages(dicetray.ui.__path__, "dicetray.ui.")
    members = [one for each in found for one in vars(import_module(each.name)).values()]
    ours = {
        one for one in members if isinstance(one, type) and one.__module__.startswith("dicetray")
    }
    methods = [getattr(cls, name) for cls in ours for name in overrides(cls)]
    assert len(methods) > 50
    assert [method for method in methods if not hasattr(method, "__wrapped__")] == []


def test_the_log_is_exported_from_the_window(seat, tmp_path, monkeypatch):
    seat.roll(20, 8, 1, 10, 8)
    for path in (tmp_path / "missing" / "log.csv", tmp_path / "log.csv"):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, path=path: (str(path), ""))
        seat.key("Esc", "Ctrl+,")
        seat.tap("Export CSV")
        seat.until(lambda: not seat.window.sheet)
        assert seat.said.startswith("Exported 1 roll" if path.exists() else "Cannot write")
    (row,) = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert row["verdict"] == "Player wins · 3 successes"


def test_a_long_export_shows_its_progress_and_can_be_cancelled(seat, tmp_path, monkeypatch):
    seat.roll()
    for number in range(2, 5001):
        seat.campaign.store.save(seat.state, replace(seat.campaign.entry(1), id=number))
    path = tmp_path / "log.csv"
    path.write_text("last week's")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    seat.tap("Menu", "Settings", "Export CSV")
    assert seat.window.sheet.progress.text().endswith(" of 5,000 rolls")
    seat.window.sheet.done.click()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("last week's", [path])


def test_backing_up_and_restoring_from_settings(sit, tmp_path, monkeypatch):
    seat, backup = sit(tmp_path / "data"), tmp_path / "backup.sqlite"
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(backup), ""))
    seat.roll()
    seat.tap("Menu", "Settings", "Back up", "Light", "Close")
    seat.roll()
    seat.tap("Menu", "Settings", "Restore")
    assert (seat.gm.rolls.log.rowCount(), seat.state.settings.theme) == (1, "light")
    backup.write_text("not a table")
    seat.tap("Restore")
    assert str(backup) in seat.said and seat.rolls == 1


def test_the_file_alone_holds_everything_after_a_rest(sit, tmp_path):
    seat, copy = sit(tmp_path / "data"), tmp_path / "copy"
    seat.roll()
    seat.until(lambda: not seat.controller._rest.isActive())
    copy.mkdir()
    shutil.copy(tmp_path / "data" / FILE_NAME, copy)
    assert sit(copy).rolls == 1


def test_a_second_copy_gives_a_handed_over_player_no_roll(sit, tmp_path):
    first = sit(tmp_path)
    first.tap("Hand over", "Hand over")
    second = sit(tmp_path)
    second.key("Space")
    assert second.rolls == 0 and "cannot take this roll" in second.face.over.text()
