"""What is stored comes back: after a restart, and whatever the names."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.setting_up import NameSide, SetRequest
from dicetray.campaign.log.export import export
from dicetray.campaign.request import dice_request
from dicetray.campaign.storage.connections import connect, pragma, uri
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Contest
from tests.campaign.evening import do, play_all_night, roll
from tests.campaign.storage.folders import execute, held, lengthen


def exported(store, form):
    export(store.entries(), form, out := io.StringIO())
    out.seek(0)
    return list(csv.DictReader(out)) if form == "csv" else list(map(json.loads, out))


def test_a_whole_night_survives_a_restart(start):
    before = play_all_night(start().store).store
    state, entries = held(before)
    assert all(entry.roll for entry in entries)
    before.close()
    after = start().store
    assert (after.state, list(map(after.entry, after.ids))) == (state, entries)
    assert (after.trouble, after.notice) == ("", "")


def test_a_roll_shows_what_it_showed_after_its_rule_is_reworded(start, monkeypatch):
    campaign = start()
    shown = roll(campaign, 17, 9, 2, 14, 5).shown
    campaign.store.close()
    proof = Contest.proof
    monkeypatch.setattr(Contest, "proof", lambda *all: replace(proof(*all), rows=(), reason="new"))
    entry = start().entry(1)
    assert (entry.roll.outcome, entry.shown) == (2, shown)


@pytest.mark.parametrize(
    "name",
    [
        *("<b>x</b>", "=1+1", "@SUM(A1)", "-2+3", "＝1+1", "'; DROP TABLE rolls; --"),
        *('a "b", c', "%s {0} \\", "👩‍🚀🎲", "שרה بنت", "007", "x" * 500),
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_awkward_names_stay_plain_text(start, name):
    campaign = start()
    roll(
        do(campaign, AddCharacter(name), NameSide(False, name), HandOverTo(name, name)),
        20,
        20,
        2,
        1,
        1,
    )
    campaign.store.close()
    store = start().store
    assert store.state.characters.present()[0].name == name == store.entry(1).check.names[0]
    (line,), (row,) = exported(store, "json"), exported(store, "csv")
    assert (line["who"], line["stakes"]) == (name, name)
    assert row["who"] == row["stakes"] == ("'" + name if name[0] in "=@-＝" else name)
    assert not any(cell.startswith(tuple("=@-+＝")) for cell in row.values())


def test_half_an_emoji_stops_nothing_from_being_saved(start):
    campaign = start()
    entry = replace(roll(campaign), who="A\ud83c")
    do(campaign, SetRequest(dice_request("d6 \ud83c")))
    campaign.store.save(campaign.state, entry)
    campaign.store.close()
    store = start().store
    assert (store.state.request.text("text"), store.entry(1).who) == ("d6 ?", "A?")


def test_a_folder_with_an_awkward_name_is_made(tmp_path):
    folder = tmp_path / "new" / "Zoë's 100% #1 table"
    for facing in (0, 1):
        store = Store(folder)
        assert (store.state.facing, store.trouble) == (facing, "")
        store.save(replace(store.state, facing=1))
        store.close()
    assert (folder / "table.sqlite").is_file()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PureWindowsPath(r"\\nas\games\dice #1\t.db"), "file:////nas/games/dice%20%231/t.db"),
        (PureWindowsPath(r"Z:\Zoë\100%\t.db"), "file:///Z:/Zo%C3%AB/100%25/t.db"),
        (PurePosixPath("/home/who?/t.db"), "file:///home/who%3F/t.db"),
    ],
)
def test_a_uri_names_no_host(path, expected):
    assert uri(path) == expected


def test_sqlite_opens_the_uri_of_a_share(path, start):
    """A share's path starts with two slashes, which elsewhere mean the root."""
    start().store.close()
    if path.drive:
        pytest.skip("Windows would look for that server")
    with closing(sqlite3.connect(f"{uri(PureWindowsPath(f'/{path}'))}?mode=ro", uri=True)) as share:
        assert pragma(share, "user_version") > 0


def test_every_connection_asks_macos_for_a_full_sync(path, start):
    start().store.close()
    with closing(connect(path, "mode=rw")) as connection:
        assert pragma(connection, "fullfsync") == 1


@pytest.mark.parametrize(("form", "encoding"), [("csv", "utf-8-sig"), ("json", "utf-8")])
def test_an_export_counts_what_it_writes(evening, path, start, form, encoding):
    lengthen(path, 700)
    execute(path, "UPDATE rolls SET faces = '{' WHERE id = 20")
    store, out = start().store, path.with_name("log")
    assert list(export_file(store.entries(), form, out)) == [250, 500, 699]
    export(store.entries(), form, whole := io.StringIO())
    assert out.read_bytes() == whole.getvalue().encode(encoding)
    assert [int(row["id"]) for row in exported(store, form)] == [*range(1, 20), *range(21, 701)]


def test_an_export_that_stops_leaves_the_old_file(campaign, tmp_path):
    def failing():
        yield from entries
        raise OSError("the disk is full")

    entries, out = [roll(campaign)] * 600, tmp_path / "log.csv"
    out.write_text("old")
    steps = export_file(entries, "csv", out)
    next(steps)
    steps.close()
    with pytest.raises(OSError, match="full"):
        list(export_file(failing(), "csv", out))
    with pytest.raises(OSError, match="not a file"):
        list(export_file(entries, "csv", tmp_path))
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")
    assert list(export_file([], "json", out)) == [0]
