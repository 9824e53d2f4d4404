"""A picture of the real window after a throw, made with no display and storing nothing."""

import os
import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from dicetray.campaign.campaign import Campaign, SetUp
from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.plan import plan_for
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from dicetray.ui.app.launch import application
from dicetray.ui.app.second_screen import WINDOW
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller


def settle(window: Window) -> None:
    """Wait until the odds have come and the bars stand still."""
    window.gm.odds.load_chart()
    still_at = time.monotonic() + 0.25
    while time.monotonic() < still_at:
        QApplication.processEvents()
        time.sleep(0.01)
        chart = window.gm.odds.chart
        if window.controller.odds.busy or (chart and chart.gliding):
            still_at = time.monotonic() + 0.25


def _foe_in(state: State) -> int:
    """The foe of the roll that is set up: its second side, unless only the roller is a foe."""
    sides = plan_for(state, state.request).sides
    for side in ("b", "b1", "2", "a", "1"):
        if side in sides and not state.characters[sides[side]].is_player:
            return sides[side]
    raise RuleError("--veiled needs a check with a second side, such as a contest.")


def snapshot(
    set_up: SetUp,
    out: Path,
    size: tuple[int, int],
    seed: int | None,
    *,
    before: bool = False,
    players: bool = False,
    veiled: bool = False,
    painter: str = "plain",
) -> None:
    """Save a picture of the window, or of the `players`' screen, after or `before` the throw."""
    if painter == "plain" or sys.platform == "linux":  # elsewhere, offscreen has no OpenGL
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    campaign = Campaign(Store(None), seed)
    campaign.apply(set_up)
    if veiled:
        campaign.apply(Veil(_foe_in(campaign.state), True))
    if not before:
        campaign.apply(RollRequest())
    window = Window(Controller(campaign), painter)
    try:
        window.painter_choice.start(campaign.state.settings.painter)
        if painter == "shaded" and not window.painter_choice.renderer:
            raise RuleError(window.painter_choice.why_plain)
        window.show()
        if players:
            window.second.start(WINDOW)
        shown = window.second.screen or window
        shown.resize(*size)
        settle(window)
        if not shown.grab().save(str(out), "PNG"):
            raise RuleError(f"Cannot write {out}: is its folder there, and writable?")
    finally:
        window.close()
