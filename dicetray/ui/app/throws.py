"""Playing each throw on the GM's screen and the players' at once, with one sound."""

from collections.abc import Callable, Sequence

from dicetray.campaign.view import ScreenView, throws_of
from dicetray.physics.launch import Flick
from dicetray.physics.throw import Impact
from dicetray.ui.app.second_screen import SecondScreen
from dicetray.ui.controller import Controller
from dicetray.ui.screens.gm import GmScreen
from dicetray.ui.screens.handed_over import HandedOverScreen
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.system.sound import Speaker
from dicetray.ui.tray.painters.choice import PainterChoice


class Throws:
    """Makes a window's trays, and keeps them in step. The players' tray, if any, sets the pace.

    `face` is the window's screen in use, and `second` its players' screen.
    """

    def __init__(
        self,
        controller: Controller,
        painters: PainterChoice,
        speaker: Speaker,
        face: Callable[[], GmScreen | HandedOverScreen],
        second: Callable[[], SecondScreen],
    ) -> None:
        self._controller, self._painters, self._speaker = controller, painters, speaker
        self._face, self._second = face, second

    def own_presenter(self, controls: bool) -> TrayPresenter:
        presenter = self._presenter(controls)
        presenter.tray.landed.connect(self._own_dice_landed)
        presenter.tray.clattered.connect(self._own_clatter)
        return presenter

    def players_presenter(self) -> TrayPresenter:
        presenter = self._presenter(controls=False)
        presenter.patient = True
        presenter.tray.landed.connect(self._controller.land)
        presenter.tray.clattered.connect(self._clatter)
        return presenter

    def play(self, ours: ScreenView, first: int, flick: Flick | None) -> None:
        """Throw the roll that is in the tray, starting from its answer number `first`."""
        second = self._second()
        theirs = second.play(first, flick)
        if not self._controller.in_air:  # their dice were instant
            self._face().tray.flash()
            return
        same = theirs and theirs.proof == ours.roll.proof
        leader = second.screen.tray if second.screen and same else None
        self._face().play(ours, throws_of(ours.roll, first), flick, leader)

    def _presenter(self, controls: bool) -> TrayPresenter:
        controller = self._controller
        presenter = TrayPresenter(
            controller.clock, controller.campaign.seed, controller.odds, controls
        )
        presenter.tray.paint_with(self._painters)
        return presenter

    def _own_dice_landed(self) -> None:
        """Land the roll, unless the players' tray, whose throw may last longer, will do so."""
        presenter = self._face().presenter
        if self._second().is_playing and presenter.view:
            presenter.display(presenter.view, "")
        else:
            self._controller.land()

    def _own_clatter(self, impacts: Sequence[Impact]) -> None:
        """Play the GM's tray's sound, unless the players' tray is making the one sound."""
        if not self._second().is_open:
            self._clatter(impacts)

    def _clatter(self, impacts: Sequence[Impact]) -> None:
        if self._controller.state.settings.sound:
            self._speaker.play(impacts)
