"""A kill at any point of play, an upgrade, a restore or a recovery leaves a whole campaign.

DICETRAY_LONG=1 kills each of them at 40 random moments instead of 2, and at more steps.
"""

import os
import sys
from collections import Counter
from contextlib import closing

import pytest

from dicetray.campaign.storage.store import Store
from tests.campaign.evening import play_all_night
from tests.campaign.storage.folders import campaign_1_in, execute, held, play_of, read
from tests.campaign.storage.processes import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="forks, and uses POSIX signals")

RANDOM_KILLS, SKIP = (40, 1) if os.environ.get("DICETRAY_LONG") else (2, 4)

# The parser is loaded before the forks, or most kills would fall while it loads.
WARM_UP = """
from dicetray.mechanics import Dice
Dice("d6")
"""

# The work is done again and again on copies of the folder, and killed further on each time.
# First that is at a call into SQLite or the system. Then it is inside SQLite's own writing, by
# the signal that a file's growth past a limit sends.
STEP_BY_STEP = """
import itertools, shutil, sqlite3

def at_call(n):
    calls = itertools.count()
    def watch(frame, event, function):
        if event == "c_return" and "storage" in frame.f_code.co_filename and (
            isinstance(getattr(function, "__self__", None), sqlite3.Connection)
        ) or event == "c_return" and function in (os.replace, os.rename, os.unlink, os.fsync):
            if next(calls) == STRIDE * n:
                die()
    sys.setprofile(watch)

def in_write(n):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    disk_holds(30_000 + 7_000 * n)

for arm in (at_call, in_write):
    for n in itertools.count():
        copy = shutil.copytree(folder, folder.with_name(f"{arm.__name__}-{n}"))
        if not os.fork():
            work(copy, lambda: arm(n))
            os._exit(0)
        if not os.WIFSIGNALED(os.wait()[1]):
            break
        print(copy.name)
"""


# The work is timed once, and then sent SIGKILL from outside at some moment of that time.
AT_RANDOM = """
import itertools, random, shutil, time

def begin(name):
    copy, (reading, writing) = shutil.copytree(folder, folder.with_name(name)), os.pipe()
    if not (worker := os.fork()):
        work(copy, lambda: os.write(writing, b"!"))
        os._exit(0)
    os.close(writing)
    assert os.read(reading, 1)
    os.close(reading)
    return worker, time.monotonic()

worker, began = begin("timed")
assert os.waitpid(worker, 0)[1] == 0
seconds, tries = time.monotonic() - began, itertools.count()
while KILLS:
    worker, _ = begin(name := f"at_random-{next(tries)}")
    time.sleep(random.uniform(0, seconds))
    os.kill(worker, signal.SIGKILL)
    if os.waitpid(worker, 0)[1] == signal.SIGKILL:  # and not finished already
        KILLS -= 1
        print(name)
"""


def after_kills(folder, work, stride=None):
    """What a start finds after each kill. With no stride, there are only the random ones."""
    work = WARM_UP + work
    names = run(folder, f"{work}\nKILLS = {RANDOM_KILLS}\n{AT_RANDOM}")
    assert len(names) == RANDOM_KILLS
    if stride:
        names += run(folder, f"{work}\nSTRIDE = {stride * SKIP}\n{STEP_BY_STEP}")
        assert len(names) > RANDOM_KILLS + 10 and "in_write-1" in names
    print("Kills:", dict(Counter(name.split("-")[0] for name in names)))
    for name in names:
        with closing(Store(folder.with_name(name))) as store:
            assert store.trouble == ""
            yield store


START = """
def work(folder, arm):
    arm()
    Store(folder)
"""


def test_a_night_of_play(tmp_path):
    work = """
from tests.campaign.evening import play_all_night

def work(folder, arm):
    store, tally = Store(folder), open(folder / "saves", "wb", buffering=0)
    save = store.save
    store.save = lambda *change: (save(*change), tally.write(b"."))
    arm()
    play_all_night(store)
    store.close()
"""
    unkilled = Store(None)
    save, moments = unkilled.save, [held(unkilled)]
    unkilled.save = lambda *change: (save(*change), moments.append(held(unkilled)))
    play_all_night(unkilled)
    (tmp_path / "data").mkdir()
    for store in after_kills(tmp_path / "data", work):
        saves = (store.folder / "saves").stat().st_size  # one more may have been stored, untallied
        assert held(store) in moments[saves : saves + 2] and store.notice == ""


def test_an_upgrade(tmp_path):
    whole = read(campaign_1_in(tmp_path / "data"))
    for store in after_kills(tmp_path / "data", START, stride=2):
        assert (held(store), store.notice) == (whole, "")
        backups = list(store.folder.glob("backups/format-1-*.sqlite"))
        assert {execute(backup, "PRAGMA user_version")[0] for backup in backups} == {(1,)}


def test_a_restore(evening, path):
    work = """
def work(folder, arm):
    store = Store(folder)
    arm()
    store.restore(folder.parent / "table.sqlite")
"""
    before, restored = read(campaign_1_in(path.parent / "data")), []
    for store in after_kills(path.parent / "data", work, stride=2):
        restored.append(play_of(held(store)) == play_of(evening))
        asides = store.folder.glob("backups/before-restore-*.sqlite")
        kept = read(next(asides)) if restored[-1] else held(store)
        assert (kept, store.notice) == (before, "")
    assert set(restored) == {False, True}


def test_a_recovery(tmp_path):
    whole = read(path := campaign_1_in(tmp_path / "data"))
    path.write_bytes(spoilt := b"?" + path.read_bytes()[1:])
    for store in after_kills(path.parent, START, stride=5):
        assert held(store) == whole
        assert spoilt in [aside.read_bytes() for aside in store.folder.glob("damaged-*")]
