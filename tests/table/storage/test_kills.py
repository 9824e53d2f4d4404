"""A kill at any point of an upgrade, a restore or a recovery leaves a table that opens whole."""

import sys
from contextlib import closing

import pytest

from dicetray.table.storage.store import Store
from tests.table.storage.folders import campaign, execute, held, read
from tests.table.storage.processes import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="forks, and uses POSIX signals")

# The work is done again and again on copies of the folder, and killed further on each time.
# First that is at a call into SQLite or the system. Then it is inside SQLite's own writing, by
# the signal that a file's growth past a limit sends.
KILLS = """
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


def after_kills(folder, work, stride):
    """What a start finds after each kill."""
    names = run(folder, f"{work}\nSTRIDE = {stride}\n{KILLS}")
    assert len(names) > 20 and "in_write-1" in names
    for name in names:
        with closing(Store(folder.with_name(name))) as store:
            assert store.trouble == ""
            yield store


START = """
def work(folder, arm):
    arm()
    Store(folder)
"""


def test_an_upgrade(tmp_path):
    whole = read(campaign(tmp_path / "data"))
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
    before, restored = read(campaign(path.parent / "data")), []
    for store in after_kills(path.parent / "data", work, stride=2):
        restored.append(held(store) == evening)
        asides = store.folder.glob("backups/before-restore-*.sqlite")
        kept = read(next(asides)) if restored[-1] else held(store)
        assert (kept, store.notice) == (before, "")
    assert set(restored) == {False, True}


def test_a_recovery(tmp_path):
    whole = read(path := campaign(tmp_path / "data"))
    path.write_bytes(spoilt := b"?" + path.read_bytes()[1:])
    for store in after_kills(path.parent, START, stride=5):
        assert held(store) == whole
        assert spoilt in [aside.read_bytes() for aside in store.folder.glob("damaged-*")]
