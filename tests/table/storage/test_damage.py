"""Files that are damaged, or not ours to write."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from dicetray.cli import main
from dicetray.table.state import State
from tests.table.evening import play_an_evening

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.sqlite"


@pytest.fixture
def evening(start):
    """The state and the rolls that the file holds."""
    table = play_an_evening(start().store)
    table.take_back()
    table.set_up(mode="contest")
    with closing(table.store) as store:
        return store.state, list(store.entries())


def execute(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql, values)


def lengthen(path, rolls):
    columns = "time, who, stakes, seeded, hidden, struck, what, outcome, verdict, reason"
    execute(
        path,
        "WITH RECURSIVE n(i) AS (SELECT 13 UNION SELECT i + 1 FROM n WHERE i < ?) INSERT INTO rolls"
        f" SELECT i, {columns}, setup, answers, faces FROM n, rolls WHERE id = 1",
        rolls,
    )


def spoil_page(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(b"\xff" * PAGE)


def set_aside(table):
    (aside,) = table.store.folder.glob("damaged-*.sqlite")
    assert str(aside) in table.store.notice
    return aside


def assert_play_goes_on(table, start):
    table.roll()
    assert table.store.trouble == ""
    table.store.close()
    after = start().store
    assert (after.state, after.entry(after.ids[-1])) == (table.state, table.shown())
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
        lambda data: data[:50],
        lambda data: data[: PAGE + 100],
        lambda data: data[:-PAGE],
        lambda data: data[:100] + bytes(len(data) - 100),
        lambda data: data.replace(b"CREATE TABLE rolls", b"CREATE \xc8ABLE rolls"),
    ],
    ids=["garbage", "text", "half a header", "one page", "last page gone", "zeroed", "schema"],
)
def test_a_damaged_file_is_set_aside_as_it_was(evening, path, start, spoil, capsys):
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    code, _, err = log(path, capsys)
    assert (code, err.count("\n"), path.read_bytes()) == (2, 1, spoilt)
    table = start()
    assert set_aside(table).read_bytes() == spoilt
    assert_play_goes_on(table, start)


@pytest.mark.parametrize("sql", ["DROP TABLE rolls", "DROP TABLE state", "PRAGMA user_version = 0"])
def test_so_is_a_database_of_another_shape(evening, path, start, sql):
    execute(path, sql)
    table = start()
    assert set_aside(table).is_file()
    assert_play_goes_on(table, start)


def test_a_schema_that_has_quietly_lost_its_key_is_damage(evening, path, start):
    path.write_bytes(path.read_bytes().replace(b"INTEGER PRIMARY KEY", b"INTEGER PRIMARX KEX"))
    table = start()
    assert set_aside(table).is_file()
    assert_play_goes_on(table, start)


def test_a_file_cut_short_keeps_its_state_and_early_rolls(evening, path, start):
    lengthen(path, 200)
    path.write_bytes(path.read_bytes()[: -3 * PAGE])
    store = start().store
    assert (store.state, list(store.entries())[:12]) == evening
    assert 160 < len(store.ids) < 200


def test_a_bad_page_met_in_mid_play_costs_only_its_own_rolls(evening, path, start):
    lengthen(path, 5000)  # too long to be checked at the start
    spoil_page(path, 100)
    table = start()
    table.roll()
    assert table.store.notice == ""
    kept = [entry.id for entry in table.store.entries()]
    assert (kept[0], kept[-1], set_aside(table).is_file()) == (1, 5001, True)
    assert 4980 < len(kept) < 5001
    assert table.entry(min(set(range(1, 5001)) - set(kept))) is None
    assert table.state.roster == evening[0].roster
    assert_play_goes_on(table, start)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("roster", "[{"),
        ("roster", b"\xff\x00"),
        ("roster", '[{"name":7}]'),
        ("settings", '{"theme":"plaid"}'),
        ("setup", '{"mode":"juggling"}'),
        ("setup", '{"draw":"hat"}'),
        ("setup", '{"contest":{"a":0,"b":1}}'),
        ("countdown", '{"draw":"d20","entrants":[],"taken":[{"entrant":3,"nth":0,"number":1}]}'),
        ("delve", '{"ledger":[{"names":[],"each":-1}]}'),
    ],
)
def test_a_bad_state_row_costs_only_itself(evening, path, start, key, value, capsys):
    state, entries = evening
    execute(path, "REPLACE INTO state VALUES (?, ?)", key, value)
    assert log(path, capsys) == (0, 12, "")
    table = start()
    assert set_aside(table).is_file()
    assert table.state == replace(state, **{key: getattr(State(), key)})
    assert list(table.store.entries()) == entries
    assert_play_goes_on(table, start)


@pytest.mark.parametrize(
    ("change", "exportable"),
    [
        ("setup = '{'", False),
        ("faces = 'null'", False),
        ("faces = '{\"dice\":[{}]}'", False),
        ("hidden = 'perhaps'", False),
        ('setup = \'{"kind":"juggling"}\'', True),
        ("answers = 'x'", True),
        ("answers = CAST(x'ff' AS TEXT)", True),
        ("answers = '[]'", True),
        ("answers = '[[5]]'", True),
        ("answers = '[[5,9],[4]]'", True),
        ("answers = '[[5,2],[4],\"force\"]'", True),
    ],
)
def test_a_bad_roll_is_left_out_even_if_its_choice_is_waiting(
    evening, path, start, change, exportable, capsys
):
    execute(path, f"UPDATE rolls SET {change} WHERE id = 12")
    code, lines, err = log(path, capsys)
    assert (code, lines, "roll 12" in err) == ((0, 12, False) if exportable else (2, 11, True))
    table = start()
    table.set_up(mode="door")
    assert (table.state.waiting, table.shown(), table.entry(12)) == (12, None, None)
    assert "Roll 12 cannot be read" in table.store.notice
    table.store.notice = ""
    assert (table.entry(12), table.entry(11), table.store.notice) == (None, evening[1][10], "")
    assert_play_goes_on(table, start)


def test_waiting_for_a_roll_that_has_no_choice_blocks_nothing(evening, path, start):
    execute(path, "REPLACE INTO state VALUES ('waiting', '1')")
    table = start()
    table.set_up(mode="door")
    assert_play_goes_on(table, start)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_file_is_left_untouched(evening, path, start, journal, capsys):
    for sql in ("DROP TABLE state", "PRAGMA user_version = 2", f"PRAGMA journal_mode = {journal}"):
        execute(path, sql)
    before = path.read_bytes()
    table = start()
    table.roll()
    assert "newer Dice Tray (format 2" in table.store.trouble
    assert start().store.trouble == table.store.trouble  # it holds no lock against the newer one
    table.store.close()
    code, _, err = log(path, capsys)
    assert (code, "newer" in err, path.read_bytes()) == (2, True, before)
    assert list(path.parent.glob("damaged*")) == []


def test_a_damaged_lock_still_keeps_a_second_copy_out(tmp_path, start):
    (tmp_path / "table.lock").write_bytes(b"garbage" * 100)
    assert [start().store.trouble for _ in "ab"] == ["", "another Dice Tray is using this data"]


def test_something_in_the_files_way_is_trouble_until_it_goes(path, start):
    path.mkdir()
    table = start()
    table.roll()
    assert "cannot write" in table.store.trouble
    path.rmdir()
    assert_play_goes_on(table, start)
    assert start().store.ids == range(1, 3)
