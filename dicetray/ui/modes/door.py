"""Door mode's controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.table.change import Part
from dicetray.table.commands.rolling import RollAside
from dicetray.table.commands.setting_up import SetUp
from dicetray.table.modes.door import DoorSetup
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.pool_builder import PoolBuilder, Rollers
from dicetray.ui.modes.turn_button import TurnButton
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.pickers import OneOf


class DoorPanel(Panel):
    """The pool, what follows a failure, and wandering checks on their own."""

    SHOWS = Panel.SHOWS | Part.EXPEDITION

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.turn = TurnButton(link)
        self.rollers = Rollers(link, DoorSetup)
        self.builder = PoolBuilder(link, DoorSetup)
        self.way = OneOf({False: "Bargain", True: "Retry"}, self._retry)
        self.rule = Label(size=0.95, tone="muted")
        checks = (
            Button("Wandering check", partial(link.send, RollAside(Wandering())), key="M"),
            Button(
                "Secret check",
                partial(link.send, RollAside(Wandering(), hidden=True)),
                key="Shift+M",
            ),
        )
        row(self.turn, self.way, into=self.options)
        column(row(self.rollers, self.rule, *checks), self.builder, into=self)

    def refresh(self) -> None:
        retry = self.link.state().setup(DoorSetup).retry
        self.rollers.refresh()
        self.rule.setVisible(self.rollers.isHidden())
        self.builder.refresh()
        self.turn.display(self.link.state().expedition)
        self.way.display(retry)
        after = (
            "one check, then try again"
            if retry
            else "leave it, or force it at a check per point of margin"
        )
        self.rule.setText(f"A six opens it. If not: {after}.")

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"Shift+Q": self.rollers.press_next}

    def _retry(self, retry: bool) -> None:
        self.link.send(SetUp(replace(self.link.state().setup(DoorSetup), retry=retry)))
