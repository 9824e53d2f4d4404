"""A file of format 2 that uses all of it, and what it must still say."""

import json
import shutil

import pytest

from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.kept import RecallRoll
from dicetray.campaign.commands.rolling import Choose
from tests.campaign.evening import do, loaded, roll
from tests.campaign.storage.folders import FIXTURES, in_the_open, plain, printed, within

EXPECTED = json.loads((FIXTURES / "version-2.json").read_text(encoding="utf-8"))


@pytest.fixture
def campaign(path, start):
    shutil.copyfile(FIXTURES / "version-2.sqlite", path)
    return start()


def test_its_pictures_are_whole(campaign):
    shown = [entry.shown for entry in campaign.store.entries()]
    assert within(EXPECTED["shown"], plain(shown)) == EXPECTED["shown"]


@pytest.mark.parametrize(
    "key", ["settings", "view", "waiting", "hand_over", "facing", "tables", "bounty", "ledger"]
)
def test_the_parts_that_kept_their_shape_are_whole(campaign, key):
    old = EXPECTED["state"][key]
    assert within(old, plain(getattr(campaign.state, key))) == old


def test_its_people_and_its_dungeon_are_whole(campaign):
    state = campaign.state
    for old, new in zip(EXPECTED["state"]["characters"]["everyone"], state.characters, strict=True):
        same = {key: old[key] for key in old if key not in ("veiled", "colour")}
        assert within(same, plain(new)) == same
        assert state.is_veiled(new.id) == old.get("veiled", False)
    assert [state.label(foe) for foe in state.scene.ids()] == ["Rat ×2"]
    old, new = EXPECTED["state"]["expedition"], plain(state.expedition) | plain(state.visit)
    assert within(old, new) == old


def test_it_prints_what_it_printed(campaign, path, capsys):
    assert in_the_open(printed(capsys, path.parent, "log")) == in_the_open(EXPECTED["log"])
    assert printed(capsys, path.parent, "recap") == EXPECTED["recap"]


def test_it_plays_on(campaign):
    do(loaded(campaign, 6, 1), Choose("again"), EndHandOver(), RecallRoll(campaign.state.kept[0]))
    assert roll(campaign, 1, 2).id == len(EXPECTED["log"]) + 1
    assert (campaign.store.trouble, campaign.store.notice) == ("", "")
