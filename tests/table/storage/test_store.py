"""What is stored comes back: after a restart, from version 1, and whatever the names."""

import csv
import io
import json
import shutil
from dataclasses import fields, replace
from pathlib import Path

import pytest

from dicetray.mechanics import Contest
from dicetray.table import edits
from dicetray.table.log.check_json import _KINDS, to_json
from dicetray.table.log.export import export
from dicetray.table.state import State
from dicetray.table.storage.store import Store
from tests.table.evening import edit, loaded, play_an_evening

FIXTURES = Path(__file__).parent / "fixtures"


def exported(store, form):
    export(store.entries(), form, out := io.StringIO())
    out.seek(0)
    return list(csv.DictReader(out)) if form == "csv" else list(map(json.loads, out))


def holds(value, old):
    """Whether nothing of the old JSON is lost. Later releases may add fields."""
    if isinstance(old, dict):
        return all(key in value and holds(value[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(value) == len(old) and all(map(holds, value, old))
    return value == old


def test_every_field_and_every_kind_of_roll_survives_a_restart(start):
    before = play_an_evening(start().store).store
    state, entries = before.state, list(before.entries())
    for value, default in ((state, State()), (state.setup, State().setup)):
        same = [f.name for f in fields(value) if getattr(value, f.name) == getattr(default, f.name)]
        assert same == []
    assert {entry.roll.check.kind for entry in entries} == set(_KINDS)
    before.close()
    after = start().store
    assert (after.state, list(map(after.entry, after.ids))) == (state, entries)
    assert (after.trouble, after.notice) == ("", "")


def test_a_version_1_file_opens_whole(tmp_path, start):
    """Never make these fixtures again: they stand for the files that users already have."""
    shutil.copy(FIXTURES / "version-1.sqlite", tmp_path / "table.sqlite")
    expected = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))
    table = start()
    assert holds(json.loads(to_json(table.state)), expected["state"])
    assert holds(exported(table.store, "json"), expected["log"])
    outcomes = [table.store.entry(number).roll.outcome for number in table.store.ids]
    assert outcomes == [2, -1, -1, "success", "failure", 2, "quiet", 1, 55, 2, 11, None]
    assert (table.state.delve.cash("Bo"), table.state.can_carry(1)) == (6, 1)
    loaded(table, 6, 1).choose("again")
    table.take_back()
    edit(table, edits.recall_roll, table.state.saved[0])
    loaded(table, 1, 2).roll()
    assert (table.shown().id, table.store.trouble, table.store.notice) == (13, "", "")


@pytest.mark.parametrize(
    "name",
    [
        *("<b>x</b>", "=1+1", "@SUM(A1)", "-2+3", "＝1+1", "'; DROP TABLE rolls; --"),
        *('a "b", c', "%s {0} \\", "👩‍🚀🎲", "שרה بنت", "007", "x" * 500),
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_awkward_names_stay_plain_text(start, name):
    table = start()
    edit(table, edits.add_player, name)
    edit(table, edits.name_side, 0, name)
    table.hand_over(name, name)
    loaded(table, 20, 20, 2, 1, 1).roll()
    table.store.close()
    store = start().store
    assert store.state.present() == (name,) == store.entry(1).roll.check.names[:1]
    (line,), (row,) = exported(store, "json"), exported(store, "csv")
    assert (line["who"], line["stakes"]) == (name, name)
    assert row["who"] == row["stakes"] == ("'" + name if name[0] in "=@-＝" else name)
    assert not any(cell.startswith(tuple("=@-+＝")) for cell in row.values())


def test_half_an_emoji_stops_nothing_from_being_saved(start):
    table = start()
    table.set_up(expression="d6 \ud83c", contest=Contest(1, 1, names=("A\ud83c", "GM")))
    edit(table, edits.save_roll, "Axe\ud83c", "")
    table.roll()
    table.store.close()
    store = start().store
    assert (store.state.setup.expression, store.state.saved[0].name) == ("d6 ?", "Axe")
    assert exported(store, "csv")[0]["who"] == "A?"


def test_a_folder_with_an_awkward_name_is_made(tmp_path):
    folder = tmp_path / "new" / "Zoë's 100% #1 table"
    for facing in (0, 1):
        store = Store(folder)
        assert (store.state.facing, store.trouble) == (facing, "")
        store.save(replace(store.state, facing=1))
        store.close()
    assert (folder / "table.sqlite").is_file()


def test_a_long_log_is_exported_whole_and_in_order(start):
    table = start()
    table.roll()
    entries = [replace(table.shown(), id=number) for number in range(2, 1202)]
    table.store._database.write(table.state, None, entries)
    table.store.close()
    assert [line["id"] for line in exported(start().store, "json")] == list(range(1, 1202))
