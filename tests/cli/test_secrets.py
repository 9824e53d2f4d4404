"""What `log` tells of a secret roll, with and without `--secrets`."""

import json
from contextlib import closing

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.setting_up import SetRequest, SetSecret
from dicetray.campaign.request import dice_request
from dicetray.campaign.storage.store import Store
from dicetray.cli import main
from tests.campaign.evening import do, roll

TELLING = ("Mallory", "assassin", "poisoned", "d20")


@pytest.fixture
def log(tmp_path, capsys):
    with closing(Store(tmp_path / "data")) as store:
        sneak = SetRequest(dice_request("d20+7 assassin sneaks up"))
        roll(do(Campaign(store), SetSecret(True), sneak, HandOverTo("Mallory", "poisoned")), 13)

    def log(*flags):
        assert main(["log", "--data-dir", str(tmp_path / "data"), *map(str, flags)]) == 0
        return capsys.readouterr().out

    return log


@pytest.mark.parametrize("form", [(), ("--json",), ("--csv",)])
def test_only_the_flag_gives_a_secret_roll_away(log, tmp_path, form):
    for flags, told in ((form, False), ((*form, "--secrets"), True)):
        log(*flags, "--out", tmp_path / "rolls")
        for text in (log(*flags), (tmp_path / "rolls").read_text("utf-8")):
            assert [word in text for word in TELLING] == [told] * len(TELLING)


def test_a_secret_roll_keeps_its_id_its_time_and_its_flags(log):
    bare, whole = json.loads(log("--json")), json.loads(log("--json", "--secrets"))
    assert (bare["check"], bare["outcome"], bare["dice"], bare["hidden"]) == (None, None, [], True)
    assert (whole["check"]["kind"], whole["outcome"]) == ("dice", "20")
    assert all(bare[key] == whole[key] for key in ("id", "time", "seeded", "hidden", "struck"))
