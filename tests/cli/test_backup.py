"""`dicetray backup` and `dicetray restore`."""

from contextlib import closing

import pytest

from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from tests.campaign.evening import play_an_evening
from tests.campaign.storage.folders import campaign_1_in, files, held, play_of, read


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(line, capsys):
    assert main(line.split()) == 2
    (cause,) = capsys.readouterr().err.splitlines()
    return cause


def test_a_backup_of_an_open_table_is_restored_in_a_new_folder(tmp_path, capsys):
    with closing(Store(tmp_path / "old")) as store:
        evening = held(play_an_evening(store).store)
        assert main(["Backup", "Log", "--data-dir", "old"]) == 0
        assert "another Dice Tray" in refusal("restore Log --data-dir old", capsys)
    assert list(files(tmp_path)) == [tmp_path / "Log"]
    assert main(["--data-dir", "new", "restore", "Log"]) == 0
    assert play_of(read(tmp_path / "new" / "table.sqlite")) == play_of(evening)


def test_a_backup_leaves_format_1_as_it_is(tmp_path):
    path = campaign_1_in(tmp_path / "old")
    before = files(path.parent)
    assert main(["backup", "copy", "--data-dir", "old"]) == 0
    assert (files(path.parent), read(tmp_path / "copy")) == (before, read(path))


def test_a_restore_over_a_damaged_table_says_where_that_went(tmp_path, capsys):
    backup = campaign_1_in(tmp_path / "stick")
    (tmp_path / "table.sqlite").write_text("garbage")
    assert "not a database" in refusal("backup copy --data-dir .", capsys)
    assert main(["restore", str(backup), "--data-dir", "."]) == 0
    assert next(tmp_path.glob("damaged-*")).name in capsys.readouterr().out
    assert read(tmp_path / "table.sqlite") == read(backup)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("backup --data-dir .", "FILE"),
        ("backup copy --data-dir .", "no campaign"),
        ("backup copy --data-dir new", "no folder"),
        ("restore copy --data-dir new", "no such file"),
        ("restore . --data-dir new", "not a file"),
    ],
)
def test_a_refusal_makes_nothing(tmp_path, capsys, line, cause):
    assert cause in refusal(line, capsys)
    assert list(tmp_path.iterdir()) == []
