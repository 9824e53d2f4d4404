"""Writing unexpected errors to a log, while play goes on."""

import logging
import os
import tempfile
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from dicetray.ui.app.window import Window

_LARGEST_LOG = 1_000_000  # bytes
_log = logging.getLogger("dicetray")


def start_error_log(folder: Path | None) -> Path:
    """Send all the program's warnings and errors to a file, and return its path."""
    if not (folder and folder.is_dir() and os.access(folder, os.W_OK)):
        folder = Path(tempfile.gettempdir())
    path = folder / "dicetray-errors.log"
    handler = RotatingFileHandler(
        path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
    _log.handlers = [handler]
    return path


class ErrorReporter:
    """An exception hook that logs the error, says so calmly, and lets play go on."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._path = start_error_log(window.controller.campaign.store.data_folder)
        self._last: list[str] = []

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        report = traceback.format_exception(kind, error, trace)
        # A fault in painting comes again with every frame, even the notice's own.
        again = report == self._last and self._window.notice.isVisible()
        self._last = report
        if again:
            return
        _log.error("Unexpected error", exc_info=(kind, error, trace))
        where = f" The details are in {self._path}" if self._path.is_file() else ""
        self._window.notice.say(f"Something went wrong, but play goes on.{where}", stay=True)
        QTimer.singleShot(0, self._window, self._window.controller.land)
