import gc
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def in_fresh_process(setup, statement):
    """Milliseconds for a statement with every cache cold."""
    clock = "import time; start = time.perf_counter()"
    code = f"{setup}\n{clock}\n{statement}\nprint(1000 * (time.perf_counter() - start))"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def report(what, value, unit, budget=None, beside="", at_least=False):
    missed = budget is not None and (value < budget if at_least else value > budget)
    shown = (
        f"{value:,.0f}"
        if value >= 20 or isinstance(value, int)
        else f"{value:.2f}"
        if value < 2
        else f"{value:.1f}"
    )
    limit = "" if budget is None else f"{budget:,}{unit}{' **missed**' * missed}"
    print(f"| {what} | {shown}{unit}{f' ({beside})' if beside else ''} | {limit} |", flush=True)


@contextmanager
def real_window(folder=None):
    """At 1920×1080 on the real clock, storing to disk."""
    from PySide6.QtTest import QTest

    from dicetray.campaign.campaign import Campaign
    from dicetray.campaign.storage.store import Store
    from dicetray.ui.app.launch import application
    from dicetray.ui.app.window import Window
    from dicetray.ui.controller import Controller

    application()
    with TemporaryDirectory() as spare:
        window = Window(Controller(Campaign(Store(folder or Path(spare)))), "plain")
        window.resize(1920, 1080)
        window.show()
        QTest.qWait(2000)
        gc.freeze()  # as `launch` does
        yield window
        window.close()
