"""The offer to save elsewhere, before unsaved play is left."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dicetray.ui.link import Link
from dicetray.ui.sheets.files import Files, ask_and_back_up
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row


class UnsavedSheet(Sheet):
    """Says why play is not saved, and leaves only after a backup or a plain choice to lose it."""

    WIDTH = 36

    def __init__(self, link: Link, files: Files, reason: str, leave: Callable[[], object]) -> None:
        super().__init__(link, "This play is not saved")
        self.done.display("Stay")
        self._files, self._reason, self._leave = files, reason, leave

    def body(self) -> list[QWidget]:
        return [
            Label(f"Dice Tray could not save it: {self._reason}.", wrap=True),
            note("Save the campaign to a file somewhere else. Restore brings it back from there."),
            row(
                Button("Leave and lose it", self._close_and_leave),
                Button("Save elsewhere", self._save, look="primary", key="Return"),
            ),
        ]

    def _save(self) -> None:
        if ask_and_back_up(self, self.link, self._files):
            self._close_and_leave()

    def _close_and_leave(self) -> None:
        self.dismiss()
        self._leave()
