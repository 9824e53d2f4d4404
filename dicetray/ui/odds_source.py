"""The window's side of the odds worker."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from dicetray.mechanics import Check
from dicetray.mechanics.forecast import Forecast
from dicetray.odds_worker import Job, OddsWorker, forecast_job

WORKING = "Working out the exact odds…"


class OddsSource(QObject):
    """A source of odds. It answers at once or with None, and `came` says when to ask again."""

    came = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = OddsWorker()
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def want(self, *jobs: Job) -> list[Any]:
        """Ask for these odds first. Whatever was wanted before is dropped."""
        answers = self._worker.want(*jobs)
        self._keep_polling()
        return answers

    def later(self, job: Job) -> Any:
        """Ask for odds that can wait until all that is wanted has been worked out."""
        answer = self._worker.when_free(job)
        self._keep_polling()
        return answer

    def when_free(self, check: Check) -> Forecast | None:
        answer = self.later(forecast_job(check))
        return answer if isinstance(answer, Forecast) else None

    def close(self) -> None:
        self._poll.stop()
        self._worker.close()

    def _keep_polling(self) -> None:
        if self.busy and not self._poll.isActive():
            self._poll.start()

    def _collect(self) -> None:
        if self._worker.poll():
            self.came.emit()
        if not self.busy:
            self._poll.stop()
