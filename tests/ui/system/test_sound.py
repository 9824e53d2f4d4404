import os
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from dicetray.physics.throw import Impact
from dicetray.ui.system import sound


def test_the_clatter_falls_on_the_collisions():
    loud = abs(sound.clatter([Impact(0.2, 1, "die"), Impact(0.6, 0.3, "rim")]))
    peaks = [loud[int(start * sound.RATE) :][:2000].max() for start in (0.1, 0.2, 0.4, 0.6)]
    assert peaks[0] == peaks[2] == 0 and peaks[1] > peaks[3] > 0.05


@pytest.fixture
def device(seat, monkeypatch):
    """Stands in for the class that opens the sound device."""
    del seat.window.speaker.play  # the seat's silent stand-in
    monkeypatch.setattr("miniaudio.PlaybackDevice", device := MagicMock())
    return device


def roll_aloud(seat):
    seat.roll()
    seat.window.speaker.close()  # waits for its thread


def test_a_muted_roll_opens_no_device(seat, device):
    seat.key("Ctrl+M")
    roll_aloud(seat)
    assert not device.called


@pytest.mark.parametrize("fault", ["refused", "null"])
def test_a_device_that_failed_is_tried_again_at_the_next_roll(seat, device, fault):
    opened = device.return_value.__enter__.return_value
    if fault == "refused":
        device.side_effect = OSError("no device")
    else:
        opened.backend = "Null"
    roll_aloud(seat)
    assert device.called and not opened.start.called and seat.proof.verdict
    device.side_effect, opened.backend = None, "ALSA"
    roll_aloud(seat)
    assert opened.start.called


def test_with_no_device_nothing_is_printed(tmp_path):
    script = """
from dicetray.ui.system import sound
import miniaudio
speaker = sound.Speaker()
for _ in range(2):
    speaker.play([sound.Impact(0.01, 0, "die")])
    speaker.close()
"""
    (tmp_path / "no-cards.conf").touch()
    variables = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "no-cards.conf")}
    done = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
