"""Keeping the screen on while the tray fills it."""

import threading
from contextlib import suppress


class WakeLock:
    """Keeps the screen on. The desktop is asked from a thread, since it may never answer."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def keep(self, wanted: bool) -> None:
        if wanted and not self._release:
            self._release = threading.Event()
            threading.Thread(target=_hold, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None


def _hold(release: threading.Event) -> None:
    with suppress(Exception):  # at worst, the screen sleeps
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            release.wait()
