"""The table's files, from the window: exports, backups and restoring."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import count
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row


@dataclass(frozen=True)
class Files:
    """What Settings needs of storage. Backing up and restoring may raise RuleError."""

    folder: Path | None
    rolls: Callable[[], int]
    export: Callable[[str, Path], Generator[int, None, None]]  # as `export_file`
    back_up: Callable[[Path], object]
    restore: Callable[[Path], object]


@guarded
class ExportSheet(Sheet):
    """An export's progress. It writes a little between paints, and closing it gives up."""

    WIDTH = 30

    def __init__(self, link: Link, files: Files, form: str, path: Path) -> None:
        super().__init__(link, "Exporting")
        self.done.dress("Cancel")
        self._path, self._rolls, self._written = path, files.rolls(), 0
        self._steps = files.export(form, path)
        self.progress = Label(size=1.2)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)

    def top(self) -> list[QWidget]:
        return [self.progress]

    def open(self) -> None:
        super().open()
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():  # rather than minimised with its window
            self._timer.stop()
            self._steps.close()

    def _step(self) -> None:
        try:
            self._written = next(self._steps)
        except StopIteration:
            left_out = self._rolls - self._written
            rest = f"\n{count(left_out, 'roll')} could not be read." if left_out else ""
            self._finish(f"Exported {count(self._written, 'roll')} to {self._path}{rest}")
        except OSError as error:
            self._finish(f"Cannot write {self._path}: {error.strerror}.")
        else:
            self.progress.setText(f"{self._written:,} of {self._rolls:,} rolls")

    def _finish(self, words: str) -> None:
        self.dismiss()
        self.link.say(words)


class FileButtons(QWidget):
    """Export, Back up and Restore, each of which asks for its file."""

    def __init__(self, link: Link, files: Files) -> None:
        super().__init__()
        self._link, self._files = link, files
        buttons = Flow(
            Button("Export CSV", partial(self._export, "csv", "csv")),
            Button("Export JSON", partial(self._export, "json", "jsonl")),
            Button("Back up", self._back_up),
            Button("Restore", self._restore),
        )
        row(buttons, into=self)

    def _export(self, form: str, ending: str) -> None:
        if path := self._ask_where("Export the log", f"dice-log.{ending}"):
            ExportSheet(self._link, self._files, form, path).open()

    def _back_up(self) -> None:
        name = f"dice-tray-{date.today()}.sqlite"
        if (path := self._ask_where("Back up the table", name)) and self._try(
            self._files.back_up, path
        ):
            self._link.say(f"Backed up to {path}")

    def _restore(self) -> None:
        start = str(self._files.folder or Path.home())
        path, _ = QFileDialog.getOpenFileName(self, "Restore a backup", start, "*.sqlite")
        if path:
            self._try(self._files.restore, Path(path))

    def _ask_where(self, title: str, name: str) -> Path | None:
        suggested = Path.home() / name
        path, _ = QFileDialog.getSaveFileName(self, title, str(suggested), f"*{suggested.suffix}")
        return Path(path) if path else None

    def _try(self, action: Callable[[Path], object], path: Path) -> bool:
        try:
            action(path)
        except RuleError as error:
            self._link.say(str(error))
            return False
        return True
