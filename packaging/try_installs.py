"""The closing test: the unpacked archive, the wheel and a git install, away from the checkout."""

import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from environment import CONSTRAINTS, ROOT, Environment, must
from isolated_run import IsolatedRun, display, wait, xdotool

_PROGRAM = {"win32": "dicetray.exe", "darwin": "Dice Tray.app/Contents/MacOS/dicetray"}
_NOT_EVERYWHERE = re.compile("python|libQt|xcb-cursor")
_STARTS = 9
_SLOWER_AT_MOST = 1.2


def _unpack(archive: Path, folder: Path) -> Path:
    folder.mkdir()
    if archive.suffix == ".zip":
        shutil.unpack_archive(archive, folder)
    else:
        must("tar", "-xf", archive, "-C", folder)
    return folder / "dicetray" / _PROGRAM.get(sys.platform, "dicetray")


def _install(folder: Path, *what: str | Path) -> Path:
    environment = Environment(folder).create()
    environment.install(*what)
    return Path(environment.program("dicetray"))


def borrowed(maps: str, bundle: Path) -> list[str]:
    """The files in a process's memory map that its user would not have."""
    files = {Path(line[line.index("/") :]) for line in maps.splitlines() if "/" in line}
    return sorted(
        str(file)
        for file in files
        if not file.is_relative_to(bundle)
        and (file.is_relative_to(ROOT) or _NOT_EVERYWHERE.search(str(file)))
    )


def _press_space(user: IsolatedRun, bundled: bool) -> None:
    with user.window() as (process, window):
        xdotool("windowfocus", "--sync", window, "key", "space")
        logged = wait(lambda: user.run("log"), "Space was pressed, but no roll was stored.")
        print(f"ok: Space rolls, and the log has it: {logged.strip()}")
        if bundled:
            maps = Path(f"/proc/{process}/maps").read_text()
            if outside := borrowed(maps, user.program.parent):
                sys.exit(f"The bundle loaded files from outside itself: {', '.join(outside)}")
            print("ok: it loads no Python or Qt but its own")


def _try(user: IsolatedRun, bundled: bool = False) -> str:
    """Gives the self-test's report."""
    print(report := user.run("self-test"), end="")
    odds = json.loads(user.run("odds", "contest", "5", "10", "--method", "single", "--json"))
    if odds["outcomes"]["1"] != "1/8":
        sys.exit(f"The odds command printed the wrong odds: {odds}")
    print("ok: the odds command")
    attack = ("game", "old-school", "Attack", "--with", "ab=4", "--with", "target.ac=13")
    if json.loads(user.run("odds", *attack, "--json"))["outcomes"]["Hit"] != "3/5":
        sys.exit("The odds of a shipped game are wrong.")
    # Markdown's reader is imported only when it is needed, so a bundle could lack it.
    (user.home / "table.md").write_text("| d2 | Foe |\n|---|---|\n| 1 | *Rat* |\n| 2 | Bat |\n")
    if (
        json.loads(user.run("odds", "table", str(user.home / "table.md"), "--json"))["rows"][0]
        != "Rat"
    ):
        sys.exit("A table in Markdown was misread.")
    print("ok: a shipped game, and a table in Markdown")
    user.run("snapshot", "contest", "11", "4", "--out", "snapshot.png")
    print("ok: the snapshot command")
    if sys.platform == "linux":
        user.run("snapshot", "dice", "d20", "--painter", "shaded", "--out", "shaded.png")
        print("ok: the shaded painter")
        _press_space(user, bundled)
    sys.stdout.flush()
    return report


def _start(user: IsolatedRun) -> float:
    began = time.monotonic()
    with user.window():
        return time.monotonic() - began


def _compare_starts(bundle: IsolatedRun, installed: IsolatedRun) -> None:
    """Only reported, since a busy machine would fail it. They take turns, to share any load."""
    pairs = [(_start(bundle), _start(installed)) for _ in range(_STARTS)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    verdict = "within" if ours <= _SLOWER_AT_MOST * theirs else "OVER"
    print(
        f"Window on screen, median of {_STARTS}: bundle {ours:.2f} s, wheel {theirs:.2f} s. "
        f"{ours / theirs:.2f} times as long is {verdict} the budget of {_SLOWER_AT_MOST}."
    )


def try_all(archive: Path, wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary, display():
        away = Path(temporary).resolve()
        print("== Trying the bundle", flush=True)
        bundle = IsolatedRun(_unpack(archive, away / "Dés à jouer"), away / "bundle-home")
        report = _try(bundle, bundled=True)

        print("== Trying the wheel", flush=True)
        program = _install(away / "wheel", "--constraint", CONSTRAINTS, wheel)
        installed = IsolatedRun(program, away / "wheel-home")
        # The self-test passes with no MuJoCo, so only this would notice a bundle that lost it.
        if _try(installed) != report:
            sys.exit("The bundle's self-test does not report what the wheel's does.")
        if sys.platform == "linux":
            _compare_starts(bundle, installed)

        if (ROOT / ".git").exists():
            # With no constraints, as a user would install it.
            print("== Trying an install from git, of the last commit", flush=True)
            _try(IsolatedRun(_install(away / "git", f"git+{ROOT.as_uri()}"), away / "git-home"))
        else:
            print("== This is not a git clone, so an install from git was not tried")
