"""No backup or export replaces a campaign, and no file is read past its limit."""

import pytest

from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from dicetray.files import MAX_INPUT
from tests.campaign.storage.folders import campaign_1_in, read


@pytest.fixture(autouse=True)
def two_campaigns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("ours", "played", "unopened"):
        campaign_1_in(tmp_path / name)
    Store(tmp_path / "played").close()
    assert main(["backup", "copy.sqlite", "--data-dir", "ours"]) == 0


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [["backup"], ["log", "--out"]])
@pytest.mark.parametrize(
    "target",
    ["played/table.sqlite", "unopened/table.sqlite", "played/table.id", "played/backups/daily-*"],
)
def test_another_campaigns_files_are_refused(tmp_path, command, target, capsys):
    before, path = everything(tmp_path), min(tmp_path.glob(target))
    assert main([*command, str(path), "--data-dir", "ours"]) == 2
    assert (str(path) in capsys.readouterr().err, everything(tmp_path)) == (True, before)


def test_an_export_never_replaces_a_backup_but_a_backup_may(tmp_path, capsys):
    assert main(["log", "--out", "copy.sqlite", "--data-dir", "ours"]) == 2
    assert "that is a backup" in capsys.readouterr().err
    assert main(["backup", "copy.sqlite", "--data-dir", "ours"]) == 0
    assert read(tmp_path / "copy.sqlite") == read(tmp_path / "ours" / "table.sqlite")


@pytest.mark.parametrize(
    "command", [["odds", "table"], ["characters", "--data-dir", "ours", "--add"]]
)
def test_a_file_past_the_limit_is_refused_before_its_end_is_read(tmp_path, command, capsys):
    (tmp_path / "huge").write_bytes(b"x" * (MAX_INPUT + 100_000) + b"\xff")  # not UTF-8 at its end
    assert main([*command, "huge"]) == 2
    assert "huge is too long" in capsys.readouterr().err
