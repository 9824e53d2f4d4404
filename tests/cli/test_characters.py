import json
from contextlib import closing

import pytest

from dicetray.campaign.storage.store import Store
from dicetray.cli import main


def run(capsys, folder, *words):
    code = main(["characters", "--data-dir", str(folder), *map(str, words)])
    out, err = capsys.readouterr()
    return code, out.splitlines(), err


def test_adding_prints_everyone(tmp_path, capsys):
    (file := tmp_path / "list").write_text("Elf: Sword 7, bow d6+1", encoding="utf-8")
    assert run(capsys, tmp_path, "--add", file) == (0, ["Elf: sword 7, bow d6+1 (0 sp, 0 XP)"], "")
    file.write_text("Goblin x4: spear 3")
    run(capsys, tmp_path, "--add", file, "--foes")
    elf, goblin = map(json.loads, run(capsys, tmp_path, "--json")[1])
    assert elf == {
        "name": "Elf",
        "foe": False,
        "count": 1,
        "numbers": {"sword": 7, "bow": "d6+1"},
        "cash": 0,
        "xp": 0,
    }
    assert (goblin["foe"], goblin["count"]) == (True, 4)


@pytest.mark.parametrize(
    ("content", "message"), [(b"Elf: sword 7\nDwarf: axe nine", "axe"), (b"Zo\xeb: axe 1", "UTF-8")]
)
def test_an_unreadable_file_adds_nobody(tmp_path, capsys, content, message):
    (file := tmp_path / "list").write_bytes(content)
    code, out, err = run(capsys, tmp_path, "--add", file)
    assert (code, out, message in err) == (2, [], True)
    assert run(capsys, tmp_path) == (0, [], "")


def test_adding_is_refused_while_a_window_has_the_table(tmp_path, capsys):
    (file := tmp_path / "list").write_text("Elf")
    with closing(Store(tmp_path)):
        code, _, err = run(capsys, tmp_path, "--add", file)
    assert code == 2 and "another Dice Tray" in err


def test_what_was_left_out_is_listed_on_standard_error(tmp_path, capsys):
    (file := tmp_path / "list").write_text("Name,Class,Sword\nElf,Ranger,7")
    assert run(capsys, tmp_path, "--add", file) == (
        0,
        ["Elf: sword 7 (0 sp, 0 XP)"],
        "Left out of Elf: class: Ranger\n",
    )


def test_a_sum_follows_the_numbers_that_it_adds(tmp_path, capsys):
    file = tmp_path / "list"
    for text in ("Thief: dex 2, sneak 4, attack dex + sneak, bow d6+@dex", "Thief: dex -1"):
        file.write_text(text)
        _, (line,), _ = run(capsys, tmp_path, "--add", file, "--json")
    thief = json.loads(line)
    assert thief["numbers"] == {"dex": -1, "sneak": 4, "attack": 3, "bow": "d6-1"}
    assert thief["sums"] == {"attack": "dex + sneak", "bow": "d6+@dex"}
