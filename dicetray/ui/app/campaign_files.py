"""The window's way to storage: exports, backups, and the data folder's campaigns."""

from collections.abc import Generator
from pathlib import Path

from dicetray.campaign.storage.data_folder import DataFolder
from dicetray.campaign.storage.exports import export_text
from dicetray.mechanics import RuleError
from dicetray.ui.controller import Controller


class CampaignFiles:
    """The `Files` that the sheets use, since they are not handed storage."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._store = controller, controller.campaign.store

    @property
    def folder(self) -> Path | None:
        return self._store.folder

    def roll_count(self) -> int:
        return len(self._store.ids)

    def unsaved_reason(self) -> str:
        return self._store.trouble if self._store.has_unsaved_play() else ""

    def export(self, form: str, path: Path) -> Generator[int, None, None]:
        return self._store.export(form, path)

    def save_text(self, text: str, path: Path) -> None:
        export_text(text, path, self.folder)

    def back_up(self, path: Path) -> None:
        self._store.back_up(path)

    def restore(self, path: Path) -> None:
        self._controller.restore(path)

    def campaigns(self) -> dict[Path, str]:
        return self._data_folder().campaigns() if self.folder else {}

    def add_campaign(self, name: str) -> Path:
        return self._data_folder().add(name)

    def rename_campaign(self, folder: Path, name: str) -> None:
        self._data_folder().rename(folder, name)

    def can_remove(self, folder: Path) -> bool:
        return folder not in (self.folder, self._store.data_folder)

    def remove_campaign(self, folder: Path) -> Path:
        return self._data_folder().remove(folder)

    def switch_to(self, folder: Path) -> None:
        if not (name := self.campaigns().get(folder)):
            raise RuleError(f"That campaign has gone from {folder}.")
        self._controller.switch_to(folder, f"Now playing {name}.")
        self._data_folder().note_open(folder)

    def _data_folder(self) -> DataFolder:
        if not self._store.data_folder:
            raise RuleError("Nothing is being kept.")
        return DataFolder(self._store.data_folder)
