"""The players' screen: frames, memory and rest, with both windows at 1080p."""

import time
from statistics import quantiles

import psutil

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.mechanics import Contest
from tests.benchmarks.measure import milliseconds, real_window, report
from tests.benchmarks.window import idle, painted


def throw(window, trays):
    frames, controller = [], window.controller
    for _ in range(7):
        idle(0.3)
        controller.send(RollRequest())
        while controller.in_air:
            frames.append(milliseconds(painted, lambda: [tray.advance() for tray in trays]))
    return frames


def run():
    process = psutil.Process()
    with real_window() as window:
        controller = window.controller
        controller.send(SetUpCheck(Contest(7, 8, method="pools")))
        throw(window, [window.gm.tray])
        alone = process.memory_info().rss
        window.second.start("window")
        screen = window.second.screen
        screen.setGeometry(1920, 0, 1920, 1080)
        idle(1)
        frames = throw(window, [window.gm.tray, screen.tray])
        report(
            "A frame of both windows, 95th percentile, 15 d20s",
            quantiles(frames, n=20)[-1],
            " ms",
            33,
        )
        idle(3)
        report(
            "Memory that the players' screen adds",
            (process.memory_info().rss - alone) / 1e6,
            " MB",
            40,
        )
        before = time.process_time()
        idle(3)
        report("At rest with both, share of a core", (time.process_time() - before) / 0.03, "%", 1)
