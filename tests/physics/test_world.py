import sys

import pytest

from dicetray.physics.throw import Toss, floor_for, simulate, warm_up
from dicetray.physics.world import engine


def test_without_mujoco_nothing_is_thrown(monkeypatch, request):
    request.addfinalizer(engine.cache_clear)
    engine.cache_clear()
    monkeypatch.setitem(sys.modules, "mujoco", None)
    assert not warm_up()
    assert simulate([Toss("d6", 0, 1)], floor_for(1, 2), 1) is None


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
