"""How contests are played."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.contest.contest import METHODS
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.sheet import Sheet, heading
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row

_MARKERS = {"d2": "d2: 1 or 2", "d1": "d1: always +1"}
_TIES = {"stand": "Stands", "reroll": "Is rerolled", "coin": "Goes to a coin"}


class MethodSheet(Sheet):
    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Contest rules")

    def body(self) -> list[QWidget]:
        contest = self.play.state.setup.contest
        methods = [
            row(
                Button(method.label, partial(self._set, "method", key), ems=8).dress(
                    lit=key == contest.method
                ),
                Label(method.summary, 0.95, tone="muted"),
            )
            for key, method in METHODS.items()
        ]
        return [
            *methods,
            heading("The marker die, for DP 1, 11, 21…"),
            self.choices(_MARKERS, contest.marker, partial(self._set, "marker")),
            heading("A dead tie"),
            self.choices(_TIES, contest.tie, partial(self._set, "tie")),
        ]

    def _set(self, field: str, value: str) -> None:
        self.play.revise("contest", **{field: value})
        self.dismiss()
