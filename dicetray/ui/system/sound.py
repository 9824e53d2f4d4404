"""The sound of a throw, made from its collisions. No audio device is no error."""

import ctypes
import sys
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.throw import Impact

RATE = 44_100
# Each surface rings at these pitches in Hz, for this many seconds, this loudly.
_RINGS = {
    "die": ((2300, 3400, 5200), 0.006, 0.5),
    "rim": ((420, 760, 1500), 0.014, 0.6),
    "felt": ((170, 310, 900), 0.011, 0.45),
}
# Named in a call to ctypes, these would be bundled, and quarrel with the desktop's own.
_ERROR_HANDLERS = {
    "libasound.so.2": "snd_lib_error_set_handler",
    "libjack.so.0": "jack_set_error_function",
}
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)  # C keeps a pointer to it, so it must live on


def clatter(impacts: Sequence[Impact]) -> NDArray[np.float32]:
    random = np.random.default_rng(len(impacts))
    seconds = np.arange(int(0.08 * RATE)) / RATE
    samples = np.zeros(int(max(impact.time for impact in impacts) * RATE) + len(seconds))
    for impact in impacts:
        pitches, decay, loudness = _RINGS[impact.kind]
        detuned = np.array(pitches)[:, None] * random.uniform(0.85, 1.2)
        ring = np.sin(2 * np.pi * detuned * seconds).mean(axis=0) * np.exp(-seconds / decay)
        click = random.normal(size=len(seconds)) * np.exp(-seconds / 0.0012) * 0.25
        start = int(impact.time * RATE)
        samples[start : start + len(seconds)] += (ring + click) * loudness * impact.strength
    return np.tanh(1.5 * samples).astype(np.float32)


class Speaker:
    """Plays a throw's sound. The device is opened for each, so one may come and go."""

    def __init__(self) -> None:
        self._hush = threading.Event()
        self._thread: threading.Thread | None = None

    def play(self, impacts: Sequence[Impact]) -> None:
        self.hush()
        self._hush = threading.Event()
        arguments = impacts, time.monotonic(), self._hush
        self._thread = threading.Thread(target=self._sound, args=arguments, daemon=True)
        self._thread.start()

    def hush(self) -> None:
        self._hush.set()

    def close(self) -> None:
        self.hush()
        if self._thread:
            self._thread.join(timeout=1)

    def _sound(self, impacts: Sequence[Impact], began: float, hush: threading.Event) -> None:
        with suppress(Exception):  # whatever is wrong with the sound, the game goes on
            import miniaudio

            _quieten_drivers()
            form = miniaudio.SampleFormat.FLOAT32
            with miniaudio.PlaybackDevice(form, 1, RATE, buffersize_msec=40) as device:
                if device.backend.lower() == "null":
                    return
                # Opening the device takes a moment, and the dice have not waited.
                samples = clatter(impacts)[int((time.monotonic() - began) * RATE) :]
                stream = _stream(samples)
                next(stream)
                device.start(stream)
                hush.wait(len(samples) / RATE + 0.1)


def _quieten_drivers() -> None:
    """Keep ALSA and JACK from printing a page of complaints when there is no device."""
    if sys.platform == "linux":
        for library, setter in _ERROR_HANDLERS.items():
            with suppress(OSError):
                ctypes.CDLL(library)[setter](_IGNORE)


def _stream(samples: NDArray[np.float32]) -> Generator[bytes, int, None]:
    wanted = yield b""
    while True:
        chunk, samples = samples[:wanted], samples[wanted:]
        wanted = yield chunk.tobytes().ljust(4 * wanted, b"\0")
