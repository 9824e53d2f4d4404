"""A roll as a run of acts: each throw tumbles, glides into its line-up, and is held a moment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, pi, sin
from random import Random

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dicetray.mechanics.proof import CHIP, Piece
from dicetray.physics.rotation import about, blend
from dicetray.physics.solids import solid
from dicetray.physics.throw import Flick, Impact, Toss, Tumble, floor_for, simulate
from dicetray.ui.tray.bodies import Body, body_of
from dicetray.ui.tray.drawing import draw_moving, draw_still
from dicetray.ui.tray.projection import Placed, Pose
from dicetray.ui.tray.scene import Scene, Showing

_GLIDE, _HOLD, _PARK, _STILL = 0.33, 0.75, 0.25, 0.05
Poses = dict[tuple[int, int] | None, Pose]


@dataclass(frozen=True)
class Stage:
    """One throw or draw: what was thrown, and the tray afterwards."""

    thrown: list[Piece]
    after: Showing


@dataclass(frozen=True)
class Act:
    duration: float
    draw: Callable[[QPainter, float], None]
    impacts: Sequence[Impact] = ()
    simulated: bool = False


def acts(
    stages: Sequence[Stage],
    before: Scene | None,
    lay: Callable[[Showing], Scene],
    luck: Random,
    flick: Flick | None,
) -> Iterator[Act]:
    """Each throw is simulated only when its turn comes. `luck` shapes motion, never faces."""
    for number, stage in enumerate(stages):
        if number and before:
            yield _hold(before)
        scene = lay(stage.after)
        staying = {piece.source for piece, _, _ in scene.placed if piece.source}
        staying -= {piece.source for piece in stage.thrown}
        kept = [one for one in before.placed if one[0].source in staying] if before else []
        poses: Poses = {piece.source: pose for piece, _, pose in kept}
        if tumbling := _tumble(stage, scene, kept, luck.getrandbits(32), flick):
            act, poses = tumbling
            yield act
        yield _glide(scene, poses, luck)
        before, flick = scene, None


def _hold(scene: Scene) -> Act:
    return Act(_HOLD, lambda painter, seconds: scene.draw(painter))


def _between(
    starts: Sequence[Pose], ends: Sequence[Pose], shares: list[float], hop: float
) -> list[Pose]:
    if not starts:
        return []
    eased = [(1 - cos(pi * min(1.0, max(0.0, share)))) / 2 for share in shares]
    rotations = blend(
        np.array([pose.rotation for pose in starts]),
        np.array([pose.rotation for pose in ends]),
        np.array(eased),
    )
    return [
        Pose(
            start.x + (end.x - start.x) * share,
            start.y + (end.y - start.y) * share,
            start.radius + (end.radius - start.radius) * share,
            rotation,
            hop * sin(pi * share),
            start.bold + (end.bold - start.bold) * share,
        )
        for start, end, share, rotation in zip(starts, ends, eased, rotations, strict=True)
    ]


def _glide(scene: Scene, poses: Poses, luck: Random) -> Act:
    """Whatever was not tumbled comes out of the bowl, or in from its side's edge."""
    bodies = [body for _, body, _ in scene.placed]
    ends = [pose for _, _, pose in scene.placed]
    starts, fresh = [], []
    for place, (piece, body, end) in enumerate(scene.placed):
        if piece.source in poses:
            starts.append(poses[piece.source])
        elif piece.source is None:
            starts.append(replace(end, radius=end.radius / 50))
        else:
            fresh.append(place)
            axis = (1.0, 0.0, 0.0) if body.flips else [luck.gauss() for _ in range(3)]
            edge = scene.felt.center().x() + _edge(piece) * (scene.felt.width() / 2 - end.radius)
            start = replace(end, x=edge, rotation=about(axis, 3.1) @ end.rotation)
            if bowl := scene.bowl:
                start = replace(start, x=bowl.x, y=bowl.y, radius=0.26 * bowl.radius)
            starts.append(start)
    luck.shuffle(fresh)
    spread = 0.7 if scene.bowl else 0.3
    delays = {place: spread * turn / len(fresh) for turn, place in enumerate(fresh)}
    flight = 0.5 if fresh else _GLIDE

    def draw(painter: QPainter, seconds: float) -> None:
        scene.draw_bowl(painter)
        shares = [(seconds - delays.get(place, 0)) / flight for place in range(len(ends))]
        moving = zip(
            bodies, _between(starts, ends, shares, 2.5 if fresh else 0.5), shares, strict=True
        )
        draw_moving(painter, [(body, pose) for body, pose, share in moving if share >= 0])

    landings = [Impact(delay + flight * 0.9, 0.4, "felt") for delay in delays.values()]
    return Act(flight + max(delays.values(), default=0), draw, landings)


