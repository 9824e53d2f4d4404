from contextlib import closing

import pytest

from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.setting_up import PickGame
from tests.campaign.evening import do, play_an_evening
from tests.campaign.storage.folders import held


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.sqlite"


@pytest.fixture
def evening(start):
    """The state and the rolls that the file holds."""
    with closing(start().store) as store:
        do(play_an_evening(store), EndHandOver(), PickGame("donjon"))
        return held(store)
