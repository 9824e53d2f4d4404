"""Starting the window, and keeping it up when something unexpected happens."""

import gc
import os
import signal
import sys
import tempfile
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from dicetray.ui.app.placement import Placement
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller

_NO_DISPLAY = (
    "No display can be opened for the window. "
    "`dicetray odds` and `dicetray snapshot` work without one."
)
_LARGEST_REPORT = 1_000_000
_KEPT_PICTURES_KB = 8_000  # of dice at rest


def application() -> QApplication:
    # Larger type is otherwise drawn as outlines, anew each time.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "100")
    if sys.platform == "win32":  # with no display, as for a snapshot, Qt finds no fonts there
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["dicetray"])
    app.setStyle("Fusion")  # the one style that follows the palette on every system
    app.setApplicationName("Dice Tray")
    app.setDesktopFileName("dicetray")
    # On macOS, Tab would otherwise stop only at fields and lists.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    QPixmapCache.setCacheLimit(_KEPT_PICTURES_KB)
    return app


def application_on_a_display() -> QApplication:
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, ways)):
        raise RuleError(_NO_DISPLAY)
    complaints: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        complaints.append(" ".join(message.split()))
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort as soon as this returns
            print(f"dicetray: {_NO_DISPLAY} (Qt: {complaints[0]})", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(hear)
    app = application()
    qInstallMessageHandler(None)
    return app


class ErrorReporter:
    """An exception hook that writes the error down, says so calmly, and lets play go on."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._last = ""

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes again with every frame, even the notice's own.
        again = report == self._last and self._window.notice.isVisible()
        self._last = report
        if again:
            return
        path = self._write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{report}\n")
        where = f" The details are in {path}" if path else ""
        self._window.notice.say(f"Something went wrong, but play goes on.{where}", stay=True)
        QTimer.singleShot(0, self._window, self._window.controller.land)

    def _write(self, report: str) -> Path | None:
        spare = Path(tempfile.gettempdir())
        for folder in (self._window.controller.campaign.store.folder or spare, spare):
            path = folder / "dicetray-errors.log"
            try:
                full = path.exists() and path.stat().st_size > _LARGEST_REPORT
                with path.open("w" if full else "a", encoding="utf-8", errors="replace") as out:
                    out.write(report)
            except OSError:
                continue
            return path
        return None


def _collect_garbage_again() -> None:
    """The command turns collection off to start sooner. What is loaded by now is never garbage."""
    gc.freeze()
    gc.enable()


def launch(
    folder: Path,
    seed: int | None,
    full_screen: bool,
    screen: int | str | None,
    players_screen: int | str | None = None,
    painter: str | None = None,
) -> None:
    app = application_on_a_display()
    window = Window(Controller(Campaign(Store(folder), seed)), painter)
    window.warmed_up.connect(_collect_garbage_again)
    Placement(window, folder / "window.ini", window.notice).open(screen, full_screen)
    # After the warm-up, which loads the charts that it needs.
    window.warmed_up.connect(lambda: window.second.start(players_screen))
    sys.excepthook = ErrorReporter(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is already stored
    app.exec()
