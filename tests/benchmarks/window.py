"""The real window: changes, throws, frames and rest."""

import time
from dataclasses import replace
from functools import partial
from statistics import median, quantiles

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.setting_up import ChangeSettings
from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.mechanics.contest.contest import METHODS
from dicetray.mechanics.initiative.draw import DRAWS
from tests.benchmarks.measure import milliseconds, real_window, report

EXPRESSIONS = ["2d6", "d20+5", "4d6kh3", "3d6x100", "d%", "5d6>=6", "2d6!", "2d20kl1", "8d6", "4dF"]


def idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def painted(change):
    """Up to the end of the next paint, which is a posted event."""
    change()
    QApplication.sendPostedEvents()


def report_taps(what, times):
    report(f"A tap to the finished frame, median, {what}", median(times), " ms", 16)
    slow = quantiles(times, n=20, method="inclusive")[-1]
    report(f"A tap to the finished frame, 95th percentile, {what}", slow, " ms", 33)


def changes(window):
    def walk(what, checks):
        times = []
        for check in checks:
            times.append(milliseconds(painted, partial(window.controller.send, SetUpCheck(check))))
            assert window.gm.odds.forecast, "the odds should come at once"
            idle(0.02)
        report_taps(what, times)

    for method in METHODS:
        pairs = [pair for dp in range(1, 30) for pair in ((dp + 1, dp), (dp + 1, dp + 1))]
        walk(f"`{method}`", [Contest(a, b, method=method) for a, b in pairs])
    pools = [Pool.of(size) for size in range(1, 21)]
    walk("skill", map(Skill, pools))
    walk("door", map(Door, pools))
    sides = [tuple(Party(f"P{n}", 1 + (n + more) % 5) for n in range(9)) for more in range(5)]
    walk("initiative", [Initiative(parties, draw=draw) for draw in DRAWS for parties in sides])
    walk("ordinary dice", map(Dice, EXPRESSIONS))


def throws(window):
    controller, tray = window.controller, window.gm.tray
    for dice, first_motion, frame in ((5, 50, 16), (15, 50, 16), (40, 150, 33)):
        controller.send(SetUpCheck(Contest(dice // 2, dice - dice // 2, method="pools")))
        starts, frames, verdicts = [], [], []
        for _ in range(7):
            idle(0.2)
            pressed = time.perf_counter()
            starts.append(milliseconds(painted, window.gm.controls.roll.click))
            assert tray.act.simulated
            while controller.in_air:
                frames.append(milliseconds(tray.repaint))
                tray.advance()
            verdicts.append(time.perf_counter() - pressed)
        report(f"Press to first motion, {dice} d20s", median(starts), " ms", first_motion)
        report(f"A frame, 95th percentile, {dice} d20s", quantiles(frames, n=20)[-1], " ms", frame)
        report(f"Press to verdict, slowest, {dice} d20s", max(verdicts), " s", 2)


def shaded_frames(window):
    """Last, since the memory budget is the plain painter's. No budget: Xvfb's GL is software."""
    controller, tray = window.controller, window.gm.tray
    controller.send(ChangeSettings(replace(controller.state.settings, painter="shaded")))
    if not (renderer := window.painter_choice.renderer):
        print(f"| {window.painter_choice.why_plain} | | |")
        return
    for dice in (5, 15, 40):
        controller.send(SetUpCheck(Contest(dice // 2, dice - dice // 2, method="pools")))
        frames = []
        for _ in range(3):
            painted(window.gm.controls.roll.click)
            while controller.in_air:
                frames.append(milliseconds(tray.repaint))
                tray.advance()
        beside = f"95th percentile {quantiles(frames, n=20)[-1]:.0f} ms, on {renderer.name}"
        report(f"A shaded frame, median, {dice} d20s", median(frames), " ms", beside=beside)
    report("Memory with shaded dice", psutil.Process().memory_info().rss / 1e6, " MB")


def heat_map(window):
    start = time.perf_counter()
    window.controller.send(SetUpCheck(Contest(5, 10, method="pools")))
    from dicetray.ui.sheets.compare import CompareSheet  # the tap pays for this import

    (sheet := CompareSheet(window.link)).open()
    while not sheet.page.heat_map.grids:
        idle(0.01)
    report("The `pools` heat map, worker not yet started", time.perf_counter() - start, " s", 1)


def rest(window):
    window.sheet.dismiss()
    idle(3)
    process = psutil.Process()
    process.cpu_percent()
    idle(5)
    report("At rest, share of a core", process.cpu_percent(), "%", 1)
    timers = window.findChildren(QTimer) + window.controller.findChildren(QTimer)
    report("At rest, timers running", sum(timer.isActive() for timer in timers), "", 0)
    workers = sum(child.memory_info().rss for child in process.children()) / 1e6
    beside = f"and {workers:.0f} MB for the idle worker"
    report(
        "At rest after all the above, memory", process.memory_info().rss / 1e6, " MB", 250, beside
    )


def run():
    with real_window() as window:
        for part in (changes, throws, heat_map, rest, shaded_frames):
            part(window)
