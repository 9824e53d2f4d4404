"""The manual's pages on the rules, the methods, the library and storage say what is true."""

import doctest
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import fields
from itertools import product
from pathlib import Path

import pytest

from dicetray import mechanics
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from dicetray.files import resource
from dicetray.mechanics import Contest
from dicetray.mechanics.contest.compare import Comparison, by_pool_size, compare
from dicetray.mechanics.registry import CHECKS
from dicetray.mechanics.words import percent
from tests.campaign.evening import play_all_night


def page(name):
    return resource("manual", f"{name}.md").read_text(encoding="utf-8")


def rows(name, heading):
    """The cells under the headings of the table that has this heading."""
    for table in re.findall(r"(?:^\|.*\n)+", page(name), re.MULTILINE):
        cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
        if heading in cells[0]:
            return cells[2:]
    raise LookupError(heading)


def figures(text):
    return re.findall(r"\d+\.\d\d\b%?", text)


def row(a, b, method):
    contest = Contest(a, b, method=method)
    return Comparison(contest, contest.odds(), 0, 0)


def wins(a, b, method):
    return percent(row(a, b, method).win, 2)


def per_win(a, b, method):
    return f"{float(row(a, b, method).per_win):.2f}"


def test_the_rules_bonus_dice_and_worked_examples():
    ((_, *listed),) = rows("rules", "The rest")
    for rest, dice in enumerate(listed):
        detail = Contest(10 + rest, 1).proof(()).rows[0].detail
        assert (detail.partition(" + ")[2] or "none") == dice.replace("marker", "d2")
    examples = re.findall(r"- ([\d ]+) against ([\d ]+) is (\d)", page("rules"))
    assert len(examples) == 2
    for a, b, successes in examples:
        contest = Contest(len(a.split()), len(b.split()), method="pools")
        faces = tuple(map(int, f"{a} {b}".split()))
        assert contest.next_step((faces,)).outcome == int(successes)


def test_the_methods_tables():
    computed = [[each.contest.method, *each.cells()] for each in compare(Contest(5, 10))]
    assert rows("methods", "From pools") == computed
    assert rows("methods", "Pool succeeds") == [
        [str(size), *(percent(chance, 2) for chance in by_pool_size(size).values())]
        for size in range(1, 7)
    ]


def test_the_claims():
    assert [figures(exact) for _, _, exact in rows("methods", "Claim")] == [
        [wins(1, 20, "pools")],
        [wins(5, 10, "pools")],
        [wins(5, 10, "even-odd"), percent(row(5, 10, "even-odd").tie, 2)],
        [per_win(20, 10, "even-odd"), per_win(20, 10, "pools")],
        [wins(*dps, method) for dps in ((5, 10), (10, 20), (1, 4)) for method in ("flat", "pools")],
        [figure(20, 10, method) for figure in (per_win, wins) for method in ("single", "flat")],
    ]


def test_bonus_dice_against_a_flat_bonus():
    pairs = {
        dps: (row(*dps, "bonus-dice"), row(*dps, "flat")) for dps in product(range(1, 31), repeat=2)
    }
    points = {dps: 100 * abs(dice.win - flat.win) for dps, (dice, flat) in pairs.items()}
    successes = max(abs(dice.per_win - flat.per_win) for dice, flat in pairs.values())
    moves = (sum(points.values()) / len(points), max(points.values()), successes)
    section = page("methods").split("\n## ")[2]
    assert figures(section) == [
        *(f"{float(move):.2f}" for move in moves),
        *(wins(dp, 1, "bonus-dice") for dp in (19, 20)),
    ]
    assert "at {} against {}.".format(*max(points, key=points.get)) in section


def test_the_librarys_examples():
    result = doctest.testfile(
        str(resource("manual", "library.md")), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted >= 10) == (0, True)


def test_the_commands_examples(capsys):
    examples = re.findall(r"^\$ dicetray (.*)\n(.*\n)", page("library"), re.MULTILINE)
    assert examples
    for command, printed in examples:
        assert (main(command.split()), capsys.readouterr().out) == (0, printed)


@pytest.mark.parametrize(
    "command",
    [
        *("", "log", "backup", "restore", "compare", "self-test", "snapshot dice"),
        *("games", "characters", "recap", "odds game"),
        *("roll contest", "odds skill", "odds door", "odds initiative"),
    ],
)
def test_every_flag_is_listed(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert {"--help"} < flags <= set(re.findall(r"--[a-z-]+", page("library")))


def test_the_promised_names_are_the_public_ones():
    promised = [re.match(r"`(\w+)", name)[1] for name, _ in rows("library", "Members")]
    assert sorted(promised) == sorted(mechanics.__all__)


def keys_in(value):
    if isinstance(value, dict):
        # A choice's key is its game's own word.
        inner = [list(one.values()) if key == "choices" else one for key, one in value.items()]
        return {*value, *keys_in(inner)}
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_the_schema_and_every_stored_key(tmp_path):
    with closing(Store(tmp_path)) as store:
        play_all_night(store)
    with closing(sqlite3.connect(tmp_path / "table.sqlite")) as database:
        schema = database.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
        stored = database.execute(
            "SELECT value FROM state WHERE key != 'house_rules' UNION SELECT facts FROM rolls"
        )
        keys = keys_in([json.loads(value) for (value,) in stored])
    documented = re.search(r"```sql\n(.*?)```", page("format"), re.DOTALL)[1]
    assert "".join(documented.split()) == "".join("".join(f"{sql};".split()) for (sql,) in schema)
    assert keys <= set(re.findall(r"`(\w+)`", page("format")))
    listed = {re.match(r"`(\w+)", key)[1] for key, _ in rows("format", "Key")}
    assert listed == {field.name for field in fields(State)}
    kinds = {kind for kinds, _ in rows("format", "Kind") for kind in re.findall(r"`(.+?)`", kinds)}
    assert kinds == {*CHECKS, "group"}


def test_every_link_and_picture_leads_somewhere():
    root = Path(__file__).parents[1]
    for file in (root / "README.md", *resource("manual").glob("*.md")):
        for link in re.findall(
            r"\]\(([^)#:]+)(?:#[^)]*)?\)", re.sub(r"`[^`]*`", "", file.read_text("utf-8"))
        ):
            assert (file.parent / link).exists(), f"{file.name} links to {link}"
