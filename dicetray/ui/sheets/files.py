"""The window's controls for exporting, backing up and restoring a campaign."""

import re
from collections.abc import Callable, Generator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Protocol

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


class Files(Protocol):
    """What the sheets need of storage. Whatever changes a file may raise RuleError."""

    @property
    def folder(self) -> Path | None:
        """The folder of the campaign in play, or None if nothing is being kept."""

    def roll_count(self) -> int: ...

    def unsaved_reason(self) -> str:
        """Why leaving the campaign now would lose play; empty if it would not."""

    def export(self, form: str, path: Path) -> Generator[int, None, None]:
        """Write the log in steps, yielding how many rolls are written. Raises OSError."""

    def back_up(self, path: Path) -> None: ...

    def restore(self, path: Path) -> None: ...

    def campaigns(self) -> dict[Path, str]:
        """Each campaign's folder and its name."""

    def add_campaign(self, name: str) -> Path: ...

    def rename_campaign(self, folder: Path, name: str) -> None: ...

    def can_remove(self, folder: Path) -> bool:
        """Whether a campaign is neither the one in play nor the first, which holds the others."""

    def remove_campaign(self, folder: Path) -> Path:
        """Move a campaign out of the list, and return where its files now are."""

    def switch_to(self, folder: Path) -> None: ...


def attempt(link: Link, action: Callable[[], object]) -> bool:
    """Do something that may be refused, saying why if it is. Returns whether it was done."""
    try:
        action()
    except RuleError as error:
        link.say(str(error))
        return False
    return True


def ask_and_back_up(parent: QWidget, link: Link, files: Files) -> bool:
    """Ask for a file, and back the campaign up to it. Returns whether that was done."""
    name = files.campaigns().get(files.folder or Path(), "")
    words = "-".join(["dice", "tray", *re.findall(r"\w+", name[:40].lower()), str(date.today())])
    path = _ask_where(parent, "Back up the campaign", f"{words}.sqlite")
    if not (path and attempt(link, partial(files.back_up, path))):
        return False
    link.say(f"Backed up to {path}")
    return True


def _ask_where(parent: QWidget, title: str, name: str) -> Path | None:
    suggested = Path.home() / name
    path, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"*{suggested.suffix}")
    return Path(path) if path else None


@guarded
class ExportSheet(Sheet):
    """Shows an export's progress. It writes a little between paints, and closing it cancels."""

    WIDTH = 30

    def __init__(self, link: Link, files: Files, form: str, path: Path) -> None:
        super().__init__(link, "Exporting")
        self.done.display("Cancel")
        self._path, self._rolls, self._written = path, files.roll_count(), 0
        self._steps = files.export(form, path)
        self.progress = Label(size=1.2)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._write_some)

    def top(self) -> list[QWidget]:
        return [self.progress]

    def open(self) -> None:
        super().open()
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():  # rather than minimised with its window
            self._timer.stop()
            self._steps.close()

    def _write_some(self) -> None:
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
            Button("Back up", lambda: ask_and_back_up(self, link, files)),
            Button("Restore", self._restore),
        )
        row(buttons, into=self)

    def _export(self, form: str, ending: str) -> None:
        if path := _ask_where(self, "Export the log", f"dice-log.{ending}"):
            ExportSheet(self._link, self._files, form, path).open()

    def _restore(self) -> None:
        start = str(self._files.folder or Path.home())
        path, _ = QFileDialog.getOpenFileName(self, "Restore a backup", start, "*.sqlite")
        if path:
            attempt(self._link, partial(self._files.restore, Path(path)))
