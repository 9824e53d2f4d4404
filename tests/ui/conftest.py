import pytest
from shiboken6 import isValid

from dicetray.ui.app.launch import application
from tests.ui.seat import Seat


@pytest.fixture
def sit(qapp, qtbot):
    """Opens windows, and closes them after the test."""
    application()
    seats = []

    def open_window(*arguments, **options):
        seats.append(Seat(*arguments, **options))
        return seats[-1]

    yield open_window
    for seat in seats:
        if isValid(seat.window):
            seat.close()


@pytest.fixture
def seat(sit):
    return sit()
