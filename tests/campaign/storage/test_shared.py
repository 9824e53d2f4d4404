"""A rule, a random table and a large chart are stored once, however many rolls have them."""

import json
import shutil
import zlib
from contextlib import closing
from dataclasses import replace

import pytest

from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.shown import encode_picture
from dicetray.campaign.request import table_request
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Dice, Roll
from tests.campaign.evening import do
from tests.campaign.storage.folders import FIXTURES, execute, read

TABLE = {"rows": [f"{n} goblins, “{n * n}” rats" for n in range(1000)]}
SETUPS = [
    {"kind": "table", "table": TABLE},
    {"kind": "group", "each": [{"rule": TABLE}, {"rule": {"table": TABLE}}], "rule": "text"},
    {"table": {"shared": "0" * 32}, "name": '"table":{"rows":1}'},
]


def entries(setup, how_many=20):
    dice = Dice("30d20")
    for number in range(1, how_many + 1):
        roll = Roll(dice, ((1,) * 30,))
        picture = encode_picture(dice.proof(roll.answers), None, dice.forecast())
        yield Entry(number, "2026-01-02", setup=json.dumps(setup), picture=picture)


def fill(folder, rolls):
    with closing(Store(folder)) as store:
        for entry in rolls:
            store.save(store.state, entry)


def largest_row(path):
    return execute(path, "SELECT max(length(setup) + length(picture)) FROM rolls")[0][0]


@pytest.mark.parametrize("setup", SETUPS)
def test_rows_are_small_and_entries_come_back_whole(path, setup):
    rolls = [replace(entry, facts='{"hits":2}') for entry in entries(setup)]
    fill(path.parent, rolls)
    assert read(path)[1] == rolls
    assert largest_row(path) < 1000
    assert execute(path, "SELECT count(*) FROM shared")[0][0] <= 3


def test_an_upgrade_shares_what_old_rolls_hold(path):
    (entry,) = entries(SETUPS[0], 1)
    reader = zlib.decompressobj()
    tray = json.loads(reader.decompress(entry.picture))
    chart = json.loads(zlib.decompress(reader.unused_data))
    old = zlib.compress(json.dumps(tray | chart).encode())
    shutil.copyfile(FIXTURES / "version-2.sqlite", path)
    execute(path, f"UPDATE rolls SET setup = '{entry.setup}', picture = x'{old.hex()}'")
    Store(path.parent).close()
    assert {(one.setup, one.shown == entry.shown) for one in read(path)[1]} == {(entry.setup, True)}
    assert largest_row(path) < 1000


def test_recovery_carries_what_is_shared(path, start):
    fill(path.parent, rolls := list(entries(SETUPS[0])))
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert list(start().store.entries()) == rolls


def test_a_roll_whose_shared_parts_are_lost_keeps_its_words_and_tray(path):
    fill(path.parent, rolls := list(entries(SETUPS[0], 1)))
    execute(path, "UPDATE shared SET content = x'00'")
    (entry,) = read(path)[1]
    assert json.loads(entry.setup) == {"kind": "table", "table": None}
    assert entry.shown == replace(rolls[0].shown, forecast=None)


def test_a_roll_on_a_table_of_a_thousand_rows_adds_little_to_the_file(path, start):
    text = "\n".join(f"{n} Room {n * n} holds rats" for n in range(1, 1001))
    campaign = do(start(), KeepTable("Rooms", f"d1000\n{text}"), SetRequest(table_request("Rooms")))
    sizes = []
    for _ in range(2):
        do(campaign, *[RollRequest()] * 10).rest()
        sizes.append(path.stat().st_size)
    assert (sizes[1] - sizes[0]) / 10 < 3000
