"""Files that are damaged, or not ours to write."""

import json
import shutil
from dataclasses import replace
from random import Random

import pytest

from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.hand_over import TurnScreen
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.state import State
from dicetray.campaign.storage.migrations import FORMAT
from dicetray.cli import main
from tests.campaign.evening import do, roll, who
from tests.campaign.storage.folders import campaign_1_in, execute, files, held, lengthen, read

PAGE = 4096


def spoil_page(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(b"\xff" * PAGE)


def set_aside(campaign):
    (aside,) = campaign.store.folder.glob("damaged-*.sqlite")
    assert str(aside) in campaign.store.notice
    return aside


def assert_play_goes_on(campaign, start):
    roll(campaign)
    assert campaign.store.trouble == ""
    campaign.store.close()
    after = start().store
    assert (after.state, after.entry(after.ids[-1])) == (campaign.state, campaign.shown())
    assert (after.notice, after.trouble) == ("", "")


def log(path, capsys):
    code = main(["log", "--data-dir", str(path.parent)])
    out, err = capsys.readouterr()
    return code, len(out.splitlines()), err


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: Random(1).randbytes(len(data)),
        lambda data: b"my notes\n",
        lambda data: b"",
        lambda data: data[:50],
        lambda data: data[: PAGE + 100],
        lambda data: data[:-PAGE],
        lambda data: data[:100] + bytes(len(data) - 100),
        lambda data: data.replace(b"CREATE TABLE rolls", b"CREATE \xc8ABLE rolls"),
    ],
    ids=[
        "garbage",
        "text",
        "empty",
        "half a header",
        "one page",
        "last page gone",
        "zeroed",
        "schema",
    ],
)
def test_a_damaged_file_is_set_aside_as_it_was(evening, path, start, spoil, capsys):
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    code, _, err = log(path, capsys)
    assert (code, err.count("\n"), path.read_bytes()) == (2, 1, spoilt)
    campaign = start()
    assert set_aside(campaign).read_bytes() == spoilt
    assert_play_goes_on(campaign, start)


@pytest.mark.parametrize("sql", ["DROP TABLE rolls", "DROP TABLE state", "PRAGMA user_version = 0"])
def test_so_is_a_database_of_another_shape(evening, path, start, sql):
    execute(path, sql)
    campaign = start()
    assert set_aside(campaign).is_file()
    assert_play_goes_on(campaign, start)


def test_a_schema_that_has_quietly_lost_its_key_is_damage(evening, path, start):
    path.write_bytes(path.read_bytes().replace(b"INTEGER PRIMARY KEY", b"INTEGER PRIMARX KEX"))
    campaign = start()
    assert set_aside(campaign).is_file()
    assert_play_goes_on(campaign, start)


def test_a_file_cut_short_keeps_its_state_and_early_rolls(evening, path, start):
    lengthen(path, 200)
    path.write_bytes(path.read_bytes()[: -3 * PAGE])
    store = start().store
    assert (store.state, list(store.entries())[:13]) == evening
    assert 180 < len(store.ids) < 200


@pytest.mark.parametrize("old", [False, True], ids=["today's format", "format 1"])
def test_a_flipped_byte_in_the_header_or_schema_loses_nothing(evening, path, start, old):
    if old:
        campaign_1_in(path.parent)
    sound, expected = path.read_bytes(), read(path)
    # The last byte of the format's number is left out: changed, it is a newer format.
    header = [0, 16, 18, 19, 20, 21, 28, 31, 35, 47, 55, 59, 60, 62, 100, 104, 108]
    for place in (*header, *range(sound.index(b"tablerolls") - 9, PAGE, 67)):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 0xFF]) + sound[place + 1 :])
        campaign = start()
        assert (place, held(campaign.store)) == (place, expected)
        do(campaign, TurnScreen(2)).store.close()
        assert (place, campaign.store.trouble) == (place, "")
        shutil.rmtree(path.with_name("backups"))  # or they would make up for it


