"""The `games` command, and a game's roll in `odds` and `roll`."""

import json
import re
import shlex

import pytest

from dicetray.cli import main
from dicetray.files import resource
from tests.mechanics.games.playing import PARTIES, SAMPLES

CASES = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, *words):
        code = main(
            [*shlex.split(command), *map(str, words), "--data-dir", str(tmp_path), "--json"]
        )
        out, err = capsys.readouterr()
        return list(map(json.loads, out.splitlines())) if code == 0 else (code, err)

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}-{case['roll']}")
def test_the_sample_games_have_their_exact_odds(run, case):
    words = [f"--with={name}={value}" for name, value in case["with"].items()]
    words += ["--faces", case["faces"]] if "faces" in case else []
    printed = run("odds game", SAMPLES / case["game"], case["roll"], *words)
    assert printed == [{"outcomes": case["outcomes"]}]


def test_an_added_game_is_listed_and_played_and_replaces_no_other(run):
    shipped = run("games")
    assert (len(shipped), shipped[0]["rolls"][:2]) == (7, ["Test", "Attack"])
    for _ in range(2):
        listed = run("games --add", SAMPLES / "highest-die.toml")
    assert listed == [
        *shipped,
        {"key": "highest-die-2", "name": "Highest die", "rolls": ["Action"]},
    ]
    assert run("roll game highest-die-2 action --faces 6,6")[0]["outcome"] == "Critical"


def test_a_bad_file_is_refused_at_its_line_and_nothing_is_stored(run, tmp_path):
    (file := tmp_path / "bad.toml").write_text('name = "Bad"\n[rolls.Try]\ndyce = 1\n')
    code, message = run("games --add", file)
    assert (code, "line 3: Roll Try, `dyce`" in message) == (2, True)
    assert list(tmp_path.iterdir()) == [file]


def test_stored_people_give_their_numbers_and_with_overrules_them(run):
    run("characters --add", PARTIES / "old-school.tsv")
    run("characters --foes --add", PARTIES / "old-school-foes.txt")
    attack = "odds game old-school Attack --who fighter --target Ogre"
    assert run(attack)[0]["outcomes"]["Hit"] == "3/5"
    assert run(attack, "--with", "target.ac=20")[0]["outcomes"]["Hit"] == "7/20"
    assert (
        len(
            run(
                "roll game old-school Attack --who Ghoul --target Elf --with weapon=claw,claw,bite"
            )[0]["dice"]
        )
        == 3
    )


def test_an_attack_has_a_chain_when_the_damages_numbers_are_given(run):
    attack = "odds game donjon Attack --with adroitness=8 --with target.adroitness=6"
    (both,) = run(attack, "--with", "virility=6", "--with", "target.wherewithal=6")
    assert run(attack) == [{"outcomes": both["outcomes"]}]
    ways, total = map(int, both["chain"].split("/"))
    assert round(ways / total, 3) == 0.342


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("old-school Attack", "needs target.ac"),
        ("old-school Damage", "needs weapon"),
        ("old-school Damage --with weapon=spoon", "spoon"),
        ("old-school Morale", "needs morale"),
        ("old-school Morale --with morale=high", "not a whole number"),
        ("old-school Morale --with morail=8", "Did you mean `morale`"),
        ("old-school Morale --with morale", "NAME=VALUE"),
        ("old-school Save --with against=Fire", "one of Paralyze, Poison"),
        ("old-school Dance", "no roll called Dance"),
        ("old-school Attack --who Nobody", "no character or foe called Nobody"),
        ("donjon Attack --with adroitness=3", "needs target.adroitness"),
        ("donjon Test --with dp=500 --with target.dp=1", "from 1 to 100"),
        ("donjon Test --with dp=5 --with target.dp=1 --faces 1,_", "--faces"),
        ("fifth-edition Attack --with target.ac=9 --with bless=2", "from 0 to 1"),
        ("sixes Test --faces 6,_", "has 5 dice"),
        ("sixes Test --faces 7,_,_,_,_", "no 7 on die 1"),
        ("chess Move", "no game or file called chess"),
    ],
)
def test_bad_input_is_refused_by_name(run, command, cause):
    code, message = run(f"odds game {command}")
    assert (code, cause in message, message.count("\n")) == (2, True, 1), message


def test_the_manuals_examples(capsys, tmp_path, monkeypatch):
    page = resource("manual", "games.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```.*?\$ dicetray (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    monkeypatch.chdir(tmp_path)
    for text, command, printed in examples:
        words = shlex.split(command)
        (tmp_path / words[2]).write_text(text, encoding="utf-8")
        assert (main(words), capsys.readouterr().out) == (0, printed)
