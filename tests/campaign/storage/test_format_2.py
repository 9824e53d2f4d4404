"""A file of format 2 that uses all of it, and what it must still say."""

import json
import shutil

import msgspec
import pytest
from dicetray.campaign.commands.saved import RecallRoll

from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.rolling import Choose
from dicetray.cli import main
from tests.campaign.evening import do, loaded, roll
from tests.campaign.storage.folders import FIXTURES

EXPECTED = json.loads((FIXTURES / "version-2.json").read_text(encoding="utf-8"))


def plain(value):
    return json.loads(msgspec.json.encode(value, enc_hook=str))


def within(old, new):
    """The new value without the fields that later formats have added."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.fixture
def campaign(path, start):
    shutil.copyfile(FIXTURES / "version-2.sqlite", path)
    return start()


def test_its_state_and_its_pictures_are_whole(campaign):
    shown = [entry.shown for entry in campaign.store.entries()]
    for key, value in {"state": campaign.state, "shown": shown}.items():
        assert within(EXPECTED[key], plain(value)) == EXPECTED[key]


@pytest.mark.parametrize("command", ["log", "recap"])
def test_it_prints_what_it_printed(campaign, path, command, capsys):
    assert main([command, "--json", "--data-dir", str(path.parent)]) == 0
    printed = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert within(EXPECTED[command], printed) == EXPECTED[command]


def test_it_plays_on(campaign):
    do(loaded(campaign, 6, 1), Choose("again"), EndHandOver(), RecallRoll(campaign.state.saved[0]))
    assert roll(campaign, 1, 2).id == len(EXPECTED["log"]) + 1
    assert (campaign.store.trouble, campaign.store.notice) == ("", "")
