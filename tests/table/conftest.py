import pytest

from dicetray.table.storage.store import Store
from dicetray.table.table import Table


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
