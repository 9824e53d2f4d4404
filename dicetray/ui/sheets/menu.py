"""The menu: all that is not needed in the middle of a roll."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from dicetray.ui.link import Link
from dicetray.ui.sheets.dungeons import DungeonSheet
from dicetray.ui.sheets.games import GamesSheet
from dicetray.ui.sheets.help import ManualSheet
from dicetray.ui.sheets.house_rules import HouseRulesSheet
from dicetray.ui.sheets.keys import KeysSheet
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.widgets.button import Button


class MenuSheet(Sheet):
    """A button for each sheet. `others` opens those that need the window, such as Settings."""

    WIDTH = 16

    def __init__(self, link: Link, others: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(link, "Menu")
        self._others = others

    def body(self) -> list[QWidget]:
        link = self.link
        sheets = {
            "Games": lambda: GamesSheet(link).open(),
            "House rules": lambda: HouseRulesSheet(link).open(),
            "Dungeon": lambda: DungeonSheet(link).open(),
            **self._others,
            "Keys": lambda: KeysSheet(link).open(),
            "Help": lambda: ManualSheet(link).open(),
        }
        return [Button(words, action) for words, action in sheets.items()]
