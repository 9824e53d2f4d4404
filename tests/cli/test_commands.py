import csv
import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from dicetray import __version__
from dicetray.campaign.log.export import export
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from tests.campaign.evening import play_an_evening

ROOT = Path(__file__).parents[2]
EXPECTED = json.loads((ROOT / "tests/mechanics/expected-odds.json").read_text())
COMMAND = [sys.executable, "-m", "dicetray"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's displays and devices")


@pytest.fixture
def run(capsys):
    def run(line, *words):
        code = main([*line.split(), *map(str, words)])
        out, err = capsys.readouterr()
        assert (code, err) == (0, "")
        return out

    return run


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def spawn(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*COMMAND, *words], cwd=ROOT, text=True, timeout=60, **options)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["check"])
def test_expected_odds(row, run):
    expected = {key: value for key, value in row.items() if key != "check"}
    assert objects(run(f"odds {row['check']} --json")) == [expected]


@pytest.mark.parametrize(
    "check",
    [
        "contest 1 1 --method even-odd --tie reroll",
        "contest 3 3 --method pools",
        "skill 6 --printed",
        "door 1",
        "door 1 --retry",
        "initiative 1 2 --draw bowl-20x5",
        "dice 2d4!",
    ],
)
def test_rolls_are_repeatable_and_within_the_odds(check, run):
    printed = run(f"roll {check} --json --seed 0 --times 40")
    assert printed == run(f"roll --times 40 --seed 0 --json {check}")
    rolls, (odds,) = objects(printed), objects(run(f"odds {check} --json"))
    assert len(rolls) == 40 > printed.count(printed.splitlines()[0])
    assert all(roll["seeded"] and roll["outcome"] in odds["outcomes"] for roll in rolls)
    assert run(f"roll {check} --seed 0 --times 3").count("[seeded]\n") == 3


def test_a_script_can_judge_a_roll_from_its_json(run):
    for roll in objects(run("roll contest 19 4 --method flat --json --times 50")):
        a, b = (
            roll["bonus"][side] + sum(die["value"] for die in roll["dice"] if die["side"] == side)
            for side in "ab"
        )
        assert int(roll["outcome"]) == (1 + abs(a - b) // 5) * (1 if a >= b else -1)
        assert "seeded" not in roll


def test_later_throws_carry_a_stage_and_a_coin_is_no_die(run):
    ties = "roll contest 1 1 --method even-odd --json --seed 1 --times 30 --tie"
    rerolled = max(objects(run(ties, "reroll")), key=lambda roll: len(roll["dice"]))
    assert [die.get("stage") for die in rerolled["dice"][:6]] == [None, None, 2, 2, 3, 3]
    tossed = [roll for roll in objects(run(ties, "coin")) if "coin" in roll]
    assert {(r["coin"], r["outcome"], len(r["dice"])) for r in tossed} == {
        ("a", "1", 2),
        ("b", "-1", 2),
    }


def test_text(run):
    assert run("odds skill 3").splitlines()[:2] == ["Skill, 3 dice", "Success 42%"]
    for check in ("skill 0", "door 0"):
        assert " 0%\n" in run(f"odds {check}")
        assert "cannot try" in run(f"odds {check}")
    assert "pools 29.7% 0% 70.3% 1.54 15 0%" in " ".join(run("compare 5 10").split())
    single = objects(run("compare 1 30 --json --tie coin"))[2]
    assert (single["method"], single["win"], single["per_win"]) == ("single", "0", None)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ODDS Contest 5 10", "odds contest 5 10"),
        ("odds --json SKILL +03", "odds skill 3 --json"),
        ("odds contest --method=Even/Odd ５ 10", "odds contest 5 10 --method even-odd"),
        ("odds contest 1 2 --method bonus_dice --marker D1", "odds contest 1 2 --marker d1"),
        ("odds skill −1", "odds skill -1"),
        ("odds dice 2d6 + 3", "odds dice 2d6+3"),
        ("odds dice -1d4 --json", "odds dice 0-d4 --json"),
        ("odds dice 2d6 - 1", "odds dice 2d6-1"),
        ("--seed 1,000 roll dice d20", "roll dice d20 --seed 1000"),
    ],
)
def test_ordinary_variations(typed, plain, run):
    assert run(typed) == run(plain)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds", "CHECK"),
        ("juggle", "juggle"),
        ("odds contest 5", "B"),
        ("odds contest 0 5", "from 1 to 100, not 0"),
        ("odds contest -3 5", "not -3"),
        ("odds contest five 5", "'five'"),
        ("odds contest 1.5 5", "'1.5'"),
        ("odds contest 1 2 3", "3"),
        ("odds contest 1 2 --method best", "'best'"),
        ("odds skill 101", "not 101"),
        ("roll skill 0", "cannot try"),
        ("odds door 0 --json", "cannot try"),
        ("odds initiative 60 41 --draw bowl-100", "101"),
        ("odds dice 2d6+", "+"),
        ("odds dice 200d1000", "still roll"),
        ("roll dice d6 --times 0", "times"),
        ("roll dice d6 --seed x", "seed"),
        ("snapshot dice d6", "--out"),
        ("snapshot dice d6 --out x.png --size big", "1280x720"),
        ("log --json --csv", "--csv"),
        ("log --data-dir no/such/folder", "no folder"),
        ("log --data-dir=", "empty"),
    ],
)
def test_bad_input_exits_2_with_one_line(line, cause, capsys):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_the_log_is_the_windows_export_even_while_it_is_open(tmp_path, run):
    with closing(Store(tmp_path)) as store:
        play_an_evening(store)
        for flag, form in (("", "text"), ("--json", "json"), ("--csv", "csv")):
            export(store.entries(), form, exported := io.StringIO())
            assert run(f"log {flag} --data-dir", tmp_path) == exported.getvalue()
        rows = list(csv.DictReader(io.StringIO(exported.getvalue())))
        assert [int(row["id"]) for row in rows] == list(store.ids)


