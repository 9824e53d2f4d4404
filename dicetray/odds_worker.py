"""Slow odds, worked out in one process of their own. Cheap ones are worked out at once.

A thread would not do: it would hold Python's lock against the window, and cannot be abandoned.
"""

import multiprocessing
import signal
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from multiprocessing.process import BaseProcess
from typing import Any

from msgspec import Struct

from dicetray.mechanics import Check, RuleError

_ANSWERS_KEPT = 96
# Killing the worker loses its tables, so a stale job that is nearly done may finish.
_GRACE_SECONDS = 0.15


class Job(Struct, frozen=True):
    """A call whose answer is its result, or the RuleError that it raises."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    slow: bool = True

    def run(self) -> Any:
        try:
            return self.function(*self.arguments)
        except RuleError as error:
            return error.with_traceback(None)


@lru_cache(maxsize=128)  # the log's list asks at every paint, and `slow` may take milliseconds
def forecast_job(check: Check) -> Job:
    return Job(type(check).forecast, (check,), check.slow())


def _serve(pipe: Any) -> None:
    """The worker process's loop: run each job from the pipe, and send its answer back."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the window has gone
        while True:
            pipe.send(pipe.recv().run())


class OddsWorker:
    """Answers jobs and remembers them, passing the slow ones to its process."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._answers: OrderedDict[Job, Any] = OrderedDict()
        self._urgent: list[Job] = []
        self._can_wait: deque[Job] = deque(maxlen=24)
        self._running: Job | None = None
        self._wanted_at = 0.0
        self._lost: Job | None = None  # the last job that a worker failed to answer
        self._worker: tuple[BaseProcess, Any] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._next_job())

    def want(self, *jobs: Job) -> list[Any]:
        """Ask for these jobs in place of the last ones. Returns their answers; None if unready."""
        self._urgent = [job for job in jobs if job.slow]
        return [self._answer(job) for job in jobs]

    def when_free(self, job: Job) -> Any:
        """Ask for a job to be done after the wanted ones. Returns its answer, or else None."""
        answer = self._answer(job)
        if answer is None and job not in self._can_wait:
            self._can_wait.appendleft(job)
        return answer

    def poll(self) -> bool:
        """Collect any answer and start the next job, without blocking. Returns whether one came."""
        answered = self._collect_answer()
        job = self._next_job()
        if job == self._running:
            self._wanted_at = self._clock()
        elif self._running and self._clock() - self._wanted_at > _GRACE_SECONDS:
            self.close()
        if job and not self._running:
            try:
                self._send(job)
            except OSError:
                return self._note_worker_died(job) or answered
        return answered

    def close(self) -> None:
        if self._worker:
            process, pipe = self._worker
            process.kill()
            process.join()
            pipe.close()
        self._worker = self._running = None

    def _answer(self, job: Job) -> Any:
        """The job's answer if it is known or quick to work out, or else None."""
        if job in self._answers:
            self._answers.move_to_end(job)
        elif not job.slow:
            self._remember(job, job.run())
        return self._answers.get(job)

    def _remember(self, job: Job, answer: Any) -> None:
        self._answers[job] = answer
        if job in self._can_wait:
            self._can_wait.remove(job)
        if len(self._answers) > _ANSWERS_KEPT:
            self._answers.popitem(last=False)

    def _next_job(self) -> Job | None:
        return next(
            (job for job in (*self._urgent, *self._can_wait) if job not in self._answers), None
        )

    def _send(self, job: Job) -> None:
        if self._worker and not self._worker[0].is_alive():
            self.close()
        if not self._worker:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        self._worker[1].send(job)
        self._running, self._wanted_at = job, self._clock()

    def _collect_answer(self) -> bool:
        job = self._running
        if not (job and self._worker):
            return False
        try:
            if not self._worker[1].poll():
                return False
            self._remember(job, self._worker[1].recv())
        except (EOFError, OSError):
            return self._note_worker_died(job)
        self._running = None
        return True

    def _note_worker_died(self, job: Job) -> bool:
        """Clear up after a dead worker. Returns True if this job has now failed twice.

        Such a job is given an error for its answer, and is not tried again.
        """
        self.close()
        again, self._lost = job == self._lost, job
        if again:
            error = RuleError("These odds could not be worked out. You can still roll.")
            self._remember(job, error)
        return again
