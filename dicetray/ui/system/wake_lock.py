"""Keeping the screen on while the tray fills it."""

import threading

_REFUSED = "This desktop would not keep the screen awake. Turn off sleep in its own settings."


class WakeLock:
    """Keeps the screen on. The desktop is asked from a thread, since it may never answer."""

    def __init__(self) -> None:
        self.trouble = ""  # a sentence for Settings, if the last request failed
        self._release: threading.Event | None = None

    def keep(self, wanted: bool) -> None:
        if wanted and not self._release:
            self.trouble, self._release = "", threading.Event()
            threading.Thread(target=self._ask, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None

    def _ask(self, release: threading.Event) -> None:
        try:
            _hold(release)
        except Exception:  # each system's way of asking has errors of its own
            self.trouble = _REFUSED


def _hold(release: threading.Event) -> None:
    """Keep the screen awake until the event is set. Raises if the desktop will not."""
    from wakepy import keep

    with keep.presenting(on_fail="error"):
        release.wait()
