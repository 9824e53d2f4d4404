"""A harness that runs a built `dicetray` as its user would: in an empty home, with no Python."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_PATIENCE = 120
_HELP = ("PYTHON", "VIRTUAL_ENV", "QT_", "LD_LIBRARY_PATH", "WAYLAND_", "XDG_", "DBUS_")


@contextmanager
def _running(process: subprocess.Popen[str]) -> Iterator[None]:
    with process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def display() -> Iterator[None]:
    """On Linux, an Xvfb of our own becomes the display. Other systems use their desktop."""
    if sys.platform != "linux":
        yield
        return
    # Without -noreset it restarts whenever its last client leaves, and refuses the next.
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    with _running(server):
        if not (number := server.stdout and server.stdout.readline().strip()):
            sys.exit("Xvfb did not start.")
        os.environ["DISPLAY"] = f":{number}"
        yield


def wait(until: Callable[[], str], otherwise: str) -> str:
    deadline = time.monotonic() + _PATIENCE
    while not (answer := until()):
        if time.monotonic() > deadline:
            sys.exit(otherwise)
        time.sleep(0.01)
    return answer


def xdotool(*arguments: str) -> str:
    done = subprocess.run(["xdotool", *arguments], capture_output=True, text=True)
    return done.stdout.strip()


@dataclass(frozen=True)
class IsolatedRun:
    """A built program, and the empty home in which it runs, with no Python on the path."""

    program: Path
    home: Path

    def _variables(self) -> dict[str, str]:
        self.home.mkdir(exist_ok=True)
        kept = {name: value for name, value in os.environ.items() if not name.startswith(_HELP)}
        return kept | {"HOME": str(self.home), "PATH": str(self.home)}

    def run(self, *arguments: str) -> str:
        """What the command prints. If it fails, so does the build."""
        done = subprocess.run(
            [self.program, *arguments],
            env=self._variables(),
            cwd=self.home,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
        if done.returncode:
            sys.exit(f"{done.stdout}{done.stderr}{self.program} {' '.join(arguments)} failed.")
        return done.stdout

    @contextmanager
    def window(self) -> Iterator[tuple[int, str]]:
        """Start it plainly. Gives its process id and X window id as soon as it is on screen."""
        process = subprocess.Popen(
            [self.program],
            env=self._variables(),
            cwd=self.home,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

        def find() -> str:
            if process.poll() is not None:
                sys.exit(f"{process.communicate()[1]}{self.program} ended without a window.")
            return xdotool("search", "--onlyvisible", "--pid", str(process.pid))

        with _running(process):
            yield process.pid, wait(find, f"{self.program} opened no window.")
