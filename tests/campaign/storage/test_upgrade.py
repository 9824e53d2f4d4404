"""Files of format 1: what they must still say, and how they are upgraded."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from dicetray.campaign.commands.characters import AddCharacter, Rename
from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.kept import RecallRoll
from dicetray.campaign.commands.log import Pick, Reveal, Strike
from dicetray.campaign.commands.rolling import Choose
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.ledger import Bounty
from dicetray.campaign.request import FIRST_REQUEST
from dicetray.campaign.state import HandOver, Settings
from dicetray.campaign.storage import migrations
from dicetray.campaign.storage.lock import Lock
from dicetray.campaign.storage.migrations import FORMAT, format_1
from dicetray.campaign.storage.roll_rows import COLUMNS
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Contest, Dice, Pool
from tests.campaign.evening import actions_left, check_of, do, in_hand, loaded, roll, who
from tests.campaign.storage.folders import (
    CAMPAIGN,
    FIXTURES,
    campaign_1_in,
    execute,
    files,
    held,
    in_the_open,
    json_lines,
    printed,
    read,
)


def logged(folder, capsys):
    return in_the_open(printed(capsys, folder, "log"))


@pytest.fixture
def old(path, start):
    """Start on a format 1 file that has only these state rows."""

    def old(**rows):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executescript(format_1.SCHEMA)
            texts = ((key, json.dumps(value)) for key, value in rows.items())
            connection.executemany("INSERT INTO state VALUES (?, ?)", texts)
        campaign = start()
        assert (campaign.store.trouble, campaign.store.notice) == ("", "")
        return campaign

    return old


def test_the_campaigns_log_is_the_same_before_and_after(tmp_path, start, capsys):
    expected, path = in_the_open(json_lines(CAMPAIGN / "log.jsonl")), campaign_1_in(tmp_path)
    before = files(tmp_path)
    assert (logged(tmp_path, capsys), files(tmp_path)) == (expected, before)
    start().store.close()
    assert execute(path, "PRAGMA user_version") == [(FORMAT,)]
    assert logged(tmp_path, capsys) == expected


def test_the_campaigns_facts(tmp_path, start):
    facts = json.loads((CAMPAIGN / "facts.json").read_text(encoding="utf-8"))
    campaign_1_in(tmp_path)
    start().store.close()
    campaign = start()
    state, ledger = campaign.state, campaign.state.ledger
    ((was, now),) = facts.pop("renamed").items()
    assert (state.characters.find(was).listed, state.characters.find(now).listed) == (False, True)
    assert ledger.cash(who(campaign, was)) == 0
    assert any(was in entry.what for entry in campaign.store.entries())
    removed = state.characters.find(facts["removed"]["name"])
    names = [one.name for one in state.characters]
    successes = zip(names, in_hand(campaign, *names), strict=True)
    assert facts == {
        "characters": [
            {"name": one.name, "cash": ledger.cash(one.id), "xp": ledger.xp(one.id)}
            for one in state.characters.roster()
        ],
        "removed": {"name": removed.name, "cash": ledger.cash(removed.id)},
        "saved_rolls": [kept.name for kept in state.kept],
        "successes_in_hand": {name: won for name, won in successes if won},
        "actions_left_in_the_round": len(actions_left(campaign)),
        "unpaid_rooms": state.bounty.rooms,
        "remainder": ledger.remainder,
    }
    assert who(do(campaign, AddCharacter(removed.name)), removed.name) == removed.id
    do(campaign, RecallRoll(state.kept[0]))
    assert check_of(campaign).names == ("Elf", "Ogre")


def test_old_rolls_follow_a_rename_and_still_show_the_old_name(tmp_path, start):
    campaign_1_in(tmp_path)
    campaign = start()
    elf, before = who(campaign, "Elf"), list(campaign.store.entries())
    do(campaign, Rename(elf, "Legolas"))
    theirs = [entry for entry in campaign.store.entries() if entry.roller == elf]
    assert theirs == [entry for entry in before if entry.who == "Elf"] != []
    assert campaign.state.ledger.cash(who(campaign, "Legolas")) == 314


def test_old_rolls_keep_their_words_and_faces_when_the_notation_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(Dice, "next_step", lambda dice, answers: Contest(1, 1).next_step(()))
    entries = [
        entry for entry in read(campaign_1_in(tmp_path))[1] if '"kind":"dice"' in entry.setup
    ]
    assert entries
    for entry in entries:
        proof = entry.shown.proof
        assert (proof.verdict, proof.reason) == (entry.verdict, entry.reason)
        stored = [die["value"] for die in json.loads(entry.faces)["dice"]]
        assert [piece.value for row in proof.rows for piece in row.pieces] == stored


def test_the_first_fixture_opens_whole_and_plays_on(path, start, capsys):
    shutil.copyfile(FIXTURES / "version-1.sqlite", path)
    expected = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))
    campaign = start()
    state, setup, bo = campaign.state, expected["state"]["setup"], who(campaign, "Bo")
    assert logged(path.parent, capsys) == in_the_open(expected["log"])
    outcomes = [entry.roll.outcome for entry in campaign.store.entries()]
    assert outcomes == [2, -1, -1, "success", "failure", 2, "quiet", 1, 55, 2, 11, None]
    roster = [
        {"name": c.name, "colour": c.colour, "here": c.here} for c in state.characters.roster()
    ]
    assert roster == expected["state"]["roster"]
    assert (state.view, state.facing, state.settings) == (
        "at-least",
        1,
        Settings("light", False, True),
    )
    assert (state.ledger.cash(bo), state.bounty.rate) == (6, 7)
    assert list(state.expedition.portal) == setup["dungeons"]
    assert state.fight.rounds[0].entrants[0].who == who(campaign, "Orcs")
    do(loaded(campaign, 6, 1), Choose("again"), EndHandOver(), RecallRoll(state.kept[0]))
    assert (roll(campaign, 1, 2).id, campaign.store.trouble, campaign.store.notice) == (13, "", "")


def test_a_new_file_and_an_upgraded_one_have_the_columns_of_an_entry(tmp_path):
    new, upgraded = tmp_path / "new" / "table.sqlite", campaign_1_in(tmp_path / "old")
    for path in (new, upgraded):
        Store(path.parent).close()
        assert [row[1] for row in execute(path, "PRAGMA table_info(rolls)")] == COLUMNS
    assert execute(new, "SELECT name, sql FROM sqlite_master") == execute(
        upgraded, "SELECT name, sql FROM sqlite_master"
    )


def test_an_upgrade_first_backs_up_the_old_format(tmp_path, start):
    everything = "SELECT * FROM rolls", "SELECT * FROM state", "PRAGMA user_version"
    before = [execute(campaign_1_in(tmp_path), query) for query in everything]
    start()
    (backup,) = (tmp_path / "backups").iterdir()
    assert [execute(backup, query) for query in everything] == before


def test_a_step_that_fails_changes_nothing(tmp_path, start, monkeypatch):
    def step(connection):
        migrations.to_format_2.upgrade(connection)
        connection.execute("SELECT misspelt FROM rolls")

    before = campaign_1_in(tmp_path).read_bytes()
    monkeypatch.setattr(migrations, "STEPS", [step])
    assert "a mistake in Dice Tray" in start().store.trouble
    assert (tmp_path / "table.sqlite").read_bytes() == before
    assert list(tmp_path.glob("damaged*")) == []


def test_a_second_copy_reads_format_1_unchanged_and_upgrades_when_it_takes_over(tmp_path, start):
    whole = read(campaign_1_in(tmp_path))
    with closing(Lock(tmp_path)):
        before, campaign = files(tmp_path), start()
        assert held(campaign.store) == whole
        roll(campaign)
        assert ("another" in campaign.store.trouble, files(tmp_path)) == (True, before)
    roll(campaign)
    assert read(tmp_path / "table.sqlite") == held(campaign.store)


@pytest.mark.parametrize("key", ["roster", "setup", "delve", "waiting", "winnings"])
def test_a_bad_state_row_is_reported_and_costs_no_roll_or_name(tmp_path, start, key):
    whole = read(path := campaign_1_in(tmp_path))
    execute(path, f"""UPDATE state SET value = '[{{"name":7}}]' WHERE key = '{key}'""")
    campaign = start()
    assert "damaged" in campaign.store.notice
    assert [e.line() for e in campaign.store.entries()] == [e.line() for e in whole[1]]
    assert campaign.state.ledger.cash(who(campaign, "Elf")) == (0 if key == "delve" else 314)
    campaign.store.close()
    assert start().store.notice == ""


def test_missing_keys_take_the_defaults_that_they_had(old):
    campaign = old(setup={}, delve={}, hand_over=None)
    assert (campaign.state.request, campaign.state.bounty) == (FIRST_REQUEST, Bounty())
    assert check_of(do(campaign, PickRoll("Door", "old-school"))).pool == Pool()


def test_missing_keys_deep_in_a_row_do_too(old):
    campaign = old(
        roster=[{"name": "Ann", "colour": 3}],
        setup={"contest": {"a": 2, "b": 3}, "carry": [True, False], "skill": {"pool": {}}},
        winnings=[{"name": "Player", "successes": 2, "won_in": 1}],
        saved=[{"name": "Hit", "player": "", "check": {"kind": "contest", "a": 1, "b": 2}}],
        countdown={"draw": "d20", "entrants": [{"name": "Ann", "numbers": [4]}]},
        delve={"ledger": [{"names": ["Ann"], "each": 5}]},
        hand_over={},
    )
    state = campaign.state
    (ann,) = state.characters.present()
    assert check_of(campaign).dps == (4, 3)
    assert (state.ledger.cash(ann.id), actions_left(campaign)) == (5, [("Ann", 4)])
    assert (state.kept[0].request.secret, state.hand_over) == (False, HandOver())


def test_names_that_differ_only_in_case_stay_two_people(old):
    lines = [{"names": [name], "each": each} for name, each in (("Ann", 5), ("ann", 7), ("gm", 9))]
    roster = [{"name": name, "colour": 0} for name in ("ann", "Ann", "gm")]
    campaign = old(roster=roster, delve={"ledger": lines})
    purses = [
        (one.name, campaign.state.ledger.cash(one.id)) for one in campaign.state.characters.roster()
    ]
    assert purses == [("ann", 7), ("Ann", 5), ("gm", 9)]
    assert campaign.state.ledger.cash(who(campaign, "Ann")) == 5


@pytest.mark.parametrize(("number", "won"), [(1, 0), (2, 1), (3, 1)])
def test_an_old_secret_win_gives_successes_unless_they_had_lapsed(path, start, number, won):
    """Zoë won roll 1, and has fought since. Bo won rolls 2 and 3, and 3 is struck."""
    shutil.copyfile(FIXTURES / "version-1.sqlite", path)
    execute(path, "DELETE FROM state", f"UPDATE rolls SET hidden = 1 WHERE id = {number}")
    campaign = do(start(), *[Strike(3)] * (number == 3), Pick(number), Reveal())
    assert sum(in_hand(campaign, "Zoë", "Bo", "GM")) == won


def test_a_door_that_had_lost_its_choice_gets_it_back(path, start):
    shutil.copyfile(FIXTURES / "version-1.sqlite", path)
    execute(path, "UPDATE state SET value = 'null' WHERE key = 'waiting'")
    assert start().waiting().id == 12
