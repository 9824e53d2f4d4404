"""From how dice lie to where their faces fall on the screen, for all of one shape at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dicetray.physics.rotation import Floats, about
from dicetray.physics.solids import solid
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.mesh import mesh_of
from dicetray.ui.tray.shading import brightness

# The eye is a little in front and to one side, so that even a cube shows its depth.
_VIEW = about((0, 1, 0), -0.11) @ about((1, 0, 0), -0.2)
_UP = _VIEW @ np.array([0, 0, 1.0])
_D4_UP = _VIEW @ np.array([0, 0.45, 0.89])  # also when it leans back in the line-up
_LEAN = about((1, 0, 0), -0.95)
_FACE_ON = _VIEW.T @ about((1, 0, 0), -0.06)
_DOWN = np.array([1, -1])  # the screen's y runs down


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    radius: float  # in pixels
    rotation: Floats
    lift: float = 0.0  # above the felt, in radii
    bold: float = 1.0  # how much the numeral on top is enlarged


Placed = tuple[Body, Pose]


class Projected(NamedTuple):
    """The lists follow the mesh's frames. A transform is the six numbers of a QTransform."""

    body: Body
    pose: Pose
    own: tuple[float, ...]  # from radii about its centre to the screen
    outline: Floats  # in those radii
    planes: list[list[float]]  # from each frame to the screen
    facing: list[float]
    lights: list[int]
    below_top: list[float]  # zero for the art that is to be read


def upright(body: Body) -> Floats:
    """Its value turned to the eye. A d4 leans back, to show the numeral at its top corner."""
    seat: Floats = solid(body.solid).seats[body.seat]
    if body.solid in ("d6", "disc"):
        return seat
    return (_LEAN if body.solid == "d4" else _FACE_ON) @ seat


def project(placed: Sequence[Placed]) -> Iterator[Projected]:
    for name in dict.fromkeys(body.solid for body, _ in placed):
        yield from _project(name, [one for one in placed if one[0].solid == name])


def _project(name: str, placed: Sequence[Placed]) -> Iterator[Projected]:
    mesh, poses = mesh_of(name), [pose for _, pose in placed]
    onto = (_VIEW @ np.array([pose.rotation for pose in poses])).swapaxes(1, 2)
    frames = (mesh.frames.reshape(-1, 3) @ onto).reshape(len(poses), -1, 5, 3)
    sizes = np.array([pose.radius * (1 + 0.055 * pose.lift) for pose in poses])
    centres = np.array([(pose.x, pose.y - 0.1 * pose.lift * pose.radius) for pose in poses])
    planes = frames[:, :, :3, :2] * _DOWN * sizes[:, None, None, None]
    planes[:, :, 2] += centres[:, None]
    tops = frames[:, :, 4] @ (_D4_UP if name == "d4" else _UP)
    highest = tops[:, mesh.arts[0][0] :].max(axis=1, keepdims=True)

    # The outline is the furthest corner in each direction, and the ball's radius beyond it.
    corners = mesh.core @ onto[:, :, :2]
    furthest = (corners @ mesh.around.T).argmax(axis=1)
    outlines = np.take_along_axis(corners, furthest[:, :, None], axis=1) + mesh.ball * mesh.around

    owns = (
        (size, 0, 0, size, x, y)
        for size, (x, y) in zip(sizes.tolist(), centres.tolist(), strict=True)
    )
    return map(
        Projected,
        (body for body, _ in placed),
        poses,
        owns,
        outlines * _DOWN,
        planes.reshape(len(poses), -1, 6).tolist(),
        frames[:, :, 3, 2].tolist(),
        brightness(frames[:, :, 3]).tolist(),
        (highest - tops).tolist(),
    )
