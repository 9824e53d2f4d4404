"""Keeping a window from closing over play that is not saved."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from dicetray.ui.app.one_copy import bring_forward
from dicetray.ui.link import Link
from dicetray.ui.sheets.files import Files
from dicetray.ui.sheets.unsaved import UnsavedSheet
from dicetray.ui.system.guard import guarded


@guarded
class CloseGuard(QObject):
    """Answers a close of the window with the offer to save elsewhere, while play is unsaved."""

    def __init__(self, window: QWidget, link: Link, files: Files) -> None:
        super().__init__(window)
        self._window, self._link, self._files = window, link, files
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or not (reason := self._files.unsaved_reason()):
            return False
        event.ignore()
        UnsavedSheet(self._link, self._files, reason, self._close_anyway).open()
        bring_forward(self._window)
        return True

    def _close_anyway(self) -> None:
        self._window.removeEventFilter(self)
        self._window.close()
