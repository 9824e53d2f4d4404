"""The recap of a night."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.campaign.nights.night import Night
from dicetray.campaign.nights.recap import Recap, recap
from dicetray.ui.link import Link
from dicetray.ui.log.recap_card import RecapCard
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row, spacer


@guarded
class RecapSheet(Sheet):
    """One night's story, to copy or to show the players.

    It has the odds against veiled foes only on the GM's screen, while the players have their own.
    """

    WIDTH = 66
    TALL = True

    def __init__(
        self,
        link: Link,
        night: Night,
        night_of: Callable[[int], Night | None],
        show_players: Callable[[Recap | None], object] | None,
    ) -> None:
        super().__init__(link, "Recap")
        self._night_of, self._show_players = night_of, show_players
        self.card = RecapCard()
        self.earlier = Button("Earlier", self._show_earlier, key="Left")
        self.later = Button("Later", self._show_later, key="Right")
        self.to_players = Button("Show the players", self._toggle_shown)
        self._show(night)

    def top(self) -> list[QWidget]:
        return [self.card]

    def foot(self) -> list[QWidget]:
        copy = Button("Copy as text", self._copy, key="Ctrl+C", look="primary")
        to_players = [self.to_players] if self._show_players else []
        return [row(self.earlier, self.later, spacer(), *to_players, copy)]

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden() and self.to_players.lit:
            self._toggle_shown()

    def _show(self, night: Night) -> None:
        self._night = night
        self.card.display(recap(night, self.link.state(), for_players=not self._show_players))
        if self._show_players and self.to_players.lit:
            self._show_players(self._players_recap())

    def _players_recap(self) -> Recap:
        return recap(self._night, self.link.state(), for_players=True)

    def _show_earlier(self) -> None:
        self._show_night_of(self._night.entries[0].id - 1, "There is no earlier night.")

    def _show_later(self) -> None:
        self._show_night_of(self._night.entries[-1].id + 1, "There is no later night.")

    def _show_night_of(self, roll: int, if_none: str) -> None:
        night = self._night_of(roll)
        if night and night != self._night:
            self._show(night)
        else:
            self.link.say(if_none)

    def _toggle_shown(self) -> None:
        self.to_players.display(lit=not self.to_players.lit)
        if self._show_players:
            self._show_players(self._players_recap() if self.to_players.lit else None)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._players_recap().text())
        self.link.say("Copied the recap.")
