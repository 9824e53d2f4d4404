"""Recovery finds all that the file or its own backups hold, and says what it could not."""

import shutil
from contextlib import closing
from random import Random

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from dicetray.mechanics import Contest
from tests.campaign.evening import do, roll
from tests.campaign.storage.folders import FIXTURES, execute, held, read

SECTOR, PAGE = 512, 4096


def play(folder, rolls, name=None, seed=1):
    """One sitting, whose start makes the day's backup. Returns the state and the rolls."""
    with closing(Store(folder)) as store:
        campaign = Campaign(store, seed)
        if name:
            do(campaign, AddCharacters(read_characters(f"{name}: sword 7")))
            do(campaign, SetUpCheck(Contest(11, 4)))
        for _ in range(rolls):
            roll(campaign)
        return held(store)


def reopen(folder):
    with closing(Store(folder)) as store:
        store.rest()
        assert store.trouble == ""
        return held(store), store.notice


def spoil(path, start, junk):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(junk)


def names(state):
    return [one.name for one in state.characters.roster()]


@pytest.mark.parametrize("junk", [bytes(SECTOR), Random(1).randbytes(SECTOR)], ids=["0", "noise"])
def test_no_spoilt_sector_costs_what_the_backup_holds(tmp_path, junk):
    whole = play(sound := tmp_path / "sound", 12, "Ann")
    play(sound, 0)
    for start in range(0, (sound / "table.sqlite").stat().st_size, SECTOR):
        folder = shutil.copytree(sound, tmp_path / str(start))
        spoil(folder / "table.sqlite", start, junk)
        found, notice = reopen(folder)
        assert (start, found, "Lost" in notice) == (start, whole, False)


def test_rolls_that_neither_holds_are_named(path):
    play(path.parent, 12, "Ann")
    _, entries = play(path.parent, 12)
    spoil(path, path.stat().st_size - PAGE, bytes(PAGE))
    (_, kept), notice = reopen(path.parent)
    assert kept == entries[: len(kept)] and 12 < len(kept) < 24
    assert f"Lost: {24 - len(kept)} rolls ({len(kept) + 1} to 24)." in notice


def test_damage_that_cost_nothing_says_so(path):
    whole = play(path.parent, 3, "Ann")
    spoil(path, 0, bytes(16))
    found, notice = reopen(path.parent)
    assert (found, notice.splitlines()[-1]) == (whole, "Nothing was lost.")


def test_a_file_that_is_all_gone_says_where_the_backup_ends(path):
    backed_up = play(path.parent, 3, "Ann")
    play(path.parent, 2)
    path.write_bytes(b"")
    found, notice = reopen(path.parent)
    assert (found, "Any rolls after roll 3 are lost." in notice) == (backed_up, True)


def test_a_roll_that_is_met_unreadable_comes_from_the_backup(path, start, capsys):
    _, entries = play(path.parent, 3)
    play(path.parent, 0)
    execute(path, "UPDATE rolls SET faces = '{' WHERE id = 2")
    assert main(["log", "--data-dir", str(path.parent)]) == 2
    out, err = capsys.readouterr()
    assert (len(out.splitlines()), "Nothing was lost" in err) == (3, True)
    assert start().entry(2) == entries[1]


def test_a_mended_picture_leaves_a_later_strike_alone(path):
    _, entries = play(path.parent, 3)
    play(path.parent, 0)
    execute(path, "UPDATE rolls SET picture = zeroblob(99), struck = 1 WHERE id = 2")
    entry = reopen(path.parent)[0][1][1]
    assert (entry.picture, entry.struck) == (entries[1].picture, True)


@pytest.mark.parametrize("how", ["restored", "copied in"])
@pytest.mark.parametrize("rolls", [0, 3])
def test_another_campaigns_backup_recovers_nothing(tmp_path, how, rolls):
    a, b = tmp_path / "a", tmp_path / "b"
    play(a, 5, "Ann")
    play(a, 0)
    theirs = play(b, rolls, "Bo", seed=2)
    if how == "restored":
        assert main(["restore", str(b / "table.sqlite"), "--data-dir", str(a)]) == 0
    else:
        shutil.copyfile(b / "table.sqlite", a / "table.sqlite")
        play(a, 0)
    (a / "table.sqlite").write_bytes(b"garbage" * 999)
    assert reopen(a)[0] == theirs
    for own in a.glob("backups/daily-????-??-??-*"):
        own.unlink()
    (a / "table.sqlite").write_bytes(b"garbage" * 999)
    state, entries = reopen(a)[0]
    assert (names(state), entries) == ([], [])


def test_play_that_a_restore_gave_up_does_not_come_back(path):
    early = play(path.parent, 2, "Ann")
    backup = shutil.copyfile(path, path.with_name("early"))
    play(path.parent, 4, "Bo")
    shutil.rmtree(path.with_name("backups"))
    assert main(["restore", str(backup), "--data-dir", str(path.parent)]) == 0
    path.write_bytes(b"")
    assert reopen(path.parent)[0] == early


def test_a_damaged_file_of_format_2_is_mended_from_a_backup_of_format_2(path):
    path.with_name("backups").mkdir()
    for copy in (path, path.with_name("backups") / "daily-2026-01-02.sqlite"):
        shutil.copyfile(FIXTURES / "version-2.sqlite", copy)
    whole = read(path)
    execute(path, "UPDATE state SET value = '{' WHERE key = 'ledger'")
    spoil(path, path.stat().st_size - PAGE, bytes(PAGE))
    assert reopen(path.parent)[0] == whole


@pytest.mark.parametrize("size", [512, 8192, 65536])
def test_any_page_size_is_restored_played_on_and_recovered(tmp_path, size):
    whole = play(tmp_path / "a", 3, "Ann")
    odd = tmp_path / "a" / "table.sqlite"
    execute(odd, "PRAGMA journal_mode = DELETE", f"PRAGMA page_size = {size}", "VACUUM")
    for backup, folder in ((odd, "b"), (tmp_path / "b" / "table.sqlite", "a")):
        assert main(["restore", str(backup), "--data-dir", str(tmp_path / folder)]) == 0
        assert reopen(tmp_path / folder) == (whole, "")
    shutil.rmtree(odd.with_name("backups"))
    spoil(odd, 0, bytes(16))
    assert reopen(odd.parent)[0] == whole
