"""The `table` check of `odds` and `roll`."""

import json

import pytest

from dicetray.cli import main


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Table"
    path.write_text("d4,Day,Night\n1-3,Rats,2d4 ghouls\n4,Café,Troll\n", encoding="utf-8-sig")
    return path


def test_odds_list_the_rows(file, capsys):
    assert main(["odds", "table", str(file), "--column", "1", "--modifier", "+1", "--json"]) == 0
    expected = {"outcomes": {"1": "1/2", "2": "1/2"}, "rows": ["Rats", "Café"]}
    assert json.loads(capsys.readouterr().out) == expected


def test_a_roll_throws_the_rows_dice(file, capsys):
    assert main(["roll", "table", str(file), "--column", "2", "--modifier", "-3", "--json"]) == 0
    roll = json.loads(capsys.readouterr().out)
    ghouls = sum(die["value"] for die in roll["dice"] if die.get("stage") == 2)
    assert (roll["outcome"], roll["text"]) == ("1", f"{ghouls} ghouls")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "Table"), (b"1 Caf\xe9", "UTF-8"), (b"d4\n1-3 A", "covers 4")]
)
def test_a_bad_file_gets_one_line(content, cause, tmp_path, capsys):
    path = tmp_path / "Table"
    if content:
        path.write_bytes(content)
    assert main(["odds", "table", str(path)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)
