"""Settings, and the way to the log's export and the help."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir
from PySide6.QtWidgets import QFileDialog, QWidget

from dicetray.mechanics.words import count
from dicetray.table.log.export import export
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.help import KeysSheet, ManualSheet
from dicetray.ui.sheets.sheet import Sheet, heading, note
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pickers import OneOf


class SettingsSheet(Sheet):
    WIDTH = 34

    def __init__(self, play: Controller, toggle_full_screen: Callable[[], None]) -> None:
        super().__init__(play, "Settings")
        self._toggle_full_screen = toggle_full_screen

    def body(self) -> list[QWidget]:
        play, folder = self.play, self.play.table.store.folder
        return [
            self._setting("Theme", "theme", {"dark": "Dark", "light": "Light"}),
            self._setting("Dice", "instant", {False: "Tumble", True: "Instant"}),
            self._setting("Sound", "sound", {True: "Clatter", False: "Mute"}),
            heading("The log"),
            Flow(
                Button("Export CSV", partial(self._export, "csv", "csv")),
                Button("Export JSON", partial(self._export, "json", "jsonl")),
            ),
            note(f"Kept in {folder}" if folder else "Nothing is being kept."),
            heading("Screen and help"),
            Flow(
                Button("Full screen", self.then_close(self._toggle_full_screen)),
                Button("Manual", lambda: ManualSheet(play).open()),
                Button("Keys", lambda: KeysSheet(play).open()),
            ),
        ]

    def _setting(self, label: str, field: str, labels: dict[object, str]) -> QWidget:
        choice = OneOf(labels, lambda value: self.play.settings(**{field: value}))
        for button in choice.buttons.values():
            button.ems = 6
        return row(Label(label), choice.display(getattr(self.play.state.settings, field)))

    def _export(self, form: str, ending: str) -> None:
        suggested = QDir.home().filePath(f"dice-log.{ending}")
        path, _ = QFileDialog.getSaveFileName(self, "Export the log", suggested, f"*.{ending}")
        if not path:
            return
        store = self.play.table.store
        # Spreadsheets need the byte-order mark to read accents.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        try:
            with Path(path).open("w", encoding=encoding, newline="") as out:
                export(store.entries(), form, out)
        except OSError as error:
            self.play.said.emit(f"Cannot write {path}: {error.strerror}.")
        else:
            self.play.said.emit(f"Exported {count(len(store.ids), 'roll')} to {path}")
