"""Backups, daily and by hand, and restoring them."""

import shutil
from datetime import date

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from tests.campaign.evening import roll
from tests.campaign.storage.folders import (
    campaign_1_in,
    execute,
    files,
    held,
    lengthen,
    play_of,
    read,
)


@pytest.fixture
def daily(tmp_path):
    return tmp_path / "backups" / f"daily-{date.today()}.sqlite"


def test_the_days_first_start_backs_up_the_campaign_as_it_was_found(evening, start, daily):
    assert not daily.exists()  # the table was empty at that start
    for _ in range(2):
        roll(campaign := start())
        campaign.rest()
        campaign.store.close()
        assert read(daily) == evening
        assert list(daily.parent.iterdir()) == [daily]


def test_ten_daily_backups_are_kept_and_the_upgrades_stays(tmp_path, start, daily):
    campaign_1_in(tmp_path)
    campaign = start()
    (upgrades,) = daily.parent.iterdir()
    older = [daily.with_name(f"daily-2001-01-{day}.sqlite") for day in range(10, 22)]
    for path in older:
        path.touch()
    campaign.rest()
    assert set(daily.parent.iterdir()) == {upgrades, daily, *older[-9:]}


def test_the_daily_backup_finds_damage_in_a_long_log(evening, path, start, daily):
    lengthen(path, 3000)
    data = path.read_bytes()
    path.write_bytes(data[:409_600] + bytes(4096) + data[413_696:])
    campaign = start()
    assert campaign.store.notice == ""
    campaign.rest()
    assert ("damaged" in campaign.store.notice, daily.exists()) == (True, False)


def test_a_daily_backup_that_fails_stops_no_saving(evening, start, daily):
    daily.parent.touch()
    campaign = start()
    campaign.rest()
    assert (campaign.store.trouble, "backup could not" in campaign.store.notice) == ("", True)


@pytest.mark.parametrize("spoilt", [b"", b"garbage" * 999])
def test_recovery_falls_back_on_the_newest_sound_backup(evening, path, start, daily, spoilt):
    start().store.close()
    shutil.copyfile(
        campaign_1_in(path.parent / "other"), daily.with_name("daily-2001-01-01.sqlite")
    )
    daily.with_name("daily-2999-01-01.sqlite").write_bytes(spoilt)
    path.write_bytes(spoilt)
    store = start().store
    assert (held(store), daily.name in store.notice) == (evening, True)


def test_recovery_falls_back_on_a_backup_of_format_1(tmp_path, start, daily):
    whole = read(path := campaign_1_in(tmp_path))
    start().store.close()
    daily.unlink()
    path.write_bytes(b"")
    store = start().store
    assert (held(store), "format-1" in store.notice) == (whole, True)


def test_a_backup_fills_gaps_and_takes_away_nothing_newer(evening, path, start):
    roll(campaign := start())
    whole = held(campaign.store)
    campaign.store.close()
    execute(path, "UPDATE state SET value = '{' WHERE key = 'characters'")
    data = path.read_bytes()
    page = data.index("Zoë rolls against GM · 11 v 4".encode(), 4 * 4096) // 4096 * 4096
    path.write_bytes(data[:page] + bytes(4096) + data[page + 4096 :])
    assert held(start().store) == whole


def test_recovery_takes_nothing_from_another_campaigns_backup(evening, path, start, daily):
    daily.parent.mkdir()
    shutil.copyfile(campaign_1_in(path.parent / "other"), daily)
    path.write_bytes(path.read_bytes()[:-4096])
    store = start().store
    assert (store.ids.stop, "backup" in store.notice.split(";")[0]) == (14, False)


def test_a_backup_is_one_file_with_play_that_could_not_be_saved(evening, tmp_path, start):
    first, second = start(), start()
    for campaign in (first, first, second):
        roll(campaign)
    (folder := tmp_path / "stick").mkdir()
    for campaign in (first, second, Campaign(Store(None))):
        campaign.store.back_up(folder / "copy")
        assert read(folder / "copy") == held(campaign.store)
        assert list(folder.iterdir()) == [folder / "copy"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("table.sqlite", "campaign's own"),
        ("table.sqlite-wal", "campaign's own"),
        ("table.lock", "campaign's own"),
        ("missing/copy", "No such file"),
        (".", "not a file"),
    ],
)
def test_a_backup_is_refused_where_it_cannot_go(evening, tmp_path, start, name, cause):
    store = start().store
    with pytest.raises(RuleError, match=f"^Cannot back up to .*{cause}"):
        store.back_up(tmp_path / name)
    assert read(tmp_path / "table.sqlite") == evening


def test_a_restore_sets_the_campaign_aside_and_plays_on(evening, path, start):
    backup, campaign = campaign_1_in(path.parent / "stick"), start()
    untouched = files(backup.parent)
    roll(campaign)
    before = held(campaign.store)
    campaign.restore(backup)
    assert play_of(held(campaign.store)) == play_of(read(backup))
    assert campaign.entry(13) == read(backup)[1][12]
    (aside,) = path.parent.glob("backups/before-restore-*")
    assert (read(aside), str(aside) in campaign.store.notice) == (before, True)
    roll(campaign)
    assert (read(path), files(backup.parent)) == (held(campaign.store), untouched)
    campaign.restore(aside)
    campaign.store.close()
    assert held(start().store) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("my notes" * 99), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "malformed"),
        (lambda path: execute(path, "DROP TABLE rolls"), "not hold a Dice Tray campaign"),
        (lambda path: execute(path, "UPDATE state SET value = '{'"), "state cannot be read"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(evening, path, start, spoil, cause):
    spoil(backup := campaign_1_in(path.parent / "stick"))
    store = start().store
    with pytest.raises(RuleError, match=f"^Cannot restore .*{cause}"):
        store.restore(backup)
    assert held(store) == read(path) == evening
    assert not path.with_name("backups").exists()
