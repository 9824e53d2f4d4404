"""Every speed budget, measured. Name groups to run only those: `... bench odds window`."""

import compileall
import gc
import os
import platform
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import dicetray
from dicetray.cli.window import hasten_imports

GROUPS = (
    "odds",
    "window",
    "games",
    "crowd",
    "screens",
    "nights",
    "starting",
    "storage",
    "tables",
    "soak",
)


def main(groups):
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"No group is called {', '.join(unknown)}; choose from {', '.join(GROUPS)}.")
    if "DICETRAY_BENCH" in os.environ:
        hasten_imports()  # as the command does
        group = import_module(f"tests.benchmarks.{groups[0]}")
        gc.enable()
        group.run()
        return
    compileall.compile_dir(Path(dicetray.__file__).parent, quiet=1)  # as an install does
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What | Measured | Budget |\n|---|---|---|", flush=True)
    screen = ["xvfb-run", "-a", "-s", "-screen 0 3840x1080x24"] if shutil.which("xvfb-run") else []
    for group in groups:  # each in a process of its own, so that none warms another's caches
        command = [*screen, sys.executable, "-m", "tests.benchmarks", group]
        subprocess.run(command, env=os.environ | {"DICETRAY_BENCH": "1"}, check=True)


if __name__ == "__main__":
    main(sys.argv[1:] or GROUPS)
