"""Keeps a tray and its odds showing what the table holds, and plays its throws."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from dicetray.mechanics import Check, Dice, NotationError, RuleError
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.proof import Proof
from dicetray.odds_worker import forecast_job
from dicetray.table.log.entry import Entry
from dicetray.ui.charts.odds_pane import OddsPane
from dicetray.ui.controller import WORKING, Controller
from dicetray.ui.style.side_colours import cast_for
from dicetray.ui.tray.playback import Stage
from dicetray.ui.tray.scene import Showing
from dicetray.ui.tray.view import Tray

_NOTHING = "Tap some dice below, or type them: 2d6+3"


def announce(source: QObject, words: str) -> None:
    """Say it through a screen reader, if one is listening."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, words))


class TrayPresenter(QObject):
    def __init__(self, play: Controller, for_gm: bool) -> None:
        super().__init__()
        self.play, self._for_gm = play, for_gm
        self.tray, self.odds = Tray(play.clock, play.table.seed), OddsPane(controls=for_gm)
        self.peeking = False
        self.hint = ""
        self._entry: Entry | None = None
        self._check: Check | None = None
        self._why = ""
        self.tray.landed.connect(play.land)
        play.thrown.connect(self._throw)
        play.landed.connect(self._landed)
        play.odds_came.connect(self._show_odds)

    @property
    def _active(self) -> bool:
        """Whether this is the tray in view: the GM's, or the one that is handed over."""
        state = self.play.state
        return (
            not self._for_gm if state.hand_over else self._for_gm and state.setup.mode != "compare"
        )

    def refresh(self) -> None:
        table = self.play.table
        self._take(table.peek() if self.peeking else table.shown())
        if self._entry:
            self.tray.display(self._showing(self._entry, len(self._entry.roll.answers)))
        else:
            proof = self._check.proof(()) if self._check else Proof((), reason=self._why)
            self.tray.display(Showing(proof, self._cast(), hint=self._why or self.hint))
        self._show_odds()

    def _take(self, entry: Entry | None) -> None:
        typing = self._check if isinstance(self._check, Dice) else None
        self._entry, self._check, self._why = entry, None, ""
        try:
            self._check = entry.roll.check if entry else self.play.state.check()
        except NotationError as error:
            typed = self.play.state.setup.expression.strip()
            self._why = str(error) if typed else _NOTHING
            # Between two keys, the dice stay rather than flash away and back.
            if typing and error.unfinished and typed.startswith(typing.text.strip()):
                self._check = typing
        except RuleError as error:
            self._why = str(error)

    def _cast(self) -> dict[str, str]:
        state = self.play.state
        who = state.hand_over.name if state.hand_over else state.setup.who
        return cast_for(self._check, self._entry.who if self._entry else who, state)

    def _showing(self, entry: Entry, answers: int) -> Showing:
        proof = entry.roll.check.proof(entry.roll.answers[:answers])
        blank = entry.hidden and not self.peeking
        if blank:
            proof = replace(proof, verdict=entry.verdict, reason="only the GM may look")
        stamp = f"Roll {entry.id} · {entry.time[11:16]}"
        return Showing(proof, self._cast(), blank, stamp=stamp, struck=entry.struck)

    def _show_odds(self) -> None:
        if not self._active:
            return
        play = self.play
        answer: object = "The odds will show here."
        if self._check:
            (answer,) = play.odds(forecast_job(self._check))
        else:
            play.odds()
        rolled = self._entry.roll.settled if self._entry and not play.in_air else None
        shown = answer if isinstance(answer, Forecast) else str(answer or WORKING)
        self.odds.display(
            shown, play.state.setup.view, self._cast(), rolled, not play.state.settings.instant
        )

    def _throw(self, first: int) -> None:
        entry = self.play.table.shown()
        if not (self._active and entry):
            return
        self.peeking = False
        self._take(entry)
        roll = entry.roll
        if entry.hidden:  # one throw of blanks: even a second throw would tell something
            showing = self._showing(entry, 0)
            pieces = [piece for row in showing.proof.rows for piece in row.pieces if piece.source]
            stages = [Stage(pieces, showing)]
        else:
            thrown = ((stage, roll.landed(stage)) for stage in range(first, len(roll.answers)))
            stages = [Stage(pieces, self._showing(entry, n + 1)) for n, pieces in thrown if pieces]
        if self.play.state.settings.instant or not stages:
            self.play.land()
            self.tray.flash()
        else:
            self._show_odds()
            self.tray.play(stages, self._showing(entry, first) if first else None, self.play.flick)

    def _landed(self) -> None:
        if self._active:
            announce(self.tray, self.tray.accessibleDescription())
