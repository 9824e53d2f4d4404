"""The desk with a real worker. Its clock is ours, so nothing here depends on speed."""

import multiprocessing
import os
import time

import psutil
import pytest

from dicetray.mechanics import Contest, Dice, RuleError, TooCostly
from dicetray.odds_worker import Job, OddsWorker, forecast_job

WHO = Job(os.getpid, ())
ENDLESS = Job(time.sleep, (600,))


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def desk(now):
    desk = OddsWorker(lambda: now[0])
    yield desk
    desk.close()


def finish(desk):
    for _ in range(12_000):
        desk.poll()
        if not desk.busy:
            return
        time.sleep(0.005)
    pytest.fail("the desk never came to rest")


def answer(desk, job):
    desk.want(job)
    finish(desk)
    return desk.want(job)[0]


def test_cheap_odds_come_at_once_with_no_worker(desk):
    before = multiprocessing.active_children()
    assert desk.want(forecast_job(Contest(11, 4))) == [Contest(11, 4).forecast()]
    assert (desk.poll(), desk.busy, multiprocessing.active_children()) == (False, False, before)


def test_slow_odds_and_refusals_come_from_one_worker_that_ends_with_the_desk(desk):
    slow, costly = Contest(32, 3, method="pools"), Dice("200d1000")
    jobs = forecast_job(slow), forecast_job(costly), WHO
    assert desk.want(*jobs) == [None] * 3
    finish(desk)
    forecast, refusal, worker = desk.want(*jobs)
    assert (forecast, type(refusal)) == (slow.forecast(), TooCostly)
    assert psutil.Process(worker).ppid() == os.getpid() or os.name == "nt"
    desk.close()
    assert not psutil.pid_exists(worker)


def test_a_stale_job_is_killed_and_those_behind_it_are_dropped(desk, now, tmp_path):
    worker = answer(desk, WHO)
    desk.want(ENDLESS, Job(os.mkdir, (tmp_path / "stale",)))
    desk.poll()
    now[0] += 100
    desk.poll()
    desk.want(fresh := Job(abs, (-3,)))
    desk.poll()
    assert psutil.Process(worker).status() != psutil.STATUS_ZOMBIE  # it has a moment to finish
    now[0] += 1
    assert answer(desk, fresh) == 3
    assert not psutil.pid_exists(worker)
    assert list(tmp_path.iterdir()) == []


def test_the_logs_odds_wait_for_those_in_the_tray(desk):
    spare, urgent = Job(time.perf_counter_ns, ()), Job(time.perf_counter, ())
    assert desk.when_free(spare) is None
    assert answer(desk, urgent) < desk.when_free(spare) / 1e9


def test_a_worker_that_dies_in_mid_job_is_replaced(desk):
    worker = psutil.Process(answer(desk, WHO))
    worker.suspend()
    desk.want(job := Job(abs, (-3,)))
    desk.poll()
    worker.kill()
    assert answer(desk, job) == 3


def test_a_job_that_kills_every_worker_ends_in_a_sentence(desk):
    failure = answer(desk, Job(os._exit, (1,)))
    assert isinstance(failure, RuleError)
    assert "still roll" in str(failure)


def test_so_does_a_worker_that_cannot_start(desk, monkeypatch):
    def refuse(process):
        raise OSError("no more processes")

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    assert "still roll" in str(answer(desk, WHO))


def test_painting_a_long_list_prices_each_roll_once(monkeypatch):
    priced = []
    monkeypatch.setattr(Dice, "slow", lambda dice: priced.append(dice) or True)
    texts = [f"200d999+{n}" for n in range(100)]
    for text in texts * 3:
        forecast_job(Dice(text))
    assert [dice.text for dice in priced] == texts
