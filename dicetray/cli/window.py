"""The commands that need Qt: the window itself, `snapshot` and `self-test`."""

import builtins
import gc
from argparse import Namespace

from dicetray.campaign.storage.files import default_folder
from dicetray.mechanics import RuleError


def take_snapshot(given: Namespace) -> None:
    from dicetray.campaign.commands.checks import SetUpCheck, SetUpGameRoll
    from dicetray.cli.checks import check_of
    from dicetray.cli.games import game_request

    set_up: SetUpCheck | SetUpGameRoll
    if given.check == "game":
        asked = game_request(given)
        asked.check()  # refuses a missing number by name, where the window would ask for it
        set_up = SetUpGameRoll(asked.key, asked.text, asked.roll.name, asked.attempt)
    else:
        set_up = SetUpCheck(check_of(given))
    if not given.out:
        raise RuleError("A snapshot needs --out FILE.png.")
    from dicetray.ui.app.snapshot import snapshot

    snapshot(
        set_up,
        given.out,
        given.size,
        given.seed,
        before=given.before,
        players=given.audience == "players",
        veiled=given.veiled,
        painter=given.painter or "plain",
    )


def run_self_test(given: Namespace) -> None:
    from dicetray.ui.app.self_test import self_test

    self_test(given.data_dir)


def hasten_imports() -> None:
    """Speed later imports up, by pausing garbage collection and removing PySide's import hook."""
    gc.disable()  # imports make many objects and no garbage; `launch` turns it on again
    import PySide6.QtCore  # noqa: F401

    # PySide's hook reads and keeps every later module's source, for `__feature__`, unused here.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def open_window(given: Namespace) -> None:
    hasten_imports()
    from dicetray.ui.app.launch import launch

    launch(
        given.data_dir or default_folder(),
        given.seed,
        given.fullscreen,
        given.screen,
        given.players_screen,
        given.painter,
    )


COMMANDS = {None: open_window, "snapshot": take_snapshot, "self-test": run_self_test}
