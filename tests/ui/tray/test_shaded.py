"""The shaded painter under Mesa's software GL, and the choice of a painter where there is none."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dicetray.cli import main
from dicetray.ui.tray.painters import CannotShade
from dicetray.ui.tray.painters.choice import MARKER, PainterChoice
from dicetray.ui.tray.painters.shaded.shaders import ART, BODY

HERE = Path(__file__).parent


@pytest.mark.skipif(sys.platform != "linux", reason="Xvfb and Mesa are the Linux build's")
def test_under_software_gl():
    files = HERE / "test_faces.py", HERE / "under_mesa.py"
    done = subprocess.run(
        ["xvfb-run", "-a", sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *files],
        env=os.environ | {"DICETRAY_PAINTER": "shaded", "LIBGL_ALWAYS_SOFTWARE": "1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def tries(monkeypatch, tmp_path):
    """OpenGL is missing. Lists whether the marker lay in the folder at each try."""
    marked = []

    def missing():
        marked.append((tmp_path / MARKER).exists())
        raise CannotShade("there is no OpenGL")

    monkeypatch.setattr("dicetray.ui.tray.painters.shaded.renderer.Renderer", missing)
    return marked


def test_auto_is_tried_after_the_first_paint_and_fails_quietly(sit, tries, tmp_path):
    seat = sit(tmp_path, painter=None)
    assert tries == []
    seat.until(lambda: tries)
    seat.settle()
    assert (tries, seat.said, (tmp_path / MARKER).exists()) == ([True], "", False)
    seat.tap("Menu", "Settings", "Shaded")
    assert seat.said == "Shaded dice are off: there is no OpenGL."
    assert seat.state.settings.painter == "shaded"


@pytest.mark.parametrize("setting", ["auto", "shaded"])
def test_after_a_crash_nothing_is_tried_until_the_setting_changes(qapp, tries, tmp_path, setting):
    (tmp_path / MARKER).touch()
    for _ in range(2):
        choice = PainterChoice(tmp_path)
        choice.start(setting)
        choice.follow(setting)
        assert tries == [] and "stopped while trying" in choice.why_plain
    choice.follow("plain")
    choice.follow(setting)
    assert tries == [True] and not (tmp_path / MARKER).exists()


def test_the_flag_stands_in_for_the_setting_until_that_changes(qapp, tries):
    choice = PainterChoice(None, "plain")
    choice.start("shaded")
    assert tries == []
    choice.follow("auto")
    assert len(tries) == 1


def test_a_shaded_snapshot_that_cannot_be_taken_says_why(qapp, tries, tmp_path, capsys):
    out = tmp_path / "dice.png"
    assert main(["snapshot", "dice", "d6", "--painter", "shaded", "--out", str(out)]) == 2
    assert "there is no OpenGL" in capsys.readouterr().err and not out.exists()


def test_no_shader_takes_a_power_that_glsl_leaves_undefined():
    bases = re.findall(r"\bpow\((.*?\))", "".join((*BODY, *ART)))
    assert set(bases) == {"max(base, 1e-6)"}
