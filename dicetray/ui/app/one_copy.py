"""One window to a campaign: a second copy calls the first to the front, and leaves.

The call is an empty file in the campaign's folder, which the first copy answers by deleting.
"""

import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.campaign.storage.data_folder import DataFolder
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError

_CALL = "table.call"
_LISTEN_MS = 400
_PATIENCE = 10  # seconds; the first copy may be starting, or upgrading a long log


def open_or_call(data_folder: Path) -> Store | None:
    """Open the last campaign, or return None once the window that has it has come forward.

    Raises RuleError if whatever has the campaign neither answers nor lets go.
    """
    folder = DataFolder(data_folder).last_open()
    store, call = Store(folder, data_folder), folder / _CALL
    if not store.is_taken:
        return store
    try:
        call.touch()
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            time.sleep(0.1)
            if not call.exists():
                return None
            store.rest()  # this takes the campaign, if the other was a command or has quit
            if not store.is_taken:
                break
        else:
            raise RuleError(f"Another Dice Tray is using {folder}, and does not answer.")
    finally:
        store.close()
        call.unlink(missing_ok=True)
    return open_or_call(data_folder)  # afresh, to see the other's last changes


def answer_calls(window: QWidget, store: Store) -> None:
    """From now on, bring the window forward whenever a second copy calls."""

    def listen() -> None:
        if store.folder:
            with suppress(OSError):  # as when nobody has called
                (store.folder / _CALL).unlink()
                bring_forward(window)

    timer = QTimer(window, interval=_LISTEN_MS)
    timer.timeout.connect(listen)
    timer.start()


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    QApplication.alert(window)  # for desktops that let no window take the focus
