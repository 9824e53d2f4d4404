import sys
from unittest.mock import Mock

import numpy as np
import pytest

from dicetray.physics.launch import launch
from dicetray.physics.solids import solid
from dicetray.physics.throw import floor_for
from dicetray.physics.world import World, engine, engine_advice


@pytest.fixture
def afresh():
    engine.cache_clear()
    yield
    engine.cache_clear()


def test_mujoco_may_be_missing(afresh, monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    assert engine() is None


@pytest.mark.parametrize(
    ("x86", "avx", "loads"), [(True, True, True), (True, False, False), (False, False, True)]
)
def test_mujoco_is_not_loaded_on_an_x86_with_no_avx(afresh, monkeypatch, x86, avx, loads):
    monkeypatch.setitem(sys.modules, "mujoco", Mock())
    monkeypatch.setattr("dicetray.physics.world.__cpu_features__", {"SSE2": x86, "AVX": avx})
    assert (engine() is not None) == loads


@pytest.mark.parametrize(("installed", "avx"), [(True, True), (True, False), (False, True)])
def test_the_runtime_is_advised_only_where_it_would_help(afresh, monkeypatch, installed, avx):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    monkeypatch.setattr("dicetray.physics.world.__cpu_features__", {"SSE2": True, "AVX": avx})
    monkeypatch.setattr("dicetray.physics.world.find_spec", lambda name: installed)
    monkeypatch.setattr("dicetray.physics.world.runtime_advice", lambda: "Install it.")
    assert engine_advice().endswith("Install it.") == (installed and avx)


def test_mujoco_warnings_leave_no_trace(tmp_path, monkeypatch, capfd):
    mujoco = engine()
    if mujoco is None:
        pytest.skip("MuJoCo is not available")
    monkeypatch.chdir(tmp_path)
    model = mujoco.MjModel.from_xml_string(
        '<mujoco><worldbody><body><freejoint/><geom size="1"/></body></worldbody></mujoco>'
    )
    data = mujoco.MjData(model)
    data.qvel[0] = float("nan")
    mujoco.mj_step(model, data)
    assert data.warning.number.any()
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("many", [1, 5, 60])
def test_a_throw_has_memory_to_spare(many):
    dice, floor = [solid("d6")] * many, floor_for(many, 2)
    world = World(dice, floor, launch([-1] * many, floor, np.random.default_rng(1), None))
    for _ in range(160):
        world.advance()
    assert 0 < world._data.maxuse_arena < world._data.narena / 3
