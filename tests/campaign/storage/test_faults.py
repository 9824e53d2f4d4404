"""Real processes, really killed, on disks that really refuse."""

import signal
import sys
import tempfile
from pathlib import Path

import pytest

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from tests.campaign.evening import roll
from tests.campaign.storage.folders import campaign_1_in, files, held, read
from tests.campaign.storage.processes import child, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


def answers(campaign):
    assert (campaign.store.trouble, campaign.store.notice) == ("", "")
    return [entry.answers for entry in campaign.store.entries()]


def roll_once(folder):
    campaign = Campaign(Store(folder))
    roll(campaign)
    campaign.store.close()
    return campaign.shown().answers


def test_a_kill_in_mid_throw_gives_the_player_no_second_roll(tmp_path, start):
    script = """
campaign = start()
do(campaign, HandOverTo("Ann"))
print(roll(campaign).answers)
die()
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    campaign = start()
    assert answers(campaign) == rolled == [campaign.shown().answers]
    with pytest.raises(RuleError, match="one action"):
        roll(campaign)


@pytest.mark.parametrize("statement", ["REPLACE INTO state", "COMMIT"])
def test_a_kill_in_mid_write_keeps_neither_the_roll_nor_its_state(tmp_path, start, statement):
    script = f"""
campaign = start()
roll(campaign)
print(campaign.shown().answers)
do(campaign, HandOverTo("Ann"))
connection = campaign.store._keeper.writer.connection
connection.set_trace_callback(lambda sql: {statement!r} in sql and die())
roll(campaign)
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    campaign = start()
    assert (answers(campaign), campaign.state.hand_over.roll) == (rolled, None)
    roll(campaign)
    assert campaign.shown().id == 2


def test_kills_at_any_moment_lose_no_committed_roll(tmp_path, start):
    script = """
campaign = start()
while True:
    roll(campaign)
    print(campaign.shown().id, campaign.shown().answers)
"""
    for rolls in (1, 7, 30):
        with child(tmp_path, script) as process:
            announced = [process.stdout.readline() for _ in range(rolls)]
            process.kill()
            announced += [line for line in process.stdout if line.endswith("\n")]
        campaign = start()
        stored = [f"{n} {faces}\n" for n, faces in enumerate(answers(campaign), 1)]
        assert set(announced) <= set(stored)
        # 11 DP against 4 cannot tie, so the state must know of the last roll's winner.
        assert max(won.won_in for won in campaign.state.winnings.lots) == len(stored)
        campaign.store.close()


@pytest.mark.parametrize("recover", ["roll(campaign); assert not store.trouble", "store.close()"])
def test_a_disk_that_fills_in_mid_play(tmp_path, start, recover):
    script = f"""
campaign = start()
store = campaign.store
roll(campaign)
disk_holds((folder / "table.sqlite-wal").stat().st_size + 100)
roll(campaign)
do(campaign, Strike(1))
roll(campaign)
assert "cannot write" in store.trouble and campaign.shown().id == 3
disk_holds()
rolled = [entry.answers for entry in store.entries()]
{recover}
print(*rolled, sep="\\n")
die()
"""
    rolled = run(tmp_path, script, -signal.SIGKILL)
    campaign = start()
    assert (answers(campaign)[:3], len(rolled), campaign.entry(1).struck) == (rolled, 3, True)


@pytest.mark.parametrize("used", [False, True])
def test_a_disk_that_is_full_from_the_start(tmp_path, start, used):
    before = [roll_once(tmp_path)] if used else []
    script = """
disk_holds(0)
campaign = start()
assert "cannot write" in campaign.store.trouble
roll(campaign)
print(campaign.shown().answers)
assert campaign.store.trouble
disk_holds()
roll(campaign)
print(campaign.shown().answers)
assert not campaign.store.trouble
"""
    rolled = run(tmp_path, script)
    assert answers(start()) == before + rolled
    assert list(tmp_path.glob("damaged*")) == []


def test_a_full_disk_after_a_crash_never_overwrites_what_it_could_not_read(tmp_path, start):
    crash = "campaign = start(); roll(campaign); print(campaign.shown().answers); die()"
    rolled = run(tmp_path, crash, -signal.SIGKILL)
    run(tmp_path, "disk_holds(0); campaign = start(); roll(campaign); disk_holds(); roll(campaign)")
    assert answers(start())[:1] == rolled
    assert list(tmp_path.glob("damaged*")) == []


@pytest.mark.parametrize("rolls", [0, 1, 67], ids=["unused", "used", "format 1"])
def test_a_read_only_folder(rolls):
    script = """
if os.getuid() == 0:  # root may write anywhere
    from dicetray.mechanics import Dice
    Dice("d6")  # the parser loads late, perhaps from where another user may not read
    os.setuid(65534)
campaign = start()
assert "cannot write" in campaign.store.trouble
roll(campaign)
campaign.store.close()
print(len(campaign.store.ids), bool(campaign.store.trouble))
"""
    with tempfile.TemporaryDirectory() as name:  # pytest's own is closed to other users
        folder = Path(name)
        if rolls:
            (roll_once if rolls == 1 else campaign_1_in)(folder)
        before = files(folder)
        for path in (*before, folder):
            path.chmod(0o555)
        assert run(folder, script) == [f"{1 + rolls} True"]
        assert files(folder) == before


def test_a_second_copy_plays_but_never_writes_over_the_first(tmp_path, start):
    script = """
campaign = start()
for _ in range(2):
    roll(campaign)
    print(campaign.shown().answers)
    sys.stdin.readline()
"""
    with child(tmp_path, script) as first:
        rolled = [first.stdout.readline().strip()]
        second = start()
        roll(second)
        assert "another Dice Tray" in second.store.trouble
        assert (second.entry(1).answers, second.shown().id) == (rolled[0], 2)
        rolled += first.communicate("\n\n", timeout=60)[0].split()
    roll(second)
    assert "start it again" in second.store.trouble
    assert answers(start()) == rolled


def test_a_second_copy_takes_over_from_a_first_that_did_nothing(start):
    first, second = start(), start()
    roll(second)
    first.store.close()
    roll(second)
    rolled = answers(second)
    second.store.close()
    assert (answers(start()), len(rolled)) == (rolled, 2)


def test_a_full_disk_puts_off_an_upgrade_but_not_play(tmp_path, start):
    old = read(campaign_1_in(tmp_path))[1]
    script = """
disk_holds(40_000)
campaign = start()
roll(campaign)
assert "cannot write" in campaign.store.trouble and not list(folder.glob("backups/*"))
disk_holds()
roll(campaign)
assert not campaign.store.trouble
"""
    run(tmp_path, script)
    assert held(start().store)[1][:-2] == old
    assert len(list(tmp_path.glob("backups/format-1-*"))) == 1


def test_a_backup_onto_a_full_disk_leaves_the_old_one(evening, tmp_path):
    (tmp_path / "copy").write_bytes(b"old")
    script = """
store = Store(folder)
disk_holds(9000)
try:
    store.back_up(folder / "copy")
except ValueError as error:
    print(error)
"""
    assert run(tmp_path, script)[0].startswith(f"Cannot back up to {tmp_path / 'copy'}: ")
    assert ((tmp_path / "copy").read_bytes(), list(tmp_path.glob(".*"))) == (b"old", [])
