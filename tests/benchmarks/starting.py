"""Time to the first paint, and what a long log costs."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.state import State
from dicetray.campaign.storage.database import FILE_NAME, Database
from dicetray.mechanics import Contest
from tests.benchmarks.measure import milliseconds, real_window, report

# Both programs leave as soon as their first paint has reached the screen.
BARE = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import pyqtgraph
class Window(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: os._exit(0))
app = QApplication([])
window = Window()
window.resize(1440, 810)
window.show()
app.exec()
"""
OURS = """
import os, sys
from dicetray.cli import main, window
window.hasten_imports()  # as `main` would, before the window is imported
from dicetray.ui.app.window import Window
warm_up = Window.warm_up
Window.warm_up = lambda window: (sys.argv[2] == "ready" and warm_up(window), os._exit(0))
main(["--data-dir", sys.argv[1]])
"""


def fill(folder, rolls):
    luck = Random(1)
    checks = (Contest(luck.randint(1, 25), luck.randint(1, 25)) for _ in range(500))
    kinds = [Entry(0, "2030-01-01T20:00:00").with_roll(check.roll(luck)) for check in checks]
    folder.mkdir()
    database = Database(folder / FILE_NAME, writing=True)
    database.write(State(), None, (replace(luck.choice(kinds), id=n + 1) for n in range(rolls)))
    database.close()


def seconds(*command):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", *command], check=True)
    return time.perf_counter() - start


def scrolling(folder):
    with real_window(folder) as window:
        rolls, luck = window.gm.rolls, Random(2)
        bar = rolls.verticalScrollBar()

        def scroll():
            bar.setValue(
                min(bar.maximum(), bar.value() + 40)
                if luck.random() < 0.9
                else luck.randint(0, bar.maximum())
            )
            rolls.viewport().repaint()

        return median(milliseconds(scroll) for _ in range(200))


def run():
    with TemporaryDirectory() as spare:
        short, long = Path(spare, "short"), Path(spare, "long")
        fill(short, 100)
        fill(long, 100_000)
        empty = Path(spare, "empty")
        programs = [(BARE,), (OURS, empty, "shown"), (OURS, empty, "ready"), (OURS, long, "shown")]
        rounds = [[seconds(*program) for program in programs] for _ in range(7)]
        bare, shown, ready, full = map(median, zip(*rounds, strict=True))
        beside = f"{shown:.2f} s against {bare:.2f} s"
        report("Window shown, against bare PySide6 + pyqtgraph", shown / bare, "×", 1.25, beside)
        report("Ready to roll, against the same", ready / bare, "×", 1.5, f"{ready:.2f} s")
        report("Window shown with 100,000 rolls, against none", full / shown, "×")
        beside = f"{scrolling(short):.1f} ms with 100"
        report("A step of scrolling with 100,000 rolls", scrolling(long), " ms", 16, beside)
