"""What other programs do to the folder: deleting, replacing and copying its files."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.hand_over import TurnScreen
from dicetray.campaign.storage.store import Store
from tests.campaign.evening import do, roll
from tests.campaign.storage.folders import CAMPAIGN, campaign_1_in, held, lengthen, read

posix = pytest.mark.skipif(sys.platform == "win32", reason="open files cannot be deleted there")


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture
def playing(evening, start):
    """A table with a roll that is still only in the -wal."""
    roll(campaign := start())
    return campaign


def alone(path, elsewhere):
    return read(shutil.copyfile(path, elsewhere / "alone.sqlite"))


def crash(campaign, folder):
    """The table's files as a crash would leave them, in another folder."""
    for name in ("table.sqlite", "table.sqlite-wal"):
        shutil.copyfile(campaign.store.folder / name, folder / name)
    return folder / "table.sqlite"


@posix
@pytest.mark.parametrize("names", ["*", "table.sqlite", "table.sqlite*", "the folder"])
@pytest.mark.parametrize("then", [roll, Campaign.rest, lambda campaign: campaign.store.close()])
def test_a_deleted_campaign_is_written_out_again_whole(playing, path, names, then):
    before = held(playing.store)[1]
    for gone in path.parent.glob(names):
        gone.unlink()
    if names == "the folder":
        shutil.rmtree(path.parent)
    then(playing)
    state, entries = read(path)
    assert (state, entries[:14], len(entries)) == (playing.state, before, len(playing.store.ids))
    assert (playing.store.trouble, "written out again" in playing.store.notice) == ("", True)


@posix
def test_a_folder_that_is_swapped_for_its_copy_is_played_on(playing, path, elsewhere):
    shutil.copytree(path.parent.rename(elsewhere / "old"), path.parent)
    roll(playing)
    assert (read(path), playing.store.trouble, playing.store.notice) == (
        held(playing.store),
        "",
        "",
    )


@posix
@pytest.mark.parametrize("how", ["the folder", "the file", "in place"])
def test_another_campaign_in_its_place_is_never_overwritten(playing, path, elsewhere, how):
    other = campaign_1_in(elsewhere)
    Store(elsewhere).close()
    theirs = other.read_bytes()
    if how == "the folder":
        shutil.rmtree(path.parent)
        shutil.copytree(elsewhere, path.parent)
    else:
        (shutil.copyfile if how == "in place" else os.replace)(other, path)
    for _ in range(2):
        roll(playing)
        playing.rest()
        assert "changes that this window lacks" in playing.store.trouble
    playing.store.back_up(elsewhere / "ours")
    assert read(elsewhere / "ours") == held(playing.store)
    # What was written over in place cannot be read again.
    assert len(held(playing.store)[1]) == (2 if how == "in place" else 16)
    playing.store.close()
    assert path.read_bytes() == theirs
    assert read(path) == read(campaign_1_in(elsewhere / "again"))


@posix
def test_saving_goes_on_once_the_other_campaign_has_gone(playing, path):
    shutil.rmtree(path.parent)
    campaign_1_in(path.parent)
    roll(playing)
    assert playing.store.trouble
    shutil.rmtree(path.parent)
    roll(playing)
    assert (playing.store.trouble, read(path)) == ("", held(playing.store))
    assert len(read(path)[1]) == 16


@posix
def test_a_folder_that_cannot_be_made_again_is_trouble_until_it_is_back(playing, path, elsewhere):
    away = path.parent.rename(elsewhere / "stick")
    path.parent.touch()
    roll(playing)
    assert "cannot write" in playing.store.trouble
    path.parent.unlink()
    away.rename(path.parent)
    roll(playing)
    assert (playing.store.trouble, len(read(path)[1])) == ("", 16)


@posix
@pytest.mark.parametrize("names", ["table.lock", "table.sqlite-*", "table.[ls]*[klm]"])
def test_deleted_side_files_let_no_second_window_write(playing, path, start, names, elsewhere):
    for gone in path.parent.glob(names):
        gone.unlink()
    second = start()
    roll(second)
    roll(playing)
    playing.rest()
    assert (playing.store.trouble, "another" in second.store.trouble) == ("", True)
    roll(playing)
    assert read(crash(playing, elsewhere)) == held(playing.store)
    assert path.with_name("table.lock").exists()


def test_a_touched_file_is_played_on(playing, path):
    os.utime(path, (0, 0))
    roll(playing)
    assert (playing.store.trouble, playing.store.notice, len(read(path)[1])) == ("", "", 15)


def test_a_tap_looks_at_only_two_files(playing, monkeypatch):
    looked, stat = [], os.stat
    monkeypatch.setattr(os, "stat", lambda path, **how: looked.append(path) or stat(path, **how))
    do(playing, TurnScreen(3))
    assert len(looked) == 2


def test_after_a_rest_the_one_file_holds_everything(playing, path, start, elsewhere):
    start()  # a second window must not hold it up
    assert alone(path, elsewhere) != held(playing.store)
    playing.rest()
    assert alone(path, elsewhere) == held(playing.store)


def test_so_it_does_after_the_start_that_follows_a_crash(playing, elsewhere):
    for _ in range(2):
        playing.rest()
        roll(playing)
    path = crash(playing, elsewhere)
    with closing(Store(elsewhere)) as store:
        assert (alone(path, elsewhere), store.notice) == (held(playing.store), "")


def test_an_emptied_file_keeps_what_its_wal_holds(playing, elsewhere):
    crash(playing, elsewhere).write_bytes(b"")
    wal = (elsewhere / "table.sqlite-wal").read_bytes()
    with closing(Store(elsewhere)) as store:
        assert ("damaged" in store.notice, store.entry(14)) == (True, playing.entry(14))
    assert [kept.read_bytes() for kept in elsewhere.glob("damaged-*-wal")] == [wal]


def test_a_damaged_header_loses_nothing_from_the_wal(playing, elsewhere):
    path = crash(playing, elsewhere)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with closing(Store(elsewhere)) as store:
        assert held(store) == held(playing.store)


@pytest.mark.parametrize("restored", ["an earlier copy", "format 1"])
def test_a_stale_wal_is_not_laid_over_a_restored_file(playing, path, elsewhere, restored):
    playing.rest()
    backup = (CAMPAIGN / "table.sqlite" if restored == "format 1" else path).read_bytes()
    roll(playing)
    playing.rest()
    roll(playing)
    crash(playing, elsewhere).write_bytes(backup)
    expected = alone(elsewhere / "table.sqlite", elsewhere)
    assert read(elsewhere / "table.sqlite") == expected
    with closing(Store(elsewhere)) as store:
        (aside,) = elsewhere.glob("stale-*-wal")
        assert (held(store), str(aside) in store.notice) == (expected, True)
    assert list(elsewhere.glob("damaged*")) == []


@pytest.mark.parametrize("stale", [False, True])
def test_a_wal_of_format_1_is_used_only_if_it_fits(path, start, elsewhere, stale):
    old = campaign_1_in(elsewhere)
    if stale:
        lengthen(old, 300)
    with closing(sqlite3.connect(old, isolation_level=None)) as release:
        release.execute("INSERT INTO state VALUES ('long', zeroblob(9000))")
        release.execute("UPDATE state SET value = '3' WHERE key = 'facing'")
        campaign_1_in(path.parent)
        shutil.copyfile(f"{old}-wal", f"{path}-wal")
    store = start().store
    assert (store.state.facing, "set aside" in store.notice) == (0 if stale else 3, stale)
    assert held(store)[1] == read(campaign_1_in(elsewhere / "again"))[1]
