"""Starting the application and its window."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from dicetray.campaign.campaign import Campaign
from dicetray.mechanics import RuleError
from dicetray.ui.app.close_guard import CloseGuard
from dicetray.ui.app.error_log import ErrorReporter
from dicetray.ui.app.one_copy import answer_calls, open_or_call
from dicetray.ui.app.placement import Placement
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller

_NO_DISPLAY = (
    "No display can be opened for the window. "
    "`dicetray odds` and `dicetray snapshot` work without one."
)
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


def _collect_garbage_again() -> None:
    """Turn collection back on, which the command turned off. What is loaded is never garbage."""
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
    if not (store := open_or_call(folder)):
        print(f"Dice Tray is already open on {folder}")
        return
    window = Window(Controller(Campaign(store, seed)), painter)
    answer_calls(window, store)
    CloseGuard(window, window.link, window.files)
    if len(names := window.files.campaigns()) > 1 and window.notice.isHidden():
        window.say(f"Now playing {names[store.folder or folder]}.")
    window.warmed_up.connect(_collect_garbage_again)
    Placement(window, folder / "window.ini", window.notice).open(screen, full_screen)
    # After the warm-up, which loads the charts that it needs.
    window.warmed_up.connect(lambda: window.second.start(players_screen))
    sys.excepthook = ErrorReporter(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # everything is already stored
    app.exec()
