"""Door mode's controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.commands.rolling import RollAside
from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.modes.door import DoorSetup
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.pool_builder import PoolBuilder, Rollers
from dicetray.ui.modes.turn_button import TurnButton
from dicetray.ui.sheets.sheet import PickSheet
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row

_RULES = {"bargain": "Bargain", "retry": "Retry"}
_ABOUT = {
    "bargain": "leave it, or force it at a check per point of margin",
    "retry": "one check, then try again",
}


class DoorPanel(Panel):
    """The pool, what follows a failure, and wandering checks on their own."""

    SHOWS = Panel.SHOWS | Part.EXPEDITION

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.turn = TurnButton(link)
        self.rollers = Rollers(link, DoorSetup)
        self.builder = PoolBuilder(link, DoorSetup)
        self.way = menu(Button("", self._ask_rule, name="Door rule", ems=7.4))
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
        self.rollers.refresh()
        self.rule.setVisible(self.rollers.isHidden())
        self.builder.refresh()
        self.turn.display(self.link.state().expedition)
        self.way.dress(_RULES[self._chosen()])
        self.rule.setText(f"A six opens it. If not: {_ABOUT[self._chosen()]}.")

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"Shift+Q": self.rollers.press_next}

    def _chosen(self) -> str:
        return "retry" if self.link.state().setup(DoorSetup).retry else "bargain"

    def _ask_rule(self) -> None:
        def pick(rule: str) -> None:
            setup = self.link.state().setup(DoorSetup)
            self.link.send(SetUp(replace(setup, retry=rule == "retry")))

        PickSheet(self.link, "When a door sticks", _RULES, self._chosen(), pick, _ABOUT).open()
