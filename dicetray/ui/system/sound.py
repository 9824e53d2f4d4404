"""Playing the sound of a throw. No audio device is no error."""

import ctypes
import sys
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.throw import Impact
from dicetray.ui.system.clatter import RATE, clatter

# Named in a call to ctypes, these would be bundled, and quarrel with the desktop's own.
_ERROR_HANDLERS = {
    "libasound.so.2": "snd_lib_error_set_handler",
    "libjack.so.0": "jack_set_error_function",
}
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)  # C keeps a pointer to it, so it must live on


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
