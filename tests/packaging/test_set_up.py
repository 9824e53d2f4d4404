import re
import subprocess
import sys
import tomllib
from pathlib import Path

import PySide6
import pytest
from packaging.requirements import Requirement

import dev
import environment
import system_packages
from environment import Environment

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@linux
def test_the_list_has_every_system_library_that_qt_links():
    qt = Path(PySide6.__file__).parent / "Qt"
    todo = [qt / f"plugins/platforms/libq{name}.so" for name in ("xcb", "wayland", "offscreen")]
    todo += [qt / "lib/libQt6OpenGLWidgets.so.6"]
    todo += [*qt.glob("plugins/xcbglintegrations/*"), *qt.glob("plugins/*-client/*-egl.so")]
    linked = set()
    while todo:
        headers = subprocess.check_output(["objdump", "-p", todo.pop()], text=True)
        fresh = set(re.findall(r"NEEDED\s+(\S+)", headers)) - linked
        linked |= fresh
        todo += [qt / "lib" / name for name in fresh if (qt / "lib" / name).exists()]
    always = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s)\.so")
    outside = {name for name in linked if not ((qt / "lib" / name).exists() or always.match(name))}
    assert "libxcb-cursor.so.0" in outside
    assert outside - system_packages.LIBRARIES.keys() == set()


@pytest.fixture
def machine(monkeypatch):
    """A machine that lacks the cursor library. Gives the commands that get run on it."""
    commands = []

    def make(*programs, user=1000):
        monkeypatch.setattr(system_packages, "_loads", lambda name: "xcb-cursor" not in name)
        monkeypatch.setattr("shutil.which", lambda name: name in programs)
        monkeypatch.setattr("os.geteuid", lambda: user)
        monkeypatch.setattr("subprocess.call", lambda command: commands.append(command))
        return commands

    return make


@linux
@pytest.mark.parametrize("user", [0, 1000])
def test_apt_installs_what_is_missing_and_uses_sudo_unless_root(machine, capsys, user):
    commands = machine("apt-get", "sudo", user=user)
    system_packages.provide("run")
    install = commands[-1]
    assert (install[0] == "sudo") == bool(user)
    assert "libxcb-cursor0" in install and "libgl1" not in install and "xvfb" not in install
    assert "libxcb-cursor0" in capsys.readouterr().err


@linux
@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "apt-get install .*libxcb-cursor0 .*xvfb"),
        ("dnf", r"dnf install .*'libxcb-cursor.so.0\(\)\(64bit\)'"),
        ("pacman", "pacman .*xcb-util-cursor"),
        ("nix", "what Debian calls .*libxcb-cursor0"),
    ],
)
def test_where_it_cannot_install_it_says_how(machine, manager, advice):
    commands = machine(manager)
    with pytest.raises(SystemExit, match=advice):
        system_packages.provide("test")
    assert not commands


def test_it_installs_again_only_after_a_change_or_a_failure(tmp_path, monkeypatch):
    for name in ("python", "pip"):
        program = Path(Environment(tmp_path / ".venv").program(name))
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch()
    project, codes = tmp_path / "pyproject.toml", [0, 1, 0]
    monkeypatch.setattr("subprocess.call", lambda command: codes.pop(0))
    project.write_text("one")
    environment.development(tmp_path)
    environment.development(tmp_path)
    assert codes == [1, 0]
    project.write_text("two")
    with pytest.raises(SystemExit):
        environment.development(tmp_path)
    environment.development(tmp_path)
    assert codes == []


def test_one_failed_check_fails_the_run_but_not_the_rest(monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(dev, "development", lambda: Environment(Path("venv")))
    failing = "--platform=win32"
    monkeypatch.setattr("subprocess.call", lambda line, cwd: ran.append(line) or failing in line)
    assert dev.test(["-k", "door"]) == 1
    assert ran[-1][-4:] == ["pytest", "-n2", "-k", "door"]
    assert "Failed: mypy for win32." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("system", "processor", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", False),
    ],
)
def test_mujoco_is_required_only_where_it_has_a_wheel(system, processor, has_wheel):
    project = tomllib.loads((environment.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    (line,) = (line for line in project["project"]["dependencies"] if "mujoco" in line)
    machine = {"sys_platform": system, "platform_machine": processor}
    assert Requirement(line).marker.evaluate(machine) == has_wheel


def test_an_unknown_job_gets_the_usage(capsys):
    assert dev.main(["biuld"]) == 2
    assert "usage:" in capsys.readouterr().err
