import os

import pytest

from dicetray.ui.app.launch import application
from dicetray.ui.tray.painters.choice import PainterChoice


@pytest.fixture(scope="session")
def draw(qapp):
    """Plain, except in the process that `test_shaded.py` starts."""
    application()
    choice = PainterChoice()
    choice.start(os.environ.get("DICETRAY_PAINTER", "plain"))
    assert not choice.why_plain
    yield choice.draw
    assert not choice.why_plain
    choice.close()
