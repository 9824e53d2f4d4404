"""Ways to fill, change and look into a data folder from outside."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec

from dicetray.campaign.state import Settings
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.files import FILE_NAME
from dicetray.cli import main

# Never make these again: they stand for the files that users already have.
FIXTURES = Path(__file__).parent / "fixtures"
CAMPAIGN = FIXTURES / "campaign-1"


def campaign_1_in(folder):
    """Put three nights of format 1 in the folder, and return their file."""
    folder.mkdir(exist_ok=True)
    return shutil.copyfile(CAMPAIGN / FILE_NAME, folder / FILE_NAME)


def put_fixture(name, folder):
    """Put a copy of a fixture's file in the folder."""
    source = (
        FIXTURES / name / FILE_NAME if (FIXTURES / name).is_dir() else FIXTURES / f"{name}.sqlite"
    )
    shutil.copyfile(source, folder / FILE_NAME)


def execute(path, *statements):
    """Returns the last statement's rows."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(sql).fetchall() for sql in statements][-1]


def lengthen(path, rolls):
    """Add copies of the first roll, until there are so many."""
    columns = ", ".join(row[1] for row in execute(path, "PRAGMA table_info(rolls)")[1:])
    execute(
        path,
        "WITH RECURSIVE n(i) AS (SELECT max(id) + 1 FROM rolls UNION ALL SELECT i + 1 FROM n"
        f" WHERE i < {rolls}) INSERT INTO rolls SELECT i, {columns} FROM n, rolls WHERE id = 1",
    )


def held(store):
    return store.state, list(store.entries())


def play_of(contents):
    """The state and the rolls, without the settings, which are the machine's."""
    state, entries = contents
    return replace(state, settings=Settings()), entries


def read(path):
    """The state and the rolls in a file."""
    with closing(Database(path, writing=False)) as database:
        return database.state(), list(database.entries(database.ids()))


def files(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def printed(capsys, folder, *command):
    """What a command prints about the folder, as JSON."""
    assert main([*command, "--json", "--data-dir", str(folder)]) == 0
    return list(map(json.loads, capsys.readouterr().out.splitlines()))


def json_lines(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def in_the_open(log):
    """A log with only the id and time of each secret roll, of which earlier releases said more."""
    return [(line["id"], line["time"]) if line["hidden"] else line for line in log]


def plain(value):
    return json.loads(msgspec.json.encode(value, enc_hook=str))


def within(old, new):
    """The new value without the fields that later formats have added."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new
