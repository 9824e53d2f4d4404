"""Memory over 2,000 painted throws in every mode."""

from random import Random

import psutil
from dicetray.campaign.modes import MODES
from dicetray.campaign.modes.delve import DelveSetup
from dicetray.campaign.modes.dice import DiceSetup
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.rolling import Choose, RollSetUp
from dicetray.campaign.commands.setting_up import GoTo, SetUp, SetUpCheck
from dicetray.campaign.commands.tables import KeepTable, ShowTable
from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import METHODS
from tests.benchmarks.measure import real_window, report


def run():
    luck, used = Random(1), []
    with real_window() as window:
        controller = window.controller
        controller.send(SetUp(DelveSetup(("Tomb", "Mine", "Barrow"))))
        controller.send(KeepTable("Tomb", "1-4 Rats\n5 Bats\n6 A ghoul"))
        controller.send(ShowTable("Tomb"))
        for _ in range(2000):
            method = luck.choice(list(METHODS))
            controller.send(
                SetUpCheck(Contest(luck.randint(1, 20), luck.randint(1, 20), method=method))
            )
            sides = luck.choice((4, 6, 7, 8, 10, 12, 20, 100))
            controller.send(SetUp(DiceSetup(f"{luck.randint(1, 8)}d{sides}")))
            controller.send(
                GoTo(luck.choice([key for key, mode in MODES.items() if not mode.rolls_in]))
            )
            assert controller.send(RollSetUp())
            window.gm.tray.repaint()
            controller.land()
            if controller.campaign.waiting():
                controller.send(Choose("force"))
                controller.land()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            used.append(psutil.Process().memory_info().rss / 1e6)
        assert len(controller.campaign.store.ids) == 2000
    beside = f"{used[499]:.0f} MB after 500, {used[999]:.0f} MB after 1,000"
    report("Memory, highest in 2,000 rolls", max(used), " MB", 250, beside)
