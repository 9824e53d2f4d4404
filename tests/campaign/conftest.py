import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.storage.store import Store
from tests.campaign.evening import do, play_an_evening


@pytest.fixture
def campaign():
    return Campaign(Store(None))


@pytest.fixture
def start(tmp_path):
    """Start the program on `tmp_path`, as often as the test likes."""
    stores = []

    def start():
        stores.append(Store(tmp_path))
        return Campaign(stores[-1])

    yield start
    for store in stores:
        store.close()


@pytest.fixture
def evening():
    return do(play_an_evening(Store(None)), EndHandOver())
