"""Campaigns in the window, a second copy, and leaving play that is not saved."""

import threading
from contextlib import closing

import pytest
from PySide6.QtWidgets import QFileDialog

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.storage.data_folder import DataFolder
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from dicetray.ui.app import one_copy
from dicetray.ui.app.close_guard import CloseGuard
from tests.campaign.evening import roll
from tests.campaign.storage.folders import read

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support raise", extend=True)


@pytest.fixture
def first(tmp_path):
    """A first copy, with no window."""
    with closing(Store(tmp_path)) as store:
        yield Campaign(store)


def open_campaigns(seat):
    seat.tap("Menu", "Campaigns")


def start_campaign(seat, name):
    open_campaigns(seat)
    seat.type(seat.window.sheet.name, name)
    seat.tap("Start it")


def stop_saving(seat):
    seat.campaign.store._keeper.writer.connection.execute("PRAGMA query_only = ON")


def save_as(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_a_gm_makes_renames_and_switches_campaigns(sit, tmp_path):
    seat = sit(tmp_path)
    seat.roll()
    seat.settings(theme="light")
    start_campaign(seat, "Friday")
    assert (seat.rolls, seat.state.settings.theme, seat.said) == (0, "light", "Now playing Friday.")
    seat.roll()
    seat.roll()
    with closing(Store(DataFolder(tmp_path).last_open())) as last:
        assert (len(last.ids), last.is_taken) == (2, True)
    open_campaigns(seat)
    seat.tap("Edit First campaign")
    seat.type(seat.window.sheet.name, "friday")
    seat.tap("Rename")
    assert seat.said == "There is already a campaign called Friday."
    seat.type(seat.window.sheet.name, "Tuesday")
    seat.tap("Rename", "Tuesday")
    assert (seat.rolls, seat.window.sheet, DataFolder(tmp_path).last_open()) == (1, None, tmp_path)


def test_a_removed_campaign_leaves_the_list_and_keeps_its_files(sit, tmp_path):
    seat = sit(tmp_path)
    start_campaign(seat, "Trial")
    seat.roll()
    for name in ("Trial", "First campaign"):
        open_campaigns(seat)
        seat.tap(f"Edit {name}")
        assert "Remove" not in [button.text() for button in seat.buttons()]
        seat.key("Esc")
    seat.tap("Menu", "Campaigns", "First campaign", "Menu", "Campaigns", "Edit Trial", "Remove")
    assert list(DataFolder(tmp_path).campaigns().values()) == ["First campaign"]
    (removed,) = (tmp_path / "removed-campaigns").iterdir()
    assert str(removed) in seat.said
    with closing(Store(removed)) as store:
        assert len(store.ids) == 1


def test_a_switch_offers_to_save_unsaved_play(sit, tmp_path, monkeypatch):
    seat = sit(tmp_path / "data")
    stop_saving(seat)
    seat.roll()
    start_campaign(seat, "Friday")
    assert seat.rolls == 1
    save_as(monkeypatch, tmp_path / "copy")
    seat.tap("Save elsewhere")
    assert (seat.rolls, len(read(tmp_path / "copy")[1])) == (0, 1)
    assert not seat.window.trouble.isVisible()


@pytest.mark.parametrize("choice", ["Save elsewhere", "Leave and lose it"])
def test_no_window_closes_over_unsaved_play_without_an_offer(sit, tmp_path, monkeypatch, choice):
    seat = sit(tmp_path / "data")
    CloseGuard(seat.window, seat.window.link, seat.window.files)
    stop_saving(seat)
    seat.roll()
    seat.key("Ctrl+Q")
    seat.tap("Stay")
    assert not seat.window.close()
    seat.settle()
    save_as(monkeypatch, tmp_path / "missing" / "copy")
    seat.tap("Save elsewhere")
    assert seat.window.isVisible() and seat.said.startswith("Cannot back up")
    seat.window.notice.close_up()
    save_as(monkeypatch, copy := tmp_path / "copy")
    seat.button(choice).click()
    assert not seat.window.isVisible()
    assert len(read(copy)[1]) == 1 if choice == "Save elsewhere" else not copy.exists()


def test_the_offer_is_made_over_a_handed_over_screen_too(sit, tmp_path):
    seat = sit(tmp_path)
    CloseGuard(seat.window, seat.window.link, seat.window.files)
    stop_saving(seat)
    seat.tap("Hand over", "Hand over")
    assert not seat.window.close()
    seat.settle()
    seat.tap("Leave and lose it")
    assert not seat.window.isVisible()


def test_a_window_with_nothing_unsaved_closes_at_once(sit, tmp_path):
    seat = sit(tmp_path)
    CloseGuard(seat.window, seat.window.link, seat.window.files)
    seat.roll()
    assert seat.window.close()


def test_a_second_copy_brings_the_first_forward_and_leaves(sit, tmp_path):
    first, opened = sit(tmp_path), []
    start_campaign(first, "Friday")
    one_copy.answer_calls(first.window, first.campaign.store)
    first.window.showMinimized()
    threading.Thread(target=lambda: opened.append(one_copy.open_or_call(tmp_path))).start()
    first.until(lambda: opened)
    assert (opened, first.window.isMinimized()) == ([None], False)


def test_a_second_copy_opens_once_the_first_has_quit(first, tmp_path, monkeypatch):
    def play_and_quit(seconds):
        roll(first)
        first.store.close()

    monkeypatch.setattr(one_copy.time, "sleep", play_and_quit)
    with closing(one_copy.open_or_call(tmp_path)) as store:
        assert (len(store.ids), store.trouble) == (1, "")


def test_a_second_copy_that_gets_no_answer_says_so(first, tmp_path, monkeypatch):
    monkeypatch.setattr(one_copy, "_PATIENCE", 0.2)
    with pytest.raises(RuleError, match="does not answer"):
        one_copy.open_or_call(tmp_path)
