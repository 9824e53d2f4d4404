"""Projecting the faces of dice on the screen, for all the dice of one shape at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dicetray.physics.rotation import Floats
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.painters.plain.mesh import mesh_of
from dicetray.ui.tray.painters.plain.shading import brightness
from dicetray.ui.tray.pose import VIEW, Placed, Pose

_UP = VIEW @ np.array([0, 0, 1.0])
_D4_UP = VIEW @ np.array([0, 0.45, 0.89])  # also when it leans back in the line-up
_DOWN = np.array([1, -1])  # the screen's y runs down


class Projected(NamedTuple):
    """A die as it falls on the screen.

    The lists follow the mesh's frames. A transform is the six numbers of a QTransform.
    """

    body: Body
    pose: Pose
    size: float  # its radius on the screen, which grows as it rises
    centre: list[float]
    outline: Floats  # in radii about its centre
    planes: list[list[float]]  # from each frame to the screen
    facing: list[float]
    lights: list[int]
    below_top: list[float]  # zero for the art that is to be read


def emphasis(die: Projected, place: int, faintest: float) -> tuple[float, float]:
    """Half the side of a frame's art, and its strength.

    The value to be read stands out. The numerals round it recede as far as `faintest` in flight,
    and further as the value grows bold in the line-up.
    """
    pose, size, below_top = die.pose, mesh_of(die.body.solid).art_size, die.below_top[place]
    faintest = max(faintest, min(1.0, 2.5 * (1 - pose.ink)))  # a waiting die favours no face
    if die.body.solid in ("d6", "disc"):
        return size, pose.ink * max(0.5, faintest, 1 - 9 * below_top)
    floor = max(0.2 / pose.bold**3, faintest - 5 * (pose.bold - 1))
    bold = min(pose.bold, 1.15) if die.body.solid == "d4" else pose.bold  # its corner is narrow
    return size * (1 if below_top else bold), pose.ink * max(floor, 1 - 9 * below_top)


def project(placed: Sequence[Placed]) -> Iterator[Projected]:
    for name in dict.fromkeys(body.solid for body, _ in placed):
        yield from _project(name, [one for one in placed if one[0].solid == name])


def _project(name: str, placed: Sequence[Placed]) -> Iterator[Projected]:
    mesh, poses = mesh_of(name), [pose for _, pose in placed]
    onto = (VIEW @ np.array([pose.rotation for pose in poses])).swapaxes(1, 2)
    frames = (mesh.frames.reshape(-1, 3) @ onto).reshape(len(poses), -1, 5, 3)
    sizes = np.array([pose.radius * (1 + 0.075 * pose.lift) for pose in poses])
    centres = np.array([(pose.x, pose.y - 0.1 * pose.lift * pose.radius) for pose in poses])
    planes = frames[:, :, :3, :2] * _DOWN * sizes[:, None, None, None]
    planes[:, :, 2] += centres[:, None]
    tops = frames[:, :, 4] @ (_D4_UP if name == "d4" else _UP)
    if name == "d4":  # three faces show the value: the one that faces the eye is to be read
        tops += 0.12 * frames[:, :, 3, 2]
    highest = tops[:, mesh.arts[0][0] :].max(axis=1, keepdims=True)

    # The outline is the furthest corner in each direction, and the ball's radius beyond it.
    corners = mesh.core @ onto[:, :, :2]
    furthest = (corners @ mesh.around.T).argmax(axis=1)
    outlines = np.take_along_axis(corners, furthest[:, :, None], axis=1) + mesh.ball * mesh.around

    return map(
        Projected,
        (body for body, _ in placed),
        poses,
        sizes.tolist(),
        centres.tolist(),
        outlines * _DOWN,
        planes.reshape(len(poses), -1, 6).tolist(),
        frames[:, :, 3, 2].tolist(),
        brightness(frames[:, :, 3]).tolist(),
        (highest - tops).tolist(),
    )
