"""The developer's one command: it sets up whatever is missing, then does one job.

usage: python3 packaging/dev.py JOB [ARGUMENTS]

  run       open the tray; arguments go to `dicetray`
  test      lint, check types and imports, and test; arguments go to pytest
  bench     measure speed against the budgets
  pictures  make the manual's pictures again
  bundle    build dist/dicetray and its archive, and test them
"""

import sys

# Old Pythons must get this far, so this file keeps to syntax that they can read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Dice Tray needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import subprocess

import system_packages
from environment import PACKAGING, ROOT, development, release


def run(extra: list[str]) -> int:
    # From the caller's folder, so that paths in the arguments mean what was typed.
    return subprocess.call([development().python, "-m", "dicetray", *extra])


def test(extra: list[str]) -> int:
    venv = development()
    mypy = [venv.python, "-m", "mypy"]
    checks = {
        "ruff check": [venv.program("ruff"), "check", "."],
        "ruff format": [venv.program("ruff"), "format", "--check", "."],
        **{
            # Each has its own cache, or each would empty the last one's.
            f"mypy for {name}": [*mypy, f"--platform={name}", f"--cache-dir=.mypy_cache/{name}"]
            for name in ("linux", "win32", "darwin")
        },
        "lint-imports": [venv.program("lint-imports"), "--no-logo"],
        "pytest": [venv.python, "-m", "pytest", "-n2", *extra],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def bench(extra: list[str]) -> int:
    return subprocess.call([development().python, "-m", "tests.benchmarks", *extra], cwd=ROOT)


def pictures(extra: list[str]) -> int:
    screen = ["xvfb-run", "-a"] * (sys.platform == "linux")  # shaded dice need a display
    return subprocess.call([*screen, development().python, PACKAGING / "pictures.py"], cwd=ROOT)


def bundle(extra: list[str]) -> int:
    return subprocess.call([release().python, PACKAGING / "bundle.py", *extra], cwd=ROOT)


JOBS = {job.__name__: job for job in (run, test, bench, pictures, bundle)}


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in JOBS:
        asked = arguments in (["-h"], ["--help"])
        print(__doc__, file=sys.stdout if asked else sys.stderr)
        return 0 if asked else 2
    job, *extra = arguments
    try:
        system_packages.provide(job)
        return JOBS[job](extra)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
