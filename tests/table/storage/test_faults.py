"""Real processes, really killed, on disks that really refuse."""

import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from dicetray.mechanics import RuleError
from dicetray.table.storage.store import Store
from dicetray.table.table import Table

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from dicetray.table.storage.store import Store
from dicetray.table.table import Table

folder = Path(sys.argv[1])

def start():
    return Table(Store(folder))

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def disk_holds(size=resource.getrlimit(resource.RLIMIT_FSIZE)[1]):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
"""


def child(folder, script):
    return subprocess.Popen(
        [sys.executable, "-B", "-u", "-c", PRELUDE + script, folder],
        cwd=Path(__file__).parents[3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(folder, script, code=0):
    with child(folder, script) as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (code, "")
    return out.splitlines()


def answers(table):
    assert (table.store.trouble, table.store.notice) == ("", "")
    return [entry.answers for entry in table.store.entries()]


def roll_once(folder):
    table = Table(Store(folder))
    table.roll()
    table.store.close()
    return table.shown().answers


def test_a_kill_in_mid_throw_gives_the_player_no_second_roll(tmp_path, start):
    script = """
table = start()
table.hand_over("Ann")
table.listener = lambda stage: (print(table.shown().answers), die())
table.roll()
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    table = start()
    assert answers(table) == rolled == [table.shown().answers]
    with pytest.raises(RuleError, match="one roll"):
        table.roll()


@pytest.mark.parametrize("statement", ["REPLACE INTO state", "COMMIT"])
def test_a_kill_in_mid_write_keeps_neither_the_roll_nor_its_state(tmp_path, start, statement):
    script = f"""
table = start()
table.roll()
print(table.shown().answers)
table.hand_over("Ann")
table.store._database._connection.set_trace_callback(lambda sql: {statement!r} in sql and die())
table.roll()
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    table = start()
    assert (answers(table), table.state.hand_over.roll) == (rolled, None)
    table.roll()
    assert table.shown().id == 2


def test_kills_at_any_moment_lose_no_committed_roll(tmp_path, start):
    script = """
table = start()
while True:
    table.roll()
    print(table.shown().id, table.shown().answers)
"""
    for rolls in (1, 7, 30):
        with child(tmp_path, script) as process:
            announced = [process.stdout.readline() for _ in range(rolls)]
            process.kill()
            announced += [line for line in process.stdout if line.endswith("\n")]
        table = start()
        stored = [f"{n} {faces}\n" for n, faces in enumerate(answers(table), 1)]
        assert set(announced) <= set(stored)
        # 11 DP against 4 cannot tie, so the state must know of the last roll's winner.
        assert max(won.won_in for won in table.state.winnings) == len(stored)
        table.store.close()


@pytest.mark.parametrize("recover", ["table.roll(); assert not store.trouble", "store.close()"])
def test_a_disk_that_fills_in_mid_play(tmp_path, start, recover):
    script = f"""
table = start()
store = table.store
table.roll()
disk_holds((folder / "table.sqlite-wal").stat().st_size + 100)
table.roll()
table.strike(1)
table.roll()
assert "cannot write" in store.trouble and table.shown().id == 3
disk_holds()
rolled = [entry.answers for entry in store.entries()]
{recover}
print(*rolled, sep="\\n")
die()
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    table = start()
    assert (answers(table)[:3], len(rolled), table.entry(1).struck) == (rolled, 3, True)


@pytest.mark.parametrize("used", [False, True])
def test_a_disk_that_is_full_from_the_start(tmp_path, start, used):
    before = [roll_once(tmp_path)] if used else []
    script = """
disk_holds(0)
table = start()
assert "cannot write" in table.store.trouble
table.roll()
print(table.shown().answers)
assert table.store.trouble
disk_holds()
table.roll()
print(table.shown().answers)
assert not table.store.trouble
"""
    rolled = run(tmp_path, script)
    assert answers(start()) == before + rolled
    assert list(tmp_path.glob("damaged*")) == []


def test_a_full_disk_after_a_crash_never_overwrites_what_it_could_not_read(tmp_path, start):
    crash = "table = start(); table.roll(); print(table.shown().answers); die()"
    rolled = run(tmp_path, crash, -signal.SIGKILL)
    run(tmp_path, "disk_holds(0); table = start(); table.roll(); disk_holds(); table.roll()")
    assert answers(start())[:1] == rolled
    assert list(tmp_path.glob("damaged*")) == []


@pytest.mark.parametrize("used", [False, True])
def test_a_read_only_folder(used):
    script = """
if os.getuid() == 0:  # root may write anywhere
    os.setuid(65534)
table = start()
assert "cannot write" in table.store.trouble
table.roll()
table.store.close()
print(len(table.store.ids), bool(table.store.trouble))
"""
    with tempfile.TemporaryDirectory() as name:  # pytest's own is closed to other users
        folder = Path(name)
        if used:
            roll_once(folder)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        for path in (*before, folder):
            path.chmod(0o555)
        assert run(folder, script) == [f"{1 + used} True"]
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_second_copy_plays_but_never_writes_over_the_first(tmp_path, start):
    script = """
table = start()
for _ in range(2):
    table.roll()
    print(table.shown().answers)
    sys.stdin.readline()
"""
    with child(tmp_path, script) as first:
        rolled = [first.stdout.readline().strip()]
        second = start()
        second.roll()
        assert "another Dice Tray" in second.store.trouble
        assert (second.entry(1).answers, second.shown().id) == (rolled[0], 2)
        rolled += first.communicate("\n\n", timeout=60)[0].split()
    second.roll()
    assert "start it again" in second.store.trouble
    assert answers(start()) == rolled


def test_a_second_copy_takes_over_from_a_first_that_did_nothing(start):
    first, second = start(), start()
    second.roll()
    first.store.close()
    second.roll()
    rolled = answers(second)
    second.store.close()
    assert (answers(start()), len(rolled)) == (rolled, 2)
