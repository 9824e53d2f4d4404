"""Where a timeline's moments fall on one tray: from acts to the items of a scene."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from dicetray.mechanics.proof import Piece
from dicetray.physics.rotation import about
from dicetray.physics.solids import solid
from dicetray.ui.tray.acts import Glide, Hold, Kept, Throw, throwing_edges
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.carrying import Carry
from dicetray.ui.tray.flourishes import glow_colour, lights_under_die, sparks_over_die
from dicetray.ui.tray.pose import Placed, Pose
from dicetray.ui.tray.resting import Resting
from dicetray.ui.tray.scene import Glow, Item, Moving, Still
from dicetray.ui.tray.showing import Showing, is_held, looks
from dicetray.ui.tray.surface import Surface
from dicetray.ui.tray.timeline import Moment


class Staging:
    """Places showings and moments on one surface. It keeps what the next frame needs again."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._laid: list[Resting] = []
        self._glide: tuple[Glide, Carry] | None = None
        self._gather: tuple[Throw, list[Body], Carry] | None = None

    def resting(self, showing: Showing) -> Resting:
        """The layout of a showing at rest."""
        for laid in self._laid:
            if laid.showing is showing or laid.showing == showing:
                return laid
        # Two are enough: the tray before a throw, and after it.
        self._laid = [Resting(showing, self.surface), *self._laid[:1]]
        return self._laid[0]

    def items(self, moment: Moment, lying: Showing | None = None) -> tuple[Item, ...]:
        """The items to draw at a moment. `lying` is what this tray showed when the roll began."""
        act, seconds = moment
        match act:
            case Throw() if seconds < act.pacing.tempo.gather:
                return self._gather_items(act, seconds, act.before or lying)
            case Throw():
                return self._throw_items(act, seconds)
            case Glide():
                return self._glide_items(act, seconds)
            case Hold():
                return self.resting(act.showing).items
        raise TypeError(f"no staging for {act!r}")

    def _gather_items(
        self, throw: Throw, seconds: float, lying: Showing | None
    ) -> tuple[Item, ...]:
        if not self._gather or self._gather[0] is not throw:
            bodies, starts, ends = zip(*self._gather_moves(throw, lying), strict=True)
            self._gather = throw, list(bodies), Carry(starts, ends, 0.6)
        _, carried, carry = self._gather
        poses = carry.at(seconds / throw.pacing.tempo.gather)
        return (Moving(tuple(zip(carried, poses, strict=True))),)

    def _gather_moves(
        self, throw: Throw, lying: Showing | None
    ) -> Iterator[tuple[Body, Pose, Pose]]:
        """Each body's start and end as dice go to the hand. New ones grow, and old ones shrink."""
        kept = self._kept_pieces(throw.kept)
        spare = list(self.resting(lying).placed) if lying else []
        for (piece, body, _), end in zip(kept, self._shelf(kept), strict=True):
            # A held die was the last roll's, so only its looks say which one it is.
            alike = [n for n, (other, _, _) in enumerate(spare) if looks(other) == looks(piece)]
            alike.sort(key=lambda n: spare[n][0].source != piece.source)
            yield body, spare.pop(alike[0])[2] if alike else _vanishing_pose(end), end
        for piece, body, end in zip(
            throw.pieces, throw.bodies, self._in_flight(throw, 0), strict=True
        ):
            kinds = [(other.name, other.side) for other, _, _ in spare]
            if (piece.name, piece.side) in kinds:
                yield body, spare.pop(kinds.index((piece.name, piece.side)))[2], end
            else:
                yield body, _vanishing_pose(end), end
        for _, body, pose in spare:
            yield body, pose, _vanishing_pose(pose)

    def _throw_items(self, throw: Throw, seconds: float) -> tuple[Item, ...]:
        poses, kept = self._in_flight(throw, seconds), self._kept_pieces(throw.kept)
        parked: list[Item] = []
        for (piece, body, _), pose in zip(kept, self._shelf(kept), strict=True):
            if throw.kept and is_held(piece) and piece.mark == "lit":
                colour = glow_colour(throw.kept.before, piece.side)
                parked.append(Glow(pose.x, pose.y, 1.5 * pose.radius, colour))
            parked.append(Still(body, pose))
        flying = tuple(zip(throw.bodies, poses, strict=True))
        return (*parked, *_with_landing_lights(flying, throw, dict(enumerate(poses)), seconds))

    def _glide_items(self, glide: Glide, seconds: float) -> tuple[Item, ...]:
        rest = self.resting(glide.after)
        if not self._glide or self._glide[0] is not glide:
            ends, hop = [pose for _, _, pose in rest.placed], 2.5 if glide.entrances else 0.2
            self._glide = glide, Carry(self._glide_starts(glide), ends, hop)
        shares = [seconds / glide.flight] * len(rest.placed)
        for place, entrance in glide.entrances.items():
            shares[place] = (seconds - entrance.delay) / glide.flight
        every = list(zip(rest.placed, self._glide[1].at(shares), shares, strict=True))
        placed = tuple((body, pose) for (_, body, _), pose, share in every if share >= 0)
        items: Iterable[Item] = [Moving(placed)]
        if throw := glide.throw:
            now = {piece.source: pose for (piece, _, _), pose, _ in every}
            poses = {n: now[one.source] for n, one in enumerate(throw.pieces) if one.source in now}
            items = _with_landing_lights(placed, throw, poses, throw.duration + seconds)
        return (rest.bowl, *items) if rest.bowl else tuple(items)

    def _glide_starts(self, glide: Glide) -> list[Pose]:
        """The pose that each piece glides from: where it fell, the bowl, or its side's edge."""
        kept = self._kept_pieces(glide.kept)
        identities = glide.kept.identities if glide.kept else []
        poses = [pose for _, _, pose in kept]
        if throw := glide.throw:
            identities += [piece.source for piece in throw.pieces]
            poses = self._shelf(kept) + self._in_flight(throw, throw.duration)
        left_at = dict(zip(identities, poses, strict=True))
        rest, felt = self.resting(glide.after), self.surface.felt
        edges, wanted = throwing_edges(glide.after.pieces), glide.after.identities
        starts = []
        for place, (_, _, end) in enumerate(rest.placed):
            if entrance := glide.entrances.get(place):
                edge = felt.centre[0] + edges[place] * (felt.width / 2 - end.radius)
                start = replace(end, x=edge, rotation=about(entrance.axis, 3.1) @ end.rotation)
                if bowl := rest.bowl:
                    start = replace(start, x=bowl.x, y=bowl.y, radius=0.26 * bowl.radius)
                starts.append(start)
            else:  # a flat bonus was never thrown, and grows in its place
                starts.append(left_at.get(wanted[place]) or _vanishing_pose(end))
        return starts

    def _kept_pieces(self, kept: Kept | None) -> list[tuple[Piece, Body, Pose]]:
        if not kept:
            return []
        placed = self.resting(kept.before).placed
        return [placed[place] for place in kept.places]

    def _shelf(self, kept: Sequence[tuple[Piece, Body, Pose]]) -> list[Pose]:
        """The poses of kept dice, which wait along the top and out of the way of a throw."""
        if not kept:
            return []
        felt, em = self.surface.felt, self.surface.em
        radius = min(1.3 * em, (felt.width - 2 * em) / len(kept) / 2.2)
        left = felt.centre[0] - 1.1 * radius * (len(kept) - 1)
        return [
            replace(pose, x=left + 2.2 * radius * place, y=felt.top + 1.7 * em, radius=radius)
            for place, (_, _, pose) in enumerate(kept)
        ]

    def _in_flight(self, throw: Throw, seconds: float) -> list[Pose]:
        area = self.surface.floor(shelf=throw.kept is not None)
        scale = min(area.width / throw.floor[0], area.height / throw.floor[1])
        (across, down), (positions, rotations) = area.centre, throw.pacing.at(seconds)
        every = zip(throw.bodies, positions.tolist(), rotations, throw.pacing.landings, strict=True)
        poses = []
        for body, (x, y, z), rotation, landing in every:
            lift = max(0.0, z - solid(body.solid).height(rotation))
            # Once it has landed, its value comes forward so that it can be read where it lies.
            bold = 1 + 0.1 * min(1.0, max(0.0, (seconds - landing) / 0.15))
            poses.append(Pose(across + x * scale, down - y * scale, scale, rotation, lift, bold))
        return poses


def _vanishing_pose(pose: Pose) -> Pose:
    return replace(pose, radius=pose.radius / 50)


def _with_landing_lights(
    placed: tuple[Placed, ...], throw: Throw, poses: Mapping[int, Pose], seconds: float
) -> Iterator[Item]:
    """The moving pieces, between the lights of those that have landed well."""
    landed = [
        (poses[place], colour, age)
        for place, colour in throw.marks.items()
        if (age := seconds - throw.pacing.landings[place]) >= 0 and place in poses
    ]
    for each in landed:
        yield from lights_under_die(*each)
    yield Moving(placed)
    for each in landed:
        yield from sparks_over_die(*each)
