"""How contests are played."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import GoTo, SetUp
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.mechanics.contest.contest import METHODS
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spring

_MARKERS = {"d2": "d2: 1 or 2", "d1": "d1: always +1"}
_TIES = {"stand": "Stands", "reroll": "Is rerolled", "coin": "Goes to a coin"}


class MethodSheet(Sheet):
    """The method, the marker and the dead tie. One tap picks and closes."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Contest rules")

    def body(self) -> list[QWidget]:
        contest = self.link.state().setup(ContestSetup)
        methods = [
            row(
                Button(method.label, partial(self._set, replace(contest, method=key)), ems=8).dress(
                    lit=key == contest.method
                ),
                Label(method.summary, 0.95, tone="muted"),
            )
            for key, method in METHODS.items()
        ]
        return [
            *methods,
            row(
                spring(),
                Button(
                    "Compare the methods", self.then_close(partial(self.link.send, GoTo("compare")))
                ),
            ),
            heading("The marker die, for DP 1, 11, 21…"),
            self.choices(
                _MARKERS, contest.marker, lambda key: self._set(replace(contest, marker=key))
            ),
            heading("A dead tie"),
            self.choices(_TIES, contest.tie, lambda key: self._set(replace(contest, tie=key))),
        ]

    def _set(self, setup: ContestSetup) -> None:
        self.link.send(SetUp(setup))
        self.dismiss()
