"""Memory over 2,000 painted throws, of every roll in every shipped game."""

from random import Random

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import PickRoll, SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.request import dice_request, table_request
from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import METHODS
from tests.benchmarks.measure import real_window, report


def run():
    luck, used = Random(1), []
    with real_window() as window:
        controller = window.controller
        controller.send(SetDungeons(("Tomb", "Mine", "Barrow")))
        controller.send(KeepTable("Tomb", "1-4 Rats\n5 Bats\n6 A ghoul"))
        for _ in range(2000):
            dps, method = (luck.randint(1, 20), luck.randint(1, 20)), luck.choice(list(METHODS))
            dice = f"{luck.randint(1, 8)}d{luck.choice((4, 6, 7, 8, 10, 12, 20, 100))}"
            game = luck.choice(shipped_keys())
            of_a_game = PickRoll(luck.choice(controller.state.game(game).rolls).name, game)
            others = SetRequest(dice_request(dice)), SetRequest(table_request("Tomb"))
            contest = SetUpCheck(Contest(*dps, method=method))
            assert controller.send(luck.choice((contest, *others, of_a_game, of_a_game)))
            assert controller.send(RollRequest())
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
