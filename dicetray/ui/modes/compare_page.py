"""Compare mode: the five methods for the contest that is set up, and the dungeon's rules."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent

from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.view import side_tints
from dicetray.mechanics import RuleError
from dicetray.mechanics.contest.compare import compare, win_grid
from dicetray.mechanics.contest.contest import METHODS
from dicetray.odds_worker import Job
from dicetray.ui.charts.heat_map import HeatMap
from dicetray.ui.charts.methods import Methods
from dicetray.ui.charts.pool_sizes import PoolSizes
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Page
from dicetray.ui.odds_source import WORKING, OddsSource
from dicetray.ui.sheets.sheet import PickSheet
from dicetray.ui.style.side_colours import side_colours
from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import row, spring
from dicetray.ui.widgets.pickers import OneOf

_LABELS = {key: method.label for key, method in METHODS.items()}


@guarded
class ComparePage(Page):
    """Compare's charts, in place of the tray."""

    def __init__(self, link: Link, source: OddsSource) -> None:
        super().__init__()
        self._link, self._source = link, source
        self._showing = {"topic": "contests", "method": "", "minus": ""}
        self.topic = OneOf(
            {"contests": "Contests", "dungeon": "Skills and doors"}, partial(self._set, "topic")
        )
        self.method = menu(
            Button("", partial(self._ask, "method", "Map the chance to win in", _LABELS))
        )
        self.minus = menu(
            Button("", partial(self._ask, "minus", "Take away", {"": "Nothing"} | _LABELS))
        )
        self.methods, self.heat_map = Methods(), HeatMap()
        self.pool_sizes = (
            PoolSizes("A skill's chance to succeed", {"pool": "d6 pool", "classic": "N in 6"}),
            PoolSizes(
                "A door's risk of an encounter", {"bargain": "Always forcing", "retry": "Retrying"}
            ),
        )
        self._top = row(self.topic, spring(), self.method, self.minus)
        for part in (self._top, self.methods, self.heat_map, *self.pool_sizes):
            part.setParent(self)
        self.heat_map.picked.connect(self._load)
        source.came.connect(self._odds_came)

    def refresh(self) -> None:
        state, (topic, method, minus) = self._link.state(), self._showing.values()
        setup = state.setup(ContestSetup)
        contest = setup.contest(state)
        method = method or contest.method
        self.topic.display(topic)
        self.method.dress(f"Map: {_LABELS[method]}")
        self.minus.dress(f"Minus: {_LABELS.get(minus, 'nothing')}")
        for part in (self.methods, self.heat_map, self.method, self.minus):
            part.setVisible(topic == "contests")
        for chart in self.pool_sizes:
            chart.setVisible(topic == "dungeon")
        rows, *grids = self._source.want(
            Job(compare, (contest,), replace(contest, method="pools").slow()),
            *(Job(win_grid, (key, contest.marker, contest.tie)) for key in (method, minus) if key),
        )
        failed = [answer for answer in (rows, *grids) if isinstance(answer, RuleError)]
        self.methods.waiting = self.heat_map.waiting = str(failed[0]) if failed else WORKING
        self.methods.display(
            rows if isinstance(rows, tuple) else (),
            contest,
            side_colours(side_tints(state, replace(setup, people=()).sides())),
        )
        self.heat_map.display(
            grids if all(isinstance(grid, list) for grid in grids) else [], contest
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap, top, width = em(self) // 3, target(self), self.width()
        height = self.height() - top
        self._top.setGeometry(0, 0, width, top)
        for (first, second), square in (
            ((self.methods, self.heat_map), True),
            (self.pool_sizes, False),
        ):
            if width > 1.2 * height:
                last = min(height + 2 * em(self), round(0.38 * width)) if square else width // 2
                first.setGeometry(0, top, width - last - gap, height)
                second.setGeometry(width - last, top, last, height)
            else:
                first.setGeometry(0, top, width, height // 2 - gap)
                second.setGeometry(0, top + height // 2, width, height // 2)

    def _odds_came(self) -> None:
        if self.isVisible():
            self.refresh()

    def _ask(self, what: str, title: str, labels: dict[str, str]) -> None:
        PickSheet(self._link, title, labels, self._showing[what], partial(self._set, what)).open()

    def _set(self, what: str, value: str) -> None:
        self._showing[what] = value
        self.refresh()

    def _load(self, a: int, b: int) -> None:
        setup = self._link.state().setup(ContestSetup)
        pair = replace(setup.pair[0], dp=a), replace(setup.pair[1], dp=b)
        method = self._showing["method"] or setup.method
        self._link.send(SetUp(replace(setup, pair=pair, method=method)))
