"""The tray and its dice as a MuJoCo model. Nothing else touches MuJoCo."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy._core._multiarray_umath import __cpu_features__
from numpy.typing import NDArray

from dicetray.physics.launch import Launch
from dicetray.physics.rotation import Floats, from_quaternions
from dicetray.physics.solids import Solid, solid
from dicetray.windows_runtime import runtime_advice

# Lengths are in die radii. True gravity would be about 900, and too quick to watch.
GRAVITY = 130.0
FRAME = 1 / 80
_STEPS_PER_FRAME = 2
_FRICTION = 0.4
# Stiffness, damping and impedance of a contact. Hard felt makes a resting die rattle for ever.
_BOUNCY = np.array([20_000.0, 36.0, 0.9])
_DEAD = np.array([2_000.0, 64.0, 0.8])
_DRAG = 22.0
_EXTRA_WEIGHT = 1.2
# Contacts are soft, so the walls stand this far inside the outline that the dice must keep to.
_RIM_GIVE = 0.2

# Geoms are numbered: the felt, four walls, then the dice.
FELT = 0
FIRST_DIE = 5


def _lacks_avx() -> bool:
    """Whether this is an x86 processor without AVX, on which loading MuJoCo ends the program."""
    return bool(__cpu_features__["SSE2"] and not __cpu_features__["AVX"])


@cache
def engine() -> Any:
    """The `mujoco` module, or None where it is missing or cannot run."""
    if _lacks_avx():
        return None
    try:
        import mujoco
    except (ImportError, OSError, RuntimeError):
        return None
    # The default handler prints, and writes MUJOCO_LOG.TXT in the working directory.
    mujoco.set_mju_user_warning(lambda message: None)
    return mujoco


def engine_advice() -> str:
    """What the user could do about a MuJoCo that should load and does not. Otherwise empty."""
    if engine() or _lacks_avx() or not find_spec("mujoco") or not (advice := runtime_advice()):
        return ""
    return f"The dice roll more simply, since the physics engine will not load. {advice}"


class World:
    """One throw in progress. `poses`, `velocities` and `forces` are live views, a row a die."""

    def __init__(self, dice: Sequence[Solid], floor: tuple[float, float], start: Launch) -> None:
        self._model = engine().MjModel.from_xml_string(_describe(dice, floor))
        self._data = engine().MjData(self._model)
        self._step = engine().mj_step
        self._steps = _STEPS_PER_FRAME
        self.poses: Floats = self._data.qpos.reshape(-1, 7)  # position, quaternion
        self.velocities: Floats = self._data.qvel.reshape(-1, 6)  # linear, then spin in own axes
        self.forces: Floats = self._data.qfrc_applied.reshape(-1, 6)  # each die has unit mass
        self.calm(0)
        self.poses[:] = np.hstack([start.positions, start.quaternions])
        self.velocities[:, :3] = start.velocities
        self.velocities[:, 3:] = (start.spins[:, None] @ from_quaternions(start.quaternions))[:, 0]

    def advance(self) -> NDArray[np.int32]:
        """Move on by one frame, and give the pairs of geoms that then touch."""
        self._step(self._model, self._data, self._steps)
        return np.array(self._data.contact.geom)

    def calm(self, share: float) -> None:
        """Make the dice lively (0) or quick to settle (1), with softer felt, drag and weight."""
        stiffness, damping, impedance = _BOUNCY + min(3 * share, 1) * (_DEAD - _BOUNCY)
        self._model.geom_solref[:] = -stiffness, -damping
        self._model.geom_solimp[:, :2] = impedance
        self._model.dof_damping[:] = share**2 * _DRAG * self._model.dof_M0
        self._model.opt.gravity[2] = -GRAVITY * (1 + share * _EXTRA_WEIGHT)

    def stop_dice_touching(self) -> None:
        """From now on dice meet only the felt and the rim, so none can lean on another.

        Call it once `calm` has passed a third, when contacts are fully soft.
        """
        self._model.geom_conaffinity[FIRST_DIE:] = 0
        self._model.body_conaffinity[1:] = 0
        # What is left is slow and soft, so longer steps will do.
        self._steps = 1
        self._model.opt.timestep = FRAME


def _describe(dice: Sequence[Solid], floor: tuple[float, float]) -> str:
    x, y = (length / 2 - _RIM_GIVE for length in floor)
    meshes = "".join(_mesh(name) for name in sorted({die.name for die in dice}))
    bodies = "".join(
        f"""<body><freejoint/><inertial pos="0 0 0" mass="1" diaginertia=".3 .3 .3"/>
        <geom type="mesh" mesh="{die.name}"/></body>"""
        for die in dice
    )
    # Four times the most that a throw has needed. Any more, made anew each time, fragments memory.
    kilobytes = 128 + 24 * len(dice)
    # Only the felt has friction: dice that grip each other or the rim end up leaning.
    return f"""<mujoco>
      <compiler usethread="false"/>
      <size memory="{kilobytes}K"/>
      <option timestep="{FRAME / _STEPS_PER_FRAME}" gravity="0 0 {-GRAVITY}"
              solver="CG" iterations="6" tolerance="1e-3" ccd_tolerance="1e-2" ccd_iterations="10">
        <flag eulerdamp="disable" multiccd="disable" midphase="disable"/>
      </option>
      <default><geom condim="1"/></default>
      <asset>{meshes}</asset>
      <worldbody>
        <geom type="plane" size="0 0 1" condim="3" priority="1" friction="{_FRICTION}"/>
        <geom type="plane" size="0 0 1" pos="{-x} 0 0" zaxis="1 0 0"/>
        <geom type="plane" size="0 0 1" pos="{x} 0 0" zaxis="-1 0 0"/>
        <geom type="plane" size="0 0 1" pos="0 {-y} 0" zaxis="0 1 0"/>
        <geom type="plane" size="0 0 1" pos="0 {y} 0" zaxis="0 -1 0"/>
        {bodies}
      </worldbody>
    </mujoco>"""


@cache
def _mesh(name: str) -> str:
    vertices = solid(name).vertices
    if name == "disc":
        # Alternate corners make an antiprism, whose sides slope too much to stand on.
        top, bottom = np.split(vertices, 2)
        vertices = np.vstack([top[::2], bottom[1::2]])
    return f'<mesh name="{name}" vertex="{" ".join(map(str, vertices.flat))}"/>'
