"""The five contest methods side by side, and the dungeon's rules."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import SetHouseRule, SetRequest
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import DP, TARGET_DP
from dicetray.campaign.state import State
from dicetray.campaign.view import side_tints
from dicetray.mechanics import Contest, RuleError
from dicetray.mechanics.contest.compare import compare, win_grid
from dicetray.mechanics.contest.contest import METHODS
from dicetray.mechanics.games import Sum
from dicetray.odds_worker import Job
from dicetray.ui.charts.heat_map import HeatMap
from dicetray.ui.charts.methods import Methods
from dicetray.ui.charts.pool_sizes import PoolSizes
from dicetray.ui.link import Link
from dicetray.ui.odds_source import WORKING
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.style.side_colours import side_colours
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row, spacer
from dicetray.ui.widgets.pickers import OneOf

_LABELS = {key: method.label for key, method in METHODS.items()}


@guarded
class ComparePage(QWidget):
    """The charts that compare the methods, for the contest that is set up."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._showing = {"topic": "contests", "method": "", "minus": ""}
        self.topic = OneOf(
            {"contests": "Contests", "dungeon": "Skills and doors"}, partial(self._show, "topic")
        )
        self.method = Button("", partial(self._show_next_method, "method", list(_LABELS)))
        self.minus = Button("", partial(self._show_next_method, "minus", ["", *_LABELS]))
        self.methods, self.heat_map = Methods(), HeatMap()
        self.pool_sizes = (
            PoolSizes("A skill's chance to succeed", {"pool": "d6 pool", "classic": "N in 6"}),
            PoolSizes(
                "A door's risk of an encounter", {"bargain": "Always forcing", "retry": "Retrying"}
            ),
        )
        self._top = row(self.topic, spacer(), self.method, self.minus)
        for part in (self._top, self.methods, self.heat_map, *self.pool_sizes):
            part.setParent(self)
        self.heat_map.picked.connect(self._set_up_cell)
        link.odds.came.connect(self._odds_came)

    def refresh(self) -> None:
        state, (topic, method, minus) = self._link.state(), self._showing.values()
        contest, sides = _contest_in(state)
        method = method or contest.method
        self.topic.display(topic)
        self.method.display(f"Map: {_LABELS[method]}")
        self.minus.display(f"Minus: {_LABELS.get(minus, 'nothing')}")
        for part in (self.methods, self.heat_map, self.method, self.minus):
            part.setVisible(topic == "contests")
        for chart in self.pool_sizes:
            chart.setVisible(topic == "dungeon")
        rows, *grids = self._link.odds.want(
            Job(compare, (contest,), replace(contest, method="pools").slow()),
            *(Job(win_grid, (key, contest.marker, contest.tie)) for key in (method, minus) if key),
        )
        failed = [answer for answer in (rows, *grids) if isinstance(answer, RuleError)]
        self.methods.waiting = self.heat_map.waiting = str(failed[0]) if failed else WORKING
        self.methods.display(
            rows if isinstance(rows, tuple) else (),
            contest,
            side_colours(side_tints(state, sides)),
        )
        self.heat_map.display(
            grids if all(isinstance(grid, list) for grid in grids) else [], contest
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap, top, width = em(self) // 3, tap_size(self), self.width()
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

    def _show_next_method(self, what: str, methods: list[str]) -> None:
        """Move the map's "method" or its "minus" on to the next of these methods."""
        now = self._showing[what]
        now = now if now in methods else _contest_in(self._link.state())[0].method
        self._show(what, methods[(methods.index(now) + 1) % len(methods)])

    def _show(self, what: str, value: str) -> None:
        self._showing[what] = value
        self.refresh()

    def _set_up_cell(self, a: int, b: int) -> None:
        """Set up the DPs and the method of a cell of the map."""
        state, send = self._link.state(), self._link.send
        request = state.request.in_game
        if (roll := state.roll_of(request)) and roll.rule == "contest":
            if method := self._showing["method"]:
                send(SetHouseRule(request.game, "method", method))
            send(SetRequest(request.with_choices({DP: Sum((), a), TARGET_DP: Sum((), b)})))


def _contest_in(state: State) -> tuple[Contest, dict[str, int]]:
    """The contest that is set up, and who is on its sides; or else a plain one."""
    with suppress(RuleError):
        plan = plan_for(state, state.request.in_game)
        if isinstance(one := plan.check, Contest):
            rules = {"method": one.method, "marker": one.marker, "tie": one.tie}
            return Contest(one.a, one.b, names=one.names, **rules), plan.sides
    return Contest(11, 4), {}


class CompareSheet(Sheet):
    """The sheet that shows a `ComparePage` over the whole window."""

    WIDTH = 80
    TALL = True
    SHOWS = Part.REQUEST | Part.HOUSE_RULES

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Compare the methods")
        self.page = ComparePage(link)

    def top(self) -> list[QWidget]:
        return [self.page]

    def rebuild(self) -> None:
        self.page.refresh()
        super().rebuild()
