"""A file of format 3 that uses all of it, and what it must still say."""

import json
from dataclasses import fields

import pytest

from dicetray.campaign.change import changed_fields
from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.kept import RecallRoll
from dicetray.campaign.commands.rolling import Choose
from dicetray.campaign.commands.setting_up import PickRoll, SetSecret
from dicetray.campaign.state import State
from tests.campaign.evening import check_of, do, loaded, roll
from tests.campaign.storage.folders import FIXTURES, plain, printed, put_fixture, within

EXPECTED = json.loads((FIXTURES / "version-3.json").read_text(encoding="utf-8"))


@pytest.fixture
def campaign(tmp_path, start):
    put_fixture("version-3", tmp_path)
    return start()


def test_it_uses_every_field_of_the_state(campaign):
    assert changed_fields(State(), campaign.state) == [field.name for field in fields(State)]


def test_its_state_its_facts_and_its_pictures_are_whole(campaign):
    entries = list(campaign.store.entries())
    found = {
        "state": [campaign.state],
        "facts": [entry.typed_facts for entry in entries],
        "shown": [entry.shown for entry in entries],
    }
    for key, values in found.items():
        assert within(EXPECTED[key], plain(values)) == EXPECTED[key]
    assert [entry.id for entry in entries if not entry.roll] == []


def test_it_prints_what_it_printed(campaign, tmp_path, capsys):
    for command in (["log", "--secrets"], ["recap"]):
        expected = EXPECTED[command[0]]
        assert within(expected, printed(capsys, tmp_path, *command)) == expected


def test_it_plays_on(campaign):
    do(loaded(campaign, 6, 1), EndHandOver(), Choose("again"), SetSecret(False))
    assert roll(do(campaign, PickRoll("Reaction", "old-school"))).id == len(EXPECTED["log"]) + 1
    for kept in campaign.state.kept:
        assert check_of(do(campaign, RecallRoll(kept))).odds()
    assert (campaign.store.trouble, campaign.store.notice) == ("", "")
