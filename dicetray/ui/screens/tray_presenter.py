"""A tray and its odds, kept showing a view of the campaign."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QObject

from dicetray.campaign.view import RollView, ScreenView, ThrowView
from dicetray.mechanics import Check
from dicetray.mechanics.forecast import Forecast
from dicetray.odds_worker import forecast_job
from dicetray.physics.throw import Flick
from dicetray.ui.charts.odds_pane import OddsPane
from dicetray.ui.odds_source import WORKING, OddsSource
from dicetray.ui.style.side_colours import foe_sides, side_colours
from dicetray.ui.system.screen_reader import announce
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.view import Tray


def _showing(roll: RollView, hint: str = "") -> Showing:
    colours, entry = side_colours(roll.tints), roll.entry
    if not entry:
        return Showing(roll.proof, colours, hint=roll.why or hint)
    notes = "Secret" * (entry.hidden and not roll.blank), "Entered" * entry.entered
    stamp = " · ".join(
        filter(None, (*notes, f"Roll {entry.id}" * bool(entry.id), entry.time[11:16]))
    )
    showing = Showing(roll.proof, colours, stamp=stamp, struck=entry.struck)
    return replace(showing, chance=_winners_chance(roll), foes=foe_sides(roll.tints))


def _winners_chance(roll: RollView) -> Fraction | None:
    """The chance that the winning side had of any win. None unless two sides met."""
    winner = roll.proof.winner
    if winner not in ("a", "b") or not isinstance(roll.odds, Forecast):
        return None
    bars = [bar for bar in roll.odds.bars if bar.side == winner and bar.outcomes]
    if not any(roll.rolled in bar.outcomes for bar in bars):
        return None
    return sum((bar.chance for bar in bars), Fraction(0))


class TrayPresenter(QObject):
    """Turns a view into what its tray and its odds pane draw, and plays throws in them."""

    def __init__(
        self, clock: Callable[[], float], seed: int | None, source: OddsSource, controls: bool
    ) -> None:
        super().__init__()
        self.tray, self.odds = Tray(clock, seed), OddsPane(controls=controls)
        self.view: ScreenView | None = None
        self._source, self._in_air = source, False
        self.patient = False  # whether its odds wait for those of another screen
        source.came.connect(self._odds_came)

    def display(self, view: ScreenView, hint: str) -> None:
        self.view, self._in_air = view, False
        self.tray.display(_showing(view.roll, hint))
        self._show_odds(view)

    def play(
        self, view: ScreenView, throw: ThrowView, flick: Flick | None, leader: Tray | None = None
    ) -> None:
        """Play it, or follow another tray's throw. The dice may land before this returns."""
        if view.settings.instant or not throw.stages:
            self.tray.landed.emit()
            self.tray.flash()
            return
        self.view, self._in_air = view, True
        self.tray.brisk = view.turns is not None
        self._show_odds(view)
        if leader and leader.timeline:
            self.tray.follow(leader.timeline)
            return
        stages = [Stage(pieces, _showing(after)) for pieces, after in throw.stages]
        self.tray.play(stages, _showing(throw.before) if throw.before else None, flick)

    def announce(self) -> None:
        announce(self.tray, self.tray.accessibleDescription())

    def _odds_came(self) -> None:
        if self.view and self.odds.isVisible():
            self._show_odds(self.view)

    def _show_odds(self, view: ScreenView) -> None:
        roll = view.roll
        jobs = [forecast_job(roll.odds)] if isinstance(roll.odds, Check) else []
        answers = list(map(self._source.later, jobs)) if self.patient else self._source.want(*jobs)
        (answer,) = answers or [roll.odds]
        tints = roll.tints
        self.odds.display(
            answer if isinstance(answer, Forecast) else str(answer or WORKING),
            view.bars,
            side_colours(tints),
            None if self._in_air else roll.rolled,
            not view.settings.instant,
            roll.proof.marks if roll.rolled is not None and not self._in_air else (),
            foe_sides(tints),
        )
