"""Making, renaming, removing and switching campaigns."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dicetray.ui.link import Link
from dicetray.ui.sheets.files import Files, attempt
from dicetray.ui.sheets.sheet import Sheet, heading, note, submit
from dicetray.ui.sheets.unsaved import UnsavedSheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row


class CampaignsSheet(Sheet):
    """The campaigns in the data folder, of which a tap opens one, and a name for a new one."""

    WIDTH = 36
    PAGE = 6

    def __init__(self, link: Link, files: Files) -> None:
        super().__init__(link, "Campaigns")
        self._files = files
        self.name = Field("Name for a new campaign", "A new campaign's name")

    def body(self) -> list[QWidget]:
        return self.paged(list(self._files.campaigns().items()), self._line)

    def foot(self) -> list[QWidget]:
        return [
            heading("A new campaign has its own people, tables and log"),
            row(self.name, submit("Start it", self._add, self.name)),
        ]

    def _line(self, campaign: tuple[Path, str]) -> QWidget:
        folder, name = campaign
        is_open = folder == self._files.folder
        play = Button(name, self.dismiss if is_open else partial(self._switch_to, folder), ems=28)
        edit = Button(
            "Edit",
            lambda: _EditSheet(self.link, self._files, folder, name).open(),
            name=f"Edit {name}",
        )
        return row(play.display(lit=is_open, small="playing now" if is_open else ""), edit)

    def _add(self) -> None:
        attempt(self.link, lambda: self._switch_to(self._files.add_campaign(self.name.text())))

    def _switch_to(self, folder: Path) -> None:
        link, files = self.link, self._files
        switch = partial(attempt, link, partial(files.switch_to, folder))
        if reason := files.unsaved_reason():
            UnsavedSheet(link, files, reason, switch).open()
        elif switch():
            self.dismiss()


class _EditSheet(Sheet):
    """A new name for one campaign, or its removal."""

    WIDTH = 36

    def __init__(self, link: Link, files: Files, folder: Path, name: str) -> None:
        super().__init__(link, "Edit the campaign")
        self._files, self._folder = files, folder
        self.name = Field("The campaign's name")
        self.name.setText(name)

    def top(self) -> list[QWidget]:
        return [row(self.name, submit("Rename", self._rename, self.name))]

    def foot(self) -> list[QWidget]:
        if not self._files.can_remove(self._folder):
            return [note("The first campaign, and the one that is in play, cannot be removed.")]
        remove = Button("Remove", partial(attempt, self.link, self._remove))
        return [row(note("Removing it from the list erases none of its files."), remove)]

    def _remove(self) -> None:
        where = self._files.remove_campaign(self._folder)
        CampaignsSheet(self.link, self._files).open()
        self.link.say(f"Removed. Its files are now in {where}")

    def _rename(self) -> None:
        if attempt(self.link, partial(self._files.rename_campaign, self._folder, self.name.text())):
            CampaignsSheet(self.link, self._files).open()
