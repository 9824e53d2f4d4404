"""Several campaigns in one data folder, and the settings that they share."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.state import Settings
from dicetray.campaign.storage.data_folder import DataFolder
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from dicetray.mechanics import RuleError
from tests.campaign.evening import roll
from tests.campaign.storage.folders import FIXTURES, campaign_1_in, read

LIGHT = Settings(theme="light", players_screen="HDMI-1")


@pytest.fixture
def data(tmp_path):
    return DataFolder(tmp_path)


def test_names_are_text_and_never_paths(data, tmp_path):
    second = data.add("  ../Zoë's   <b>game</b> ")
    data.rename(tmp_path, "Tuesday")
    assert data.campaigns() == {tmp_path: "Tuesday", second: "../Zoë's <b>game</b>"}
    assert second == tmp_path / "campaigns" / "2"


@pytest.mark.parametrize(("name", "cause"), [(" ", "needs a name"), ("FIRST campaign", "already")])
def test_an_empty_or_taken_name_is_refused(data, name, cause):
    second, before = data.add("Friday"), data.campaigns()
    for action in (data.add, lambda name: data.rename(second, name)):
        with pytest.raises(RuleError, match=cause):
            action(name)
    assert data.campaigns() == before


def test_the_commands_act_on_the_campaign_that_was_open_last(data, tmp_path, capsys):
    first = read(campaign_1_in(tmp_path))
    data.note_open(second := data.add("Friday"))
    (party := tmp_path / "party.txt").write_text("Zed: sword 7")
    for command in (["characters", "--add", str(party)], ["characters"], ["log"]):
        assert main([*command, "--data-dir", str(tmp_path)]) == 0
    assert [line[:3] for line in capsys.readouterr().out.splitlines()] == ["Zed", "Zed"]
    assert read(tmp_path / "table.sqlite") == first
    shutil.rmtree(second)
    assert data.last_open() == tmp_path


def test_settings_outlast_a_switch_and_a_restore(data, tmp_path):
    with closing(Store(tmp_path)) as store:
        roll(Campaign(store))
        store.save(replace(store.state, settings=LIGHT))
        store.switch_to(second := data.add("Friday"))
        assert (len(store.ids), store.state.settings) == (0, LIGHT)
        store.restore(campaign_1_in(tmp_path / "stick"))
        assert (len(store.ids), store.state.settings) == (67, LIGHT)
        store.save(replace(store.state, settings=Settings()))
    for folder, rolls in ((tmp_path, 1), (second, 67)):
        with closing(Store(folder, tmp_path)) as store:
            assert (len(store.ids), store.state.settings) == (rolls, Settings())


def test_a_released_campaigns_settings_become_the_machines(data, path):
    settings = read(shutil.copyfile(FIXTURES / "version-2.sqlite", path))[0].settings
    Store(data.root).close()
    with closing(Store(data.add("Friday"), data.root)) as store:
        assert store.state.settings == settings != Settings()


def test_a_campaign_that_another_copy_has_open_is_not_switched_to(data, start):
    campaign = start()
    with closing(Store(second := data.add("Friday"))), pytest.raises(RuleError, match="another"):
        campaign.store.switch_to(second)
    roll(campaign)
    assert (campaign.store.folder, campaign.store.trouble) == (data.root, "")
