"""Upgrading, backing up, saving and exporting, with 100,000 rolls."""

import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.store import Store
from tests.benchmarks.measure import milliseconds, report
from tests.campaign.storage.folders import campaign_1_in, execute

ROLLS = 100_000


def fill_format_1(folder):
    """The campaign's nights, over and over."""
    path = campaign_1_in(folder)
    columns = ", ".join(row[1] for row in execute(path, "PRAGMA table_info(rolls)")[1:])
    ((played,),) = execute(path, "SELECT count(*) FROM rolls")
    execute(
        path,
        f"WITH RECURSIVE n(i) AS (SELECT {played} UNION ALL SELECT i + 1 FROM n LIMIT"
        f" {ROLLS - played}) INSERT INTO rolls SELECT i + 1, {columns} FROM n"
        f" JOIN rolls ON id = i % {played} + 1",
    )
    return path


def opened(folder):
    start = time.perf_counter()
    store = Store(folder)
    taken = time.perf_counter() - start
    assert (len(store.ids), store.trouble) == (ROLLS, "")
    return store, taken


def run():
    with TemporaryDirectory() as spare:
        folder, copy = Path(spare, "data"), Path(spare, "copy")
        path = fill_format_1(folder)
        store, taken = opened(folder)
        report("Upgrading 100,000 rolls, backup included", taken, " s", 5)
        report("Their daily backup, in the first rest", milliseconds(store.rest), " ms")
        store.close()
        store, taken = opened(folder)
        report("Opening them", 1000 * taken, " ms")
        taps = (replace(store.state, facing=n % 4) for n in range(1, 200))
        report("Saving a tap", median(milliseconds(store.save, state) for state in taps), " ms")
        rolls = [store.entry(number) for number in range(1, 50)]
        saves = (milliseconds(store.save, store.state, entry) for entry in rolls)
        report("Saving a roll", median(saves), " ms")
        report("A later rest", milliseconds(store.rest), " ms")
        steps = export_file(store.entries(), "csv", copy)
        times = [time.perf_counter(), *(time.perf_counter() for _ in steps)]
        step = 1000 * max(later - earlier for earlier, later in pairwise(times))
        report("The longest step of an export", step, " ms", beside=f"{times[-1] - times[0]:.1f} s")
        report("Backing up", milliseconds(store.back_up, copy) / 1000, " s")
        report("Restoring", milliseconds(store.restore, copy) / 1000, " s")
        store.close()
        with path.open("r+b") as file:
            file.write(bytes(100))
        store, taken = opened(folder)
        report("Recovering from a damaged header", taken, " s")
        store.close()
