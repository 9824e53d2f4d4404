"""The list of games, from which one is played, copied, edited or added."""

import re
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.games import PlayGame
from dicetray.campaign.commands.setting_up import HideGame
from dicetray.campaign.games import game_text, shipped_keys
from dicetray.mechanics.words import clip, short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.game_paste import GamePasteSheet
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row

_ABOUT_LENGTH = 110  # characters, which fill two lines


@guarded
class GamesSheet(Sheet):
    """Every game, with the GM's own first. One tap plays it, and gives it a tab."""

    WIDTH = 54
    PAGE = 20
    SHOWS = Part.GAMES | Part.TABS

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Games")
        self.setAcceptDrops(True)

    def body(self) -> list[QWidget]:
        keys = (*(one.key for one in self.link.state().games), *shipped_keys())
        return self.paged(keys, self._line)

    def foot(self) -> list[QWidget]:
        hint = note("Is yours not here? Copy the nearest and change it, or drop its file here.")
        return [row(hint, Button("Add a game", lambda: GamePasteSheet(self.link).open()))]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        sheet = GamePasteSheet(self.link)
        sheet.open()
        sheet.text.selectAll()
        sheet.dropEvent(event)

    def _line(self, key: str) -> QWidget:
        state, send = self.link.state(), self.link.send
        game = state.game(key)
        name, about = key, "Its file has a fault. Edit shows where."
        if game:
            name, about = game.name, game.about or ", ".join(roll.name for roll in game.rolls)
        play = Button(name, self.then_close(partial(send, PlayGame(key))), ems=11)
        hide = Button("Hide tab", partial(send, HideGame(key)), name=f"Hide {name}", look="quiet")
        verb = "Copy" if key in shipped_keys() else "Edit"
        change = Button(
            verb,
            partial(self._copy_or_edit, key, name),
            name=f"{verb} {name}",
            look="quiet",
            ems=4.2,
        )
        shown = key in state.tabs
        return row(
            play.display(lit=shown), note(clip(about, _ABOUT_LENGTH)), *[hide] * shown, change
        )

    def _copy_or_edit(self, key: str, name: str) -> None:
        text = game_text(self.link.state().games, key) or ""
        if key in shipped_keys():
            GamePasteSheet(self.link, f"A copy of {name}", _with_name(text, f"Our {name}")).open()
        else:
            GamePasteSheet(self.link, f"Edit {short_name(name)}", text, editing=key).open()


def _with_name(text: str, name: str) -> str:
    """A shipped game's text under another name, so that a copy's tab can be told from it."""
    return re.sub(r"(?m)^name = .*", f'name = "{name}"', text, count=1)