def _edge(piece: Piece) -> int:
    """Sides a and b, and odd and even parties, throw from opposite edges."""
    left = int(piece.side) % 2 if piece.side.isdigit() else piece.side == "a"
    return -1 if left else 1


def _shelf(kept: Sequence[Pose], felt: QRectF, em: float) -> list[Pose]:
    """Dice from an earlier throw wait along the top, out of the way of the next."""
    radius = min(1.3 * em, (felt.width() - 2 * em) / len(kept) / 2.2)
    left = felt.center().x() - 1.1 * radius * (len(kept) - 1)
    return [
        replace(pose, x=left + 2.2 * radius * place, y=felt.top() + 1.7 * em, radius=radius)
        for place, pose in enumerate(kept)
    ]


def _tumble(
    stage: Stage, scene: Scene, kept: list[tuple[Piece, Body, Pose]], seed: int, flick: Flick | None
) -> tuple[Act, Poses] | None:
    """The simulated throw and where it leaves everything; None if there cannot be one."""
    if not stage.thrown or stage.thrown[0].name == CHIP:
        return None
    cast, blank = stage.after.cast, stage.after.blank
    bodies, tosses = [], []
    for piece in stage.thrown:
        body = body_of(piece, cast, blank)
        bodies.append(body_of(replace(piece, value=None), cast) if body.flips else body)
        tosses.append(Toss(body.solid, 1 if body.flips else body.seat, _edge(piece)))
    area = scene.felt.adjusted(0, 3.2 * scene.em if kept else 0, 0, 0)
    floor = floor_for(len(tosses), area.width() / area.height())
    tumble = simulate(tosses, floor, seed, flick)
    if tumble is None:
        return None
    lying = [pose for _, _, pose in kept]
    parked = _shelf(lying, scene.felt, scene.em) if kept else []
    scale = min(area.width() / floor[0], area.height() / floor[1])

    def draw(painter: QPainter, seconds: float) -> None:
        moved = _between(lying, parked, [seconds / _PARK] * len(kept), 0)
        waiting = [(body, pose) for (_, body, _), pose in zip(kept, moved, strict=True)]
        if seconds >= _PARK:
            for (body, _), pose in zip(waiting, parked, strict=True):
                draw_still(painter, body, pose)
            waiting = []
        draw_moving(painter, waiting + _in_flight(tumble, bodies, area, scale, seconds))

    rest = _in_flight(tumble, bodies, area, scale, tumble.duration)
    poses: Poses = {piece.source: pose for piece, (_, pose) in zip(stage.thrown, rest, strict=True)}
    poses |= {piece.source: pose for (piece, _, _), pose in zip(kept, parked, strict=True)}
    return Act(tumble.duration + _STILL, draw, tumble.impacts, simulated=True), poses


def _in_flight(
    tumble: Tumble, bodies: list[Body], area: QRectF, scale: float, seconds: float
) -> list[Placed]:
    positions, rotations = tumble.at(seconds)
    middle = area.center()
    placed = []
    for body, (x, y, z), rotation in zip(bodies, positions.tolist(), rotations, strict=True):
        lift = max(0.0, z - solid(body.solid).height(rotation))
        placed.append(
            (body, Pose(middle.x() + x * scale, middle.y() - y * scale, scale, rotation, lift))
        )
    return placed