def test_an_unused_folder_has_an_empty_log_and_stays_unused(tmp_path, run, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    assert run("log --data-dir=~") == ""
    assert run("log --csv --data-dir", tmp_path).startswith("id,time,who,")
    assert list(tmp_path.iterdir()) == []


def test_self_test_is_given_the_folder(run, monkeypatch):
    given = []
    stand_in = SimpleNamespace(self_test=given.append)
    monkeypatch.setitem(sys.modules, "dicetray.ui.app.self_test", stand_in)
    run("self-test")
    run("self-test --data-dir Log")
    assert given == [None, Path("Log")]


def test_the_text_commands_load_no_qt(tmp_path):
    script = """
import sys
from dicetray.cli import main
for line in ("odds dice 4d6kh3", "roll door 3", "compare 2 3"):
    assert main(line.split()) == 0
assert main(["log", "--data-dir", sys.argv[1]]) == 0
assert not {"PySide6", "pyqtgraph", "dicetray.ui"} & set(sys.modules)
main(["--version"])
"""
    Store(tmp_path).close()
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=ROOT, env=plain)
    assert out.splitlines()[-1].decode() == f"dicetray {__version__}"


@on_linux
@pytest.mark.parametrize("dead", [False, True])
def test_with_no_display_it_points_to_what_works(dead, tmp_path):
    bare = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "LANG": "C.UTF-8"}
    if dead:
        bare["DISPLAY"] = str(tmp_path / "no-server")
    done = spawn("--data-dir", tmp_path, env=bare)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "`dicetray odds` and `dicetray snapshot`" in done.stderr


@on_linux
def test_a_reader_that_has_left_is_no_error_but_a_full_disk_is():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as left, Path("/dev/full").open("w") as full:
        quiet, failed = (spawn("odds", "skill", "1", stdout=out) for out in (left, full))
    assert (quiet.returncode, quiet.stderr) == (0, "")
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1)
