"""Tests that need OpenGL. `test_shaded.py` runs them under Xvfb."""

import numpy as np
import pytest
from PIL import Image

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.mechanics import Contest
from dicetray.ui.app.snapshot import snapshot
from dicetray.ui.tray.painters.choice import PainterChoice
from dicetray.ui.tray.painters.shaded import probe, shaders
from tests.ui.seat import pixels


def differing(one, other):
    return (abs(one - other).max(axis=2) > 30).mean()


@pytest.fixture
def shaded(sit):
    seat = sit(painter="shaded")
    seat.window.painter_choice.start("auto")
    assert seat.window.painter_choice.renderer
    return seat


def test_the_setting_repaints_the_dice_at_once(shaded):
    shaded.roll(20, 8, 1, 10, 8)
    pictures = [pixels(shaded.gm.tray)]
    for painter in ("plain", "shaded"):
        shaded.settings(painter=painter)
        pictures.append(pixels(shaded.gm.tray))
    assert differing(*pictures[:2]) > 0.02 and differing(pictures[0], pictures[2]) == 0


def test_a_context_lost_in_flight_costs_neither_the_frame_nor_the_roll(shaded, monkeypatch):
    choice = shaded.window.painter_choice
    shaded.load(20, 8, 1, 10, 8)
    shaded.key("Space")
    shaded.wait(0.5)
    monkeypatch.setattr(choice.renderer.context, "isValid", lambda: False)
    as_it_failed = pixels(shaded.gm.tray)
    assert not choice.renderer and differing(as_it_failed, pixels(shaded.gm.tray)) == 0
    shaded.wait()
    assert shaded.said == "Shaded dice are off: the OpenGL context was lost."
    assert shaded.proof.verdict == "Player wins · 3 successes" and shaded.rolls == 1


def chosen(setting):
    choice = PainterChoice()
    choice.start(setting)
    status = choice.why_plain or choice.in_use
    choice.close()
    return status


def test_auto_wants_a_gpu_that_is_quick(qapp, monkeypatch):
    assert "runs in software" in chosen("auto")
    monkeypatch.setattr(probe, "_SOFTWARE", ())
    monkeypatch.setattr(probe, "_SLOWEST", 0)
    assert "a test frame took" in chosen("auto")
    monkeypatch.setattr(probe, "_SLOWEST", 600)
    assert chosen("auto") == "shaded"


@pytest.mark.qt_log_ignore("QOpenGLShader::compile.*", r"\*\*\* Problematic.*")
@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("0.5 + 0.5 * corner", "0.5 + vec2(-0.5, 0.5) * corner", "came out wrong"),
        ("void main", "main void", "refused the shaders"),
    ],
)
def test_a_faulty_driver_is_found_out(qapp, monkeypatch, right, wrong, reason):
    vertex, fragment = shaders.ART
    monkeypatch.setattr(shaders, "ART", (vertex.replace(right, wrong), fragment))
    assert reason in chosen("shaded")


@pytest.mark.parametrize("players", [False, True])
def test_a_snapshot_keeps_to_the_painter_that_was_asked_for(qapp, tmp_path, players):
    for painter in ("plain", "shaded"):
        snapshot(
            SetUpCheck(Contest(11, 4)),
            tmp_path / painter,
            (960, 540),
            1,
            players=players,
            painter=painter,
        )
    plain, shaded = (np.array(Image.open(tmp_path / name), int) for name in ("plain", "shaded"))
    assert differing(plain, shaded) > 0.01
