import pytest

from dicetray.table.commands.hand_over import EndHandOver
from dicetray.table.storage.store import Store
from dicetray.table.table import Table
from tests.table.evening import do, play_an_evening


@pytest.fixture
def table():
    return Table(Store(None))


@pytest.fixture
def start(tmp_path):
    """Start the program on `tmp_path`, as often as the test likes."""
    stores = []

    def start():
        stores.append(Store(tmp_path))
        return Table(stores[-1])

    yield start
    for store in stores:
        store.close()


@pytest.fixture
def evening():
    return do(play_an_evening(Store(None)), EndHandOver())
