"""Memory over 2,000 painted throws in every mode."""

from random import Random

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import METHODS
from dicetray.table.setup import MODES
from tests.benchmarks.measure import real_window, report


def run():
    luck, used = Random(1), []
    with real_window() as window:
        play = window.play
        for _ in range(2000):
            play.set_up(
                mode=luck.choice([mode for mode in MODES if mode != "compare"]),
                contest=Contest(
                    luck.randint(1, 20), luck.randint(1, 20), method=luck.choice(list(METHODS))
                ),
                expression=f"{luck.randint(1, 8)}d{luck.choice((4, 6, 7, 8, 10, 12, 20, 100))}",
                dungeons=("Tomb", "Mine", "Barrow"),
            )
            play.roll()
            window.gm.tray.repaint()
            play.land()
            if play.table.waiting():
                play.throw(play.table.choose, "force")
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            used.append(psutil.Process().memory_info().rss / 1e6)
        assert len(play.table.store.ids) == 2000
    beside = f"{used[499]:.0f} MB after 500, {used[999]:.0f} MB after 1,000"
    report("Memory, highest in 2,000 rolls", max(used), " MB", 250, beside)
