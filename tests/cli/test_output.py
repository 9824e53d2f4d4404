"""What the commands write to files and pipes, and what they say on a bare Windows."""

import io
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.files import FILE_NAME
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from tests.campaign.evening import play_an_evening


@pytest.fixture
def campaign(tmp_path):
    with closing(Store(tmp_path / "table")) as store:
        play_an_evening(store)
    return tmp_path / "table" / FILE_NAME


def log(campaign, *words):
    return main(["log", "--data-dir", str(campaign.parent), *map(str, words)])


@pytest.mark.parametrize(
    ("stream", "words", "sign"),
    [
        ("stdout", ["odds", "dice", "d4-3"], "−"),
        ("stderr", ["log", "--data-dir", "Łoś 龍"], "Łoś 龍"),
    ],
)
def test_redirected_output_is_not_held_to_the_code_page(monkeypatch, stream, words, sign):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, stream, pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(words)
    pipe.flush()
    assert sign in pipe.buffer.getvalue().decode()


@pytest.mark.parametrize(
    ("name", "flags", "form"),
    [
        ("rolls.CSV", [], "csv"),
        ("rolls.jsonl", [], "json"),
        ("rolls.txt", [], "text"),
        ("rolls.txt", ["--csv"], "csv"),
        ("rolls.csv", ["--json"], "json"),
    ],
)
def test_out_writes_what_the_window_exports(campaign, tmp_path, capsys, name, flags, form):
    with closing(Database(campaign, writing=False)) as database:
        *_, rolls = export_file(database.entries(database.ids()), form, tmp_path / "window")
    assert log(campaign, *flags, "--out", tmp_path / name) == 0
    assert (tmp_path / name).read_bytes() == (tmp_path / "window").read_bytes()
    assert capsys.readouterr().out == f"Wrote {rolls} rolls to {tmp_path / name}\n"


@pytest.mark.parametrize("out", [f"table/{FILE_NAME}", "table", "nowhere/rolls.csv"])
def test_out_refuses_what_it_must_not_or_cannot_write(campaign, tmp_path, capsys, out):
    before = campaign.read_bytes()
    assert log(campaign, "--out", tmp_path / out) == 2
    assert f"Cannot write {tmp_path / out}" in capsys.readouterr().err
    assert campaign.read_bytes() == before


def test_out_saves_the_readable_rolls_of_a_damaged_log(campaign, tmp_path, capsys):
    with closing(sqlite3.connect(campaign)) as connection, connection:
        (rolls,) = connection.execute("SELECT count(*) FROM rolls").fetchone()
        connection.execute("UPDATE rolls SET setup = '{' WHERE id = 2")
    assert log(campaign, "--out", tmp_path / "rolls.jsonl") == 2
    assert "Lost: roll 2." in capsys.readouterr().err
    assert len((tmp_path / "rolls.jsonl").read_bytes().splitlines()) == rolls - 1


@pytest.mark.parametrize("contents", [None, b"not a table" * 100])
def test_out_keeps_an_earlier_export_when_no_roll_can_be_read(tmp_path, contents):
    if contents:
        (tmp_path / FILE_NAME).write_bytes(contents)
    (tmp_path / "rolls.csv").write_text("last week")
    assert log(tmp_path / FILE_NAME, "--out", tmp_path / "rolls.csv") == 2
    assert (tmp_path / "rolls.csv").read_text() == "last week"


def test_a_missing_visual_c_runtime_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "dicetray.ui.app.self_test", None)
    monkeypatch.setattr("dicetray.windows_runtime.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("dicetray.windows_runtime.ctypes", loader := Mock())
    with pytest.raises(ImportError):
        main(["self-test"])
    loader.CDLL.side_effect = OSError
    assert main(["self-test"]) == 2
    assert "Visual C++ Redistributable" in capsys.readouterr().err
