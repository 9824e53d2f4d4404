"""The virtual environments: a lasting one for development, and clean ones for a release."""

import hashlib
import subprocess
import sys
import tomllib
import venv
from dataclasses import dataclass
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
CONSTRAINTS = PACKAGING / "constraints.txt"


def must(*command: str | Path) -> None:
    """Run a command, and stop if it fails. It will have said why."""
    if code := subprocess.call(command):
        sys.exit(f"Stopped: `{' '.join(map(str, command))}` ended with code {code}.")


@dataclass(frozen=True)
class Environment:
    """A virtual environment in a folder, which can be made afresh and installed into."""

    folder: Path

    @property
    def python(self) -> str:
        return self.program("python")

    def program(self, name: str) -> str:
        place = f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}"
        return str(self.folder / place)

    def create(self) -> "Environment":
        """Start afresh, with nothing but pip."""
        venv.create(self.folder, clear=True, symlinks=sys.platform != "win32", with_pip=True)
        return self

    def install(self, *arguments: str | Path) -> None:
        must(self.python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *arguments)


def development(root: Path = ROOT) -> Environment:
    """The checkout's `.venv`, installed again only when pyproject.toml has changed."""
    environment = Environment(root / ".venv")
    stamp = environment.folder / "installed-from"
    wanted = hashlib.sha256((root / "pyproject.toml").read_bytes()).hexdigest()
    # Making it may have been interrupted, or the Python that it links to removed.
    if not all(Path(environment.program(name)).exists() for name in ("python", "pip")):
        environment.create()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing into .venv; the first time takes a minute.", file=sys.stderr)
        environment.install("--editable", f"{root}[dev]")
        stamp.write_text(wanted)
    return environment


def release() -> Environment:
    """A clean environment with the build tools, at the versions in the constraints file."""
    print("== Making a clean environment", flush=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    environment = Environment(BUILD / "venv").create()
    tools = project["build-system"]["requires"] + project["dependency-groups"]["bundle"]
    environment.install("--constraint", CONSTRAINTS, *tools)
    return environment
