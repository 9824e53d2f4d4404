"""The campaigns in a data folder: their names, and which one was open last.

The first campaign is in the data folder itself. Each later one has a numbered folder under
`campaigns`, which a rename does not move.
"""

from contextlib import suppress
from itertools import count
from pathlib import Path

from dicetray.campaign.storage.faults import explain_faults
from dicetray.campaign.storage.files import write_text
from dicetray.files import read_text
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import MAX_TEXT, one_line, tidy

_NAME_FILE = "campaign-name.txt"
_LAST_OPEN_FILE = "last-campaign.txt"


class DataFolder:
    """The folder that `--data-dir` names, and the campaigns in it."""

    def __init__(self, root: Path) -> None:
        self.root, self._others = root, root / "campaigns"

    def campaigns(self) -> dict[Path, str]:
        """Each campaign's folder and its name, oldest first."""
        folders = (one for one in self._others.glob("[!.]*") if one.is_dir())
        others = sorted(folders, key=lambda folder: (len(folder.name), folder.name))
        return {folder: self._name_of(folder) for folder in (self.root, *others)}

    def last_open(self) -> Path:
        """The folder of the campaign that the window had open last, or else of the first one."""
        last = self._others / _read_line(self.root / _LAST_OPEN_FILE)
        return last if last in self.campaigns() else self.root

    def note_open(self, folder: Path) -> None:
        """Make this the campaign that the commands and the next window use."""
        with explain_faults("note which campaign is open"):
            write_text(self.root / _LAST_OPEN_FILE, "" if folder == self.root else folder.name)

    def add(self, name: str) -> Path:
        """Make the folder of a new campaign, and return it. Raises RuleError if it cannot."""
        name = self._checked_name(name, None)
        folder = next(one for n in count(2) if not (one := self._others / str(n)).exists())
        with explain_faults("make a campaign"):
            folder.mkdir(parents=True)
            write_text(folder / _NAME_FILE, name)
        return folder

    def rename(self, folder: Path, name: str) -> None:
        """Rename a campaign. Raises RuleError if the name is empty, taken or cannot be written."""
        with explain_faults("rename the campaign"):
            write_text(folder / _NAME_FILE, self._checked_name(name, folder))

    def remove(self, folder: Path) -> Path:
        """Move a later campaign's folder out of the list, erasing nothing. Returns where it is."""
        removed = self.root / "removed-campaigns"
        new = next(one for n in count(1) if not (one := removed / str(n)).exists())
        with explain_faults("remove the campaign"):
            removed.mkdir(exist_ok=True)
            return folder.rename(new)

    def _name_of(self, folder: Path) -> str:
        unnamed = "First campaign" if folder == self.root else f"Campaign {folder.name}"
        return _read_line(folder / _NAME_FILE) or unnamed

    def _checked_name(self, typed: str, owner: Path | None) -> str:
        if not (name := tidy(typed, "A campaign's name")):
            raise RuleError("A campaign needs a name.")
        for folder, taken in self.campaigns().items():
            if folder != owner and taken.casefold() == name.casefold():
                raise RuleError(f"There is already a campaign called {taken}.")
        return name


def _read_line(path: Path) -> str:
    with suppress(RuleError):
        return one_line(read_text(path, 2 * MAX_TEXT))
    return ""
