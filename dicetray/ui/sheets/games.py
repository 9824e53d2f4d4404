"""The games: which this campaign plays, and the way to one of the GM's own."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import HideGame, PickGame
from dicetray.campaign.games import shipped_keys
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row


class GamesSheet(Sheet):
    """Every game. One tap plays it, and gives it a tab."""

    WIDTH = 54
    PAGE = 20
    SHOWS = Part.GAMES | Part.TABS

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Games")

    def body(self) -> list[QWidget]:
        keys = (*(one.key for one in self.link.state().games), *shipped_keys())
        return self.paged(keys, self._line)

    def _line(self, key: str) -> QWidget:
        state, send = self.link.state(), self.link.send
        game = state.game(key)
        name, about = (game.name, game.about) if game else (key, "Its file cannot be read.")
        play = Button(name, self.then_close(partial(send, PickGame(key))), ems=11)
        hide = Button("Hide tab", partial(send, HideGame(key)), name=f"Hide {name}", look="quiet")
        hide.allow(key in state.tabs)
        return row(
            play.dress(lit=key in state.tabs), Label(about, 0.92, tone="muted", wrap=True), hide
        )
