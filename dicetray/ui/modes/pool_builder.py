"""The controls that skills and doors share."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.pools import FillPool, SetPoolPart
from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.modes.skill import PoolSetup
from dicetray.mechanics import Pool
from dicetray.mechanics.dungeon.d6_pool import PARTS
from dicetray.ui.link import Link
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow, row, spring
from dicetray.ui.widgets.pager import Item, Pager
from dicetray.ui.widgets.pickers import Stepper


class Rollers(Pager):
    """Those who are here. A tap on one fills the pool from their numbers."""

    def __init__(self, link: Link, kind: type[PoolSetup]) -> None:
        super().__init__()
        self._link, self._kind = link, kind

    def refresh(self, *others: Item) -> None:
        state = self._link.state()
        chosen, people = state.setup(self._kind).who, state.characters.present()
        self.hold(
            [
                Item(
                    one.id,
                    one.name,
                    partial(self._pick, one.id),
                    own_colour(one),
                    lit=one.id == chosen,
                )
                for one in people
            ]
            + list(others)
        )
        self.setVisible(bool(people))

    def _pick(self, who: int) -> None:
        self._link.send(FillPool(self._link.state().setup(self._kind), who))


class PoolBuilder(QWidget):
    """A stepper for each part of a set-up's pool."""

    def __init__(self, link: Link, kind: type[PoolSetup]) -> None:
        super().__init__()
        self._link, self._kind = link, kind
        self.steppers = {
            part: Stepper(label, (low, high), partial(self._set, part), link.say)
            for part, (label, low, high) in PARTS.items()
        }
        for stepper in self.steppers.values():
            stepper.field.checkpoint = link.checkpoint
        spaced = [widget for stepper in self.steppers.values() for widget in (stepper, spring())]
        row(Flow(*spaced, end=Button("Reset", self._reset, look="quiet")), into=self)

    def refresh(self) -> None:
        pool = self._link.state().setup(self._kind).pool
        for part, stepper in self.steppers.items():
            stepper.display(getattr(pool, part))

    def _set(self, part: str, points: int) -> bool:
        return self._link.send(SetPoolPart(self._kind, part, points))

    def _reset(self) -> None:
        self._link.send(SetUp(replace(self._link.state().setup(self._kind), pool=Pool(), who=None)))
