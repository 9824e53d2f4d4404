"""The one path between the widgets and the table."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from dicetray.mechanics import RuleError
from dicetray.odds_worker import Job, OddsWorker
from dicetray.physics.throw import Flick
from dicetray.table.state import State
from dicetray.table.table import Table

WORKING = "Working out the exact odds…"


class Controller(QObject):
    """A roll is stored before it is thrown, so `changed` is held back until the dice land."""

    changed = Signal()
    taking_off = Signal()  # clear the way for a throw
    thrown = Signal(int)  # the first answer to play back; the dice may land before it returns
    landed = Signal()
    odds_came = Signal()
    said = Signal(str)
    opened = Signal(QWidget)  # a sheet

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self.table, self.clock, self.desk = table, clock, OddsWorker()
        self.in_air = False
        self.flick: Flick | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)
        table.listener = self._hear

    @property
    def state(self) -> State:
        return self.table.state

    def act(self, change: Callable[..., object], *arguments: Any, **parts: Any) -> bool:
        """End any throw and make a change. If the rules refuse it, say why."""
        self.land()
        try:
            change(*arguments, **parts)
        except RuleError as error:
            self.said.emit(str(error))
            return False
        return True

    def edit(self, make: Callable[..., State], *arguments: Any, **parts: Any) -> bool:
        return self.act(lambda: self.table.edit(make(self.state, *arguments, **parts)))

    def set_up(self, **parts: Any) -> bool:
        return self.act(self.table.set_up, **parts)

    def revise(self, part: str, **fields: Any) -> bool:
        """Change fields of one check in the set-up."""
        current = getattr(self.state.setup, part)
        return self.act(lambda: self.table.set_up(**{part: replace(current, **fields)}))

    def settings(self, **fields: Any) -> None:
        self.edit(replace, settings=replace(self.state.settings, **fields))

    def throw(self, change: Callable[..., object], *arguments: Any) -> None:
        """Do something that throws dice. In mid-throw, a press skips to the result instead."""
        if self.in_air:
            self.land()
        else:
            self.act(change, *arguments)

    def roll(self, flick: Flick | None = None) -> None:
        self.flick = flick
        self.throw(self.table.roll)
        self.flick = None

    def land(self) -> None:
        if self.in_air:
            self.in_air = False
            self.changed.emit()
            self.landed.emit()

    def odds(self, *jobs: Job) -> list[Any]:
        """See `OddsWorker.want`. `odds_came` tells when to ask again."""
        answers = self.desk.want(*jobs)
        self._keep_polling()
        return answers

    def odds_when_free(self, job: Job) -> Any:
        answer = self.desk.when_free(job)
        self._keep_polling()
        return answer

    def close(self) -> None:
        self._poll.stop()
        self.desk.close()
        self.table.store.close()

    def _hear(self, stage: int | None) -> None:
        if stage is None:
            self.changed.emit()
        else:
            self.in_air = True
            self.taking_off.emit()
            self.thrown.emit(stage)

    def _keep_polling(self) -> None:
        if self.desk.busy and not self._poll.isActive():
            self._poll.start()

    def _collect(self) -> None:
        if self.desk.poll():
            self.odds_came.emit()
        if not self.desk.busy:
            self._poll.stop()
