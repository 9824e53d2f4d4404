"""A trial of this copy in its real window, for what a bundle or an install can leave out."""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QFontInfo, QImage

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import PickGame
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.storage.database import FILE_NAME, Database
from dicetray.campaign.storage.store import Store
from dicetray.files import resource
from dicetray.mechanics import Contest, Dice, RuleError
from dicetray.physics.world import engine, engine_advice
from dicetray.ui.app.launch import application_on_a_display
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.help import PAGES, ManualSheet
from dicetray.ui.style.lettering import font

_PATIENCE = 60  # seconds; a virus scanner may read each library first


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RuleError(otherwise)


def _wait(until: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not until():
        _require(time.monotonic() < deadline, otherwise)
        loop = QEventLoop()
        QTimer.singleShot(10, loop.quit)
        loop.exec()


def _try_window(window: Window) -> None:
    window.show()
    _wait(window.windowHandle().isExposed, "it never appeared")
    window.warm_up()
    _require(window.gm.odds.forecast, "it shows no odds")


def _try_throw(window: Window) -> str:
    window.controller.send(RollRequest())
    act = window.gm.tray.act
    _require(act and act.simulated, "the dice were laid out untumbled")
    _wait(lambda: not window.controller.in_air, "the dice never landed")
    if engine():
        return "by MuJoCo"
    return f"by the scripted roll. {engine_advice() or 'MuJoCo cannot run here.'}"


def _try_storage(window: Window) -> None:
    campaign = window.controller.campaign
    _require(not campaign.store.trouble, campaign.store.trouble)
    with closing(Database(Path(campaign.store.folder or "", FILE_NAME), writing=False)) as database:
        stored = list(database.entries(database.ids()))
    _require(stored == [campaign.shown()], "the database does not hold the roll in the tray")


def _try_worker(window: Window) -> None:
    contest = Contest(45, 40, method="pools")
    window.controller.send(SetUpCheck(contest))
    _wait(lambda: not window.controller.odds.busy, "no answer came")
    _require(multiprocessing.active_children(), "it is not running")
    _require(
        window.gm.odds.forecast and window.gm.odds.forecast.odds == contest.odds(),
        "its odds are not those on show",
    )


def _try_notation(window: Window) -> None:
    _require(Dice("4d6kh3").odds()[18] == Fraction(21, 1296), "4d6kh3 has the wrong odds")


def _try_compare(window: Window) -> None:
    """Open the comparison page, which is imported only then."""
    from dicetray.ui.sheets.compare import CompareSheet

    window.controller.send(SetUpCheck(Contest(11, 4)))
    sheet = CompareSheet(window.link)
    sheet.open()
    _wait(lambda: not window.controller.odds.busy, "its odds never came")
    window.repaint()
    sheet.dismiss()


def _try_games(window: Window) -> str:
    """Play the first roll of every shipped game."""
    for key in shipped_keys():
        _require(window.controller.send(PickGame(key)), f"{key} cannot be read")
        _require(window.controller.send(RollRequest()), f"{key} does not roll")
        window.controller.land()
    return f"{len(shipped_keys())} of them"


def _try_fonts_and_icon(window: Window) -> None:
    for style in ("text", "bold", "display"):
        wanted = font(20, style)
        _require(QFontInfo(wanted).family() == wanted.family(), f"{wanted.family()} is missing")
    _require(not window.windowIcon().pixmap(32).isNull(), "the icon is missing")


def _try_manual(window: Window) -> None:
    sheet = ManualSheet(window.link)
    sheet.open()
    for page in PAGES:
        sheet.turn_to(page)
        _require(sheet.browser.toPlainText().strip(), f"{page}.md is empty")
    for picture in resource("manual").rglob("*.png"):
        _require(not QImage(str(picture)).isNull(), f"{picture.name} will not load")
    sheet.dismiss()


def _try_libraries(window: Window) -> None:
    """Import the libraries whose failures play hides, so that a bundle cannot lack them."""
    import miniaudio  # noqa: F401
    import wakepy

    if sys.platform == "linux":  # wakepy loads this only when it is first asked
        import wakepy.dbus_adapters.jeepney  # noqa: F401


# A trial may return a remark, which is printed after its name.
_TRIALS: dict[str, Callable[[Window], str | None]] = {
    "the window and its bars": _try_window,
    "a simulated throw": _try_throw,
    "the stored roll": _try_storage,
    "the odds worker process": _try_worker,
    "dice notation": _try_notation,
    "the comparison page": _try_compare,
    "the shipped games": _try_games,
    "the fonts and icon": _try_fonts_and_icon,
    "the manual": _try_manual,
    "the sound and stay-awake libraries": _try_libraries,
}


def self_test(folder: Path | None) -> None:
    """Print each thing that works, and raise RuleError at the first that does not."""
    if folder is None:
        with tempfile.TemporaryDirectory(prefix="dicetray-") as temporary:
            return self_test(Path(temporary))
    _require(
        not (folder / FILE_NAME).exists(),
        f"{folder} holds a campaign, which the self-test would change. Give it a new folder.",
    )
    application_on_a_display()
    window = Window(Controller(Campaign(Store(folder))))
    # Qt hands an exception in a slot or a paint to this hook, and carries on.
    faults: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda kind, error, trace: faults.append(error)
    try:
        for name, trial in _TRIALS.items():
            try:
                remark = trial(window)
            except Exception as error:
                faults.append(error)
            if faults:
                raise RuleError(f"The self-test failed at {name}: {faults[0]}.") from faults[0]
            print(f"ok: {name}, {remark}" if remark else f"ok: {name}", flush=True)
    finally:
        sys.excepthook = hook
        window.close()
    return None
