"""Where a timeline's moments fall on one tray: from acts to the items of a scene."""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, pi, sin

import numpy as np

from dicetray.mechanics.proof import Piece
from dicetray.physics.rotation import about, blend
from dicetray.physics.solids import solid
from dicetray.ui.tray.acts import Glide, Hold, Kept, Throw, edge_of
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pose import Pose
from dicetray.ui.tray.resting import Resting
from dicetray.ui.tray.scene import Item, Moving, Still
from dicetray.ui.tray.showing import Showing
from dicetray.ui.tray.surface import Surface
from dicetray.ui.tray.timeline import Moment

_PARK = 0.25  # seconds for kept dice to reach the shelf


class Staging:
    """Places showings and moments on one surface. It keeps what the next frame needs again."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._laid: list[Resting] = []
        self._glide: tuple[Glide, list[Pose]] | None = None

    def resting(self, showing: Showing) -> Resting:
        for laid in self._laid:
            if laid.showing is showing or laid.showing == showing:
                return laid
        # Two are enough: the tray before a throw, and after it.
        self._laid = [Resting(showing, self.surface), *self._laid[:1]]
        return self._laid[0]

    def items(self, moment: Moment) -> tuple[Item, ...]:
        act, seconds = moment
        match act:
            case Throw():
                return self._throwing(act, seconds)
            case Glide():
                return self._gliding(act, seconds)
            case Hold():
                return self.resting(act.showing).items
        raise TypeError(f"no staging for {act!r}")

    def _throwing(self, throw: Throw, seconds: float) -> tuple[Item, ...]:
        flying = tuple(zip(throw.bodies, self._in_flight(throw, seconds), strict=True))
        kept = self._lying(throw.kept)
        bodies, lying = [body for _, body, _ in kept], [pose for _, _, pose in kept]
        parked = self._shelf(lying)
        if seconds >= _PARK:
            return (*map(Still, bodies, parked), Moving(flying))
        leaving = _between(lying, parked, [seconds / _PARK] * len(kept), 0)
        return (Moving((*zip(bodies, leaving, strict=True), *flying)),)

    def _gliding(self, glide: Glide, seconds: float) -> tuple[Item, ...]:
        if not self._glide or self._glide[0] is not glide:
            self._glide = glide, self._starts(glide)
        rest = self.resting(glide.after)
        shares = [seconds / glide.flight] * len(rest.placed)
        for place, entrance in glide.entrances.items():
            shares[place] = (seconds - entrance.delay) / glide.flight
        ends, hop = [pose for _, _, pose in rest.placed], 2.5 if glide.entrances else 0.5
        every = zip(rest.placed, _between(self._glide[1], ends, shares, hop), shares, strict=True)
        moving = Moving(tuple((body, pose) for (_, body, _), pose, share in every if share >= 0))
        return (rest.bowl, moving) if rest.bowl else (moving,)

    def _starts(self, glide: Glide) -> list[Pose]:
        """Whatever was not tumbled comes out of the bowl, or in from its side's edge."""
        kept = self._lying(glide.kept)
        pieces, poses = [piece for piece, _, _ in kept], [pose for _, _, pose in kept]
        if throw := glide.throw:
            pieces += throw.pieces
            poses = self._shelf(poses) + self._in_flight(throw, throw.duration)
        left_at = {piece.source: pose for piece, pose in zip(pieces, poses, strict=True)}
        rest, felt = self.resting(glide.after), self.surface.felt
        starts = []
        for place, (piece, _, end) in enumerate(rest.placed):
            if entrance := glide.entrances.get(place):
                edge = felt.centre[0] + edge_of(piece) * (felt.width / 2 - end.radius)
                start = replace(end, x=edge, rotation=about(entrance.axis, 3.1) @ end.rotation)
                if bowl := rest.bowl:
                    start = replace(start, x=bowl.x, y=bowl.y, radius=0.26 * bowl.radius)
                starts.append(start)
            else:  # a flat bonus was never thrown, and grows in its place
                starts.append(left_at.get(piece.source) or replace(end, radius=end.radius / 50))
        return starts

    def _lying(self, kept: Kept | None) -> list[tuple[Piece, Body, Pose]]:
        if not kept:
            return []
        placed = self.resting(kept.before).placed
        return [placed[place] for place in kept.places]

    def _shelf(self, kept: Sequence[Pose]) -> list[Pose]:
        """Dice from an earlier throw wait along the top, out of the way of the next."""
        if not kept:
            return []
        felt, em = self.surface.felt, self.surface.em
        radius = min(1.3 * em, (felt.width - 2 * em) / len(kept) / 2.2)
        left = felt.centre[0] - 1.1 * radius * (len(kept) - 1)
        return [
            replace(pose, x=left + 2.2 * radius * place, y=felt.top + 1.7 * em, radius=radius)
            for place, pose in enumerate(kept)
        ]

    def _in_flight(self, throw: Throw, seconds: float) -> list[Pose]:
        area = self.surface.floor(shelf=throw.kept is not None)
        scale = min(area.width / throw.floor[0], area.height / throw.floor[1])
        (across, down), (positions, rotations) = area.centre, throw.tumble.at(seconds)
        every = zip(throw.bodies, positions.tolist(), rotations, strict=True)
        poses = []
        for body, (x, y, z), rotation in every:
            lift = max(0.0, z - solid(body.solid).height(rotation))
            poses.append(Pose(across + x * scale, down - y * scale, scale, rotation, lift))
        return poses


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