@pytest.mark.parametrize("pages", [(3,), (40, 160)], ids=["the root", "two leaves"])
def test_bad_pages_cost_only_their_own_rolls(evening, path, start, pages, capsys):
    lengthen(path, 1000)
    data = path.read_bytes()
    rows = [data[n * PAGE + 4] for n in pages if data[n * PAGE] == 13]  # a leaf's count of rows
    for page in pages:
        spoil_page(path, page)
    assert log(path, capsys)[:2] == (2, 1000 - sum(rows))
    state, entries = held(start().store)
    assert (state, len(entries), entries[-1].id) == (evening[0], 1000 - sum(rows), 1000)


def test_a_bad_page_met_in_mid_play_costs_only_its_own_rolls(evening, path, start):
    lengthen(path, 3000)  # too long to be checked at the start
    spoil_page(path, 100)
    campaign = start()
    roll(campaign)
    assert campaign.store.notice == ""
    kept = [entry.id for entry in campaign.store.entries()]
    assert (kept[0], kept[-1], set_aside(campaign).is_file()) == (1, 3001, True)
    assert 2990 < len(kept) < 3001
    assert campaign.entry(min(set(range(1, 3001)) - set(kept))) is None
    assert campaign.state.characters == evening[0].characters
    assert_play_goes_on(campaign, start)


def test_salvage_brings_back_no_row_from_a_freed_page(evening, path, start):
    lengthen(path, 200)
    execute(path, "PRAGMA secure_delete = OFF", "DELETE FROM rolls WHERE id > 13")
    spoil_page(path, 3)
    assert held(start().store) == evening


def test_a_lost_page_of_a_long_row_costs_no_other_row(evening, path, start):
    long = json.dumps([{"key": "long", "text": "~" * 20_000}])
    execute(path, f"REPLACE INTO state VALUES ('games', '{long}')")
    spoil_page(path, path.read_bytes().index(b"~" * 4000) // PAGE)
    assert start().state == evening[0]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("kept", "'[{'"),
        ("kept", "x'22ff22'"),
        ("kept", """'[{"name":7}]'"""),
        ("view", """'"juggling"'"""),
        ("fight", """'{"rounds":[{"entrants":[]}]}'"""),
        ("bounty", """'{"rooms":-1}'"""),
    ],
)
def test_a_bad_state_row_costs_only_itself(evening, path, start, key, value, capsys):
    state, entries = evening
    execute(path, f"REPLACE INTO state VALUES ('{key}', {value})")
    assert log(path, capsys) == (0, 13, "")
    campaign = start()
    assert set_aside(campaign).is_file()
    assert held(campaign.store) == (replace(state, **{key: getattr(State(), key)}), entries)
    assert_play_goes_on(campaign, start)


@pytest.mark.parametrize("loss", ["DELETE FROM state", "UPDATE state SET value = '{'"])
def test_a_newcomer_never_gets_the_id_of_a_lost_character(evening, path, start, loss):
    execute(path, f"{loss} WHERE key = 'characters'", """UPDATE rolls SET people = '{"a":40}'""")
    campaign = do(start(), AddCharacter("New"))
    assert (who(campaign, "New"), campaign.state.ledger) == (41, evening[0].ledger)
    assert campaign.state.ledger.cash(who(campaign, "Unknown 5")) == 10


def test_a_new_roll_never_gets_the_id_of_a_lost_one_that_won_successes(path, start):
    campaign = start()
    roll(campaign, 20, 20, 2, 1, 1)
    campaign.store.close()
    execute(path, "DELETE FROM rolls")
    assert roll(do(start(), PickRoll("Skill", "old-school"))).id == 2


