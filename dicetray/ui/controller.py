"""The one path between the window and the campaign."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from dicetray.campaign.campaign import Campaign, Change, Command
from dicetray.campaign.change import NOTHING
from dicetray.campaign.commands.setting_up import PutBack
from dicetray.campaign.state import State
from dicetray.campaign.view import Audience, RollView, players_view, roll_view
from dicetray.mechanics import RuleError
from dicetray.physics.throw import Flick
from dicetray.ui.odds_source import OddsSource

_REST_MS = 2000
_BOUNCE = 0.4  # seconds; a second throw sooner than this is a double tap


class Controller(QObject):
    """Applies commands to the campaign, and tells the views what changed.

    A roll is stored before it is thrown, so its change is held back until the dice land.
    """

    changed = Signal(object)  # the parts
    thrown = Signal(int, object)  # the first answer to play back, and the flick if there was one
    landed = Signal()
    said = Signal(str, object)  # the words, and the command that undoes it if there is one

    def __init__(self, campaign: Campaign, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self.campaign, self.clock, self.odds = campaign, clock, OddsSource(self)
        campaign.forecast = self.odds.when_free
        self._held: Change | None = None
        self._thrown_at = 0.0
        self._rest = QTimer(self, interval=_REST_MS, singleShot=True)
        self._rest.timeout.connect(self.rest)
        self._rest.start()

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def in_air(self) -> bool:
        return self._held is not None

    def send(self, command: Command, flick: Flick | None = None) -> bool:
        """End any throw, and apply the command. A double tap only skips to the result."""
        skipping = self.in_air and command.throws and self.clock() - self._thrown_at < _BOUNCE
        self.land()
        if skipping:
            return True
        try:
            change = self.campaign.apply(command)
        except RuleError as error:
            self.said.emit(str(error), None)
            return False
        self._rest.start()
        if change.thrown is None:
            self._tell(change)
        else:
            self._held, self._thrown_at = change, self.clock()
            self.thrown.emit(change.thrown, flick)
        return True

    def land(self) -> None:
        if change := self._held:
            self._held = None
            self._tell(change)
            self.landed.emit()

    def checkpoint(self) -> Callable[[], object]:
        """A way back to the request and the tray as they are now."""
        return partial(self.send, PutBack(self.state.request, self.campaign.tray))

    def listed_roll(self, number: int, audience: Audience) -> RollView | None:
        """A roll for the list. One that is in the air is further on in the log than in the tray."""
        entry = self.campaign.entry(number)
        if not entry or (self.in_air and entry == self.campaign.shown()):
            return None
        return roll_view(self.state, entry, audience)

    def public_line(self, number: int) -> str:
        """A roll as one line of text, with only what the players may know."""
        entry = self.campaign.entry(number)
        seen = players_view(self.state, entry).entry if entry else None
        return seen.line() if seen else ""

    def restore(self, backup: Path) -> None:
        """Put a backup in place of the campaign. Raises RuleError if it cannot be done."""
        self.land()
        self._tell(self.campaign.restore(backup))

    def switch_to(self, folder: Path, words: str) -> None:
        """Play the campaign in that folder, and say so. Raises RuleError if it cannot be done."""
        self.land()
        change = self.campaign.switch_to(folder)
        self.said.emit(words, None)  # first: it ends any offer to undo, and storage may say more
        self._tell(change)
        self._rest.start()

    def rest(self) -> None:
        if self.in_air:
            self._rest.start()
        else:
            self._rest.stop()
            self._tell(self.campaign.rest())

    def close(self) -> None:
        self._rest.stop()
        self.odds.close()
        self.campaign.store.close()

    def _tell(self, change: Change) -> None:
        if change.parts != NOTHING:
            self.changed.emit(change.parts)
        if change.said:
            self.said.emit(change.said, change.undo)