@pytest.mark.parametrize(
    "change",
    [
        "setup = '{'",
        "faces = 'null'",
        "faces = '{\"dice\":[{}]}'",
        "faces = replace(faces, 'd6', 'dx')",
        "faces = replace(faces, ':5', ':9')",
        "hidden = 'perhaps'",
        "people = '{'",
        "people = '[1]'",
    ],
)
def test_a_bad_roll_is_left_out_even_if_its_choice_is_waiting(evening, path, start, change, capsys):
    execute(path, f"UPDATE rolls SET {change} WHERE id = 13")
    code, lines, err = log(path, capsys)
    assert (code, lines, "roll 13" in err) == (2, 12, True)
    campaign = do(start(), PickRoll("Door", "old-school"))
    assert (campaign.state.waiting, campaign.shown(), campaign.entry(13)) == ((13,), None, None)
    assert "Roll 13 cannot be read" in campaign.store.notice
    campaign.store.notice = ""
    assert (campaign.entry(13), campaign.entry(12), campaign.store.notice) == (
        None,
        evening[1][11],
        "",
    )
    assert_play_goes_on(campaign, start)


@pytest.mark.parametrize(
    "change",
    ['setup = \'{"kind":"juggling"}\'', "answers = CAST(x'ff' AS TEXT)", "answers = '[[5,9],[4]]'"],
)
def test_a_roll_that_cannot_be_replayed_still_shows_its_faces(evening, path, start, change, capsys):
    execute(path, f"UPDATE rolls SET {change}, picture = NULL WHERE id = 13")
    assert log(path, capsys) == (0, 13, "")
    campaign = do(start(), PickRoll("Door", "old-school"))
    faces = [piece.value for row in campaign.entry(13).shown.proof.rows for piece in row.pieces]
    assert (faces, campaign.entry(13).roll, campaign.store.notice) == ([5, 2], None, "")
    assert_play_goes_on(campaign, start)


@pytest.mark.parametrize("mistake", ["INTO rols VALUES (?)", "INTO rolls (id) VALUES (?)"])
def test_a_mistake_in_our_sql_is_not_damage(evening, path, start, monkeypatch, mistake):
    campaign = start()
    with monkeypatch.context() as patch:
        patch.setattr("dicetray.campaign.storage.contents.INTO_ROLLS", mistake)
        patch.setattr("dicetray.campaign.storage.contents.SELECT_ROLLS", "SELECT colour FROM rolls")
        roll(campaign)
        assert campaign.entry(1) is None
    assert "a mistake in Dice Tray" in campaign.store.trouble
    assert "a mistake in Dice Tray" in campaign.store.notice
    assert list(path.parent.glob("damaged*")) == []
    assert_play_goes_on(campaign, start)


def test_waiting_for_a_roll_that_has_no_choice_blocks_nothing(evening, path, start):
    execute(path, "REPLACE INTO state VALUES ('waiting', '[1]')")
    campaign = do(start(), PickRoll("Door", "old-school"))
    assert_play_goes_on(campaign, start)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_file_is_left_untouched(evening, path, start, journal, capsys):
    newer = f"PRAGMA user_version = {FORMAT + 1}"
    execute(path, "DROP TABLE state", newer, f"PRAGMA journal_mode = {journal}")
    before = files(path.parent)
    campaign = start()
    roll(campaign)
    assert f"newer Dice Tray (format {FORMAT + 1}" in campaign.store.trouble
    assert start().store.trouble == campaign.store.trouble  # it holds no lock against the newer one
    campaign.store.close()
    code, _, err = log(path, capsys)
    assert (code, "newer" in err, files(path.parent)) == (2, True, before)


def test_a_damaged_lock_still_keeps_a_second_copy_out(tmp_path, start):
    (tmp_path / "table.lock").write_bytes(b"garbage" * 100)
    assert [start().store.trouble for _ in "ab"] == ["", "another Dice Tray is using this data"]


def test_something_in_the_files_way_is_trouble_until_it_goes(path, start):
    path.mkdir()
    campaign = start()
    roll(campaign)
    assert "cannot write" in campaign.store.trouble
    path.rmdir()
    assert_play_goes_on(campaign, start)
    assert start().store.ids == range(1, 3)
