"""A proof at rest on the felt: its pieces, their marks and labels, and the verdict."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import cycle
from math import floor, log
from statistics import fmean

from dicetray.mechanics.proof import BONUS, CHIP, Piece, Row
from dicetray.physics.rotation import Floats
from dicetray.ui.tray.bodies import Body, body_of
from dicetray.ui.tray.flourishes import glow_colour, is_natural_20
from dicetray.ui.tray.lineup import (
    DETAIL_SIZE,
    NAME_SIZE,
    Block,
    has_facing_pairs,
    line_up,
    without_needless_captions,
)
from dicetray.ui.tray.pose import Pose, upright, waiting_rotation
from dicetray.ui.tray.scene import Bowl, Glow, Item, Line, Paragraph, Plate, Spark, Still
from dicetray.ui.tray.showing import Showing
from dicetray.ui.tray.surface import Box, Surface
from dicetray.ui.tray.verdict import CHALK, SOFT_CHALK, Verdict, winning_chalk

_LINK = "#a9dcff"
_TWISTS = (0.22, -0.3)  # of dice that wait to be thrown
_WAITING_INK = 0.55
_WAITING_SIZE, _DIM_SIZE = 0.89, 0.9
_WAITING_STEP = 1.15  # from one size of waiting die to the next
_BOLDEST = 1.55
_FINGERTIP = 1.3  # its radius, in ems


@lru_cache(maxsize=256)
def _resting_rotation(body: Body, twist: float | None) -> Floats:
    return upright(body) if twist is None else waiting_rotation(body, twist)


class Resting:
    """One showing, laid out on one surface."""

    def __init__(self, showing: Showing, surface: Surface) -> None:
        felt, em = surface.felt, surface.em
        self.showing, self.felt, self._em, self._measure = showing, felt, em, surface.measure
        rows = without_needless_captions(showing.proof.rows)
        pieces = [piece for row in rows for piece in row.pieces]
        self._verdict = Verdict(showing, surface)
        area = felt.inset(em, 0.8 * em, em, self._verdict.height)
        self.bowl: Bowl | None = None
        if any(piece.name == CHIP for piece in pieces):
            radius = max(em, min(area.width / 11, area.height / 2.4))
            chip = body_of(Piece(CHIP, ""), {"": "#c2955a"})
            self.bowl = Bowl(area.left + radius, area.centre[1], radius, chip)
            area = area.inset(2 * radius + em, 0, 0, 0)
        self._lineup = line_up(rows, area, em, surface.measure)
        centres = [centre for block in self._lineup.blocks for centre in block.centres]
        self.placed: list[tuple[Piece, Body, Pose]] = []
        # The smaller the dice, the more of each goes to its numeral.
        bold = min(_BOLDEST, max(1.12, 1.95 - 0.24 * self._lineup.radius / em))
        # Few sizes and twists, each tied to a kind of die, let one set-up reuse another's pictures.
        waiting_radius = _WAITING_STEP ** floor(
            log(_WAITING_SIZE * self._lineup.radius, _WAITING_STEP)
        )
        twists: defaultdict[Body, Iterator[float]] = defaultdict(lambda: cycle(_TWISTS))
        for piece, (x, y) in zip(pieces, centres, strict=True):
            body = body_of(piece, showing.cast, showing.blank)
            # A dim die shrinks round its numeral, unless that fills it already.
            shrink = max(_DIM_SIZE, bold / _BOLDEST) if piece.mark == "dim" else 1
            radius = self._lineup.radius * shrink
            pose = Pose(x, y, radius, _resting_rotation(body, None), bold=bold / shrink)
            if piece.value is None and not (showing.blank or piece.blank):
                rotation = _resting_rotation(body, next(twists[body]))
                pose = Pose(x, y, waiting_radius, rotation, ink=_WAITING_INK)
            self.placed.append((piece, body, pose))

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """Everything that is to be drawn, lowest first."""
        items: list[Item] = [self.bowl] if self.bowl else []
        items += self._marks()
        items += (Still(body, pose, piece.mark == "dim") for piece, body, pose in self.placed)
        for piece, body, pose in self.placed:
            if is_natural_20(piece, body):
                x, y = pose.x + 0.62 * pose.radius, pose.y - 0.66 * pose.radius
                items.append(Spark(x, y, 0.55 * pose.radius, glow_colour(self.showing, piece.side)))
            if piece.caption or piece.lead:
                items += self._notes(piece, pose)
        for row, block in zip(self.showing.proof.rows, self._lineup.blocks, strict=True):
            items += self._row(row, block)
        return (*items, *self._verdict.items())

    @property
    def winners_centre(self) -> tuple[float, float]:
        """The middle of the winner's pieces."""
        winner = self.showing.proof.winner
        poses = [pose for piece, _, pose in self.placed if piece.side == winner]
        if not poses:
            return self.felt.centre
        return fmean(pose.x for pose in poses), fmean(pose.y for pose in poses)

    def piece_at(self, x: float, y: float) -> Piece | None:
        """The piece under this point, or the nearest that a fingertip there would cover."""
        away = [max(abs(pose.x - x), abs(pose.y - y)) for _, _, pose in self.placed]
        if not away or min(away) > max(self._lineup.reach, _FINGERTIP * self._em):
            return None
        return self.showing.pieces[away.index(min(away))]

    def _marks(self) -> Iterator[Item]:
        tied = [pose for piece, _, pose in self.placed if piece.mark == "tied"]
        paired = has_facing_pairs(self.showing.proof.rows)
        for upper, lower in zip(tied, tied[len(tied) // 2 :] if paired else tied, strict=False):
            reach = 1.06 * upper.radius
            facing = lower.y - upper.y < 3.9 * upper.radius + self._em * 3
            for top, bottom in [(upper, lower)] if facing else [(upper, upper), (lower, lower)]:
                box = Box(top.x - reach, top.y - reach, 2 * reach, bottom.y - top.y + 2 * reach)
                yield Plate(box, reach, _LINK, _LINK, max(1.5, reach / 24), opacity=0.25)
        winner = self.showing.proof.winner
        for piece, _, pose in self.placed:
            if piece.mark == "lit" or (piece.mark == "tied" and piece.side == winner):
                colour = glow_colour(self.showing, piece.side)
                yield Glow(pose.x, pose.y, 1.5 * pose.radius, colour)
                if piece.name == "d6":  # a cube hides most of a round glow
                    side = 0.8 * pose.radius
                    yield Plate(Box.around(pose.x, pose.y, side), 0.3 * side, colour)

    def _notes(self, piece: Piece, pose: Pose) -> Iterator[Item]:
        pitch, radius = self._lineup.pitch, self._lineup.radius
        if piece.caption and (size := min(self._em, 0.36 * radius)) >= 0.5 * self._em:
            box = Box(pose.x - pitch / 2, pose.y + 0.95 * self._lineup.reach, pitch, 1.2 * size)
            yield Line(box, piece.caption, size, SOFT_CHALK, shrink=0.8)
        if piece.lead and not (piece.name == BONUS and piece.lead in "+−"):
            middle = pose.x - (pitch + self._lineup.sign_width) / 2
            size = max(0.7 * radius, min(self._em, 1.3 * self._lineup.sign_width))
            yield Line(
                Box.around(middle, pose.y, radius / 2),
                piece.lead,
                size,
                SOFT_CHALK,
                "bold",
                shrink=0.3,
            )

    def _row(self, row: Row, block: Block) -> Iterator[Item]:
        em, box = self._em, block.label
        colour = winning_chalk(self.showing) if row.side == self.showing.proof.winner else CHALK
        name = min(NAME_SIZE * em, 0.75 * box.height)
        if not self._lineup.beside:
            yield Line(box, row.label, name, colour, "display", "left", 0.7)
            rest = box.inset(self._measure(row.label, name, "display") + 0.6 * em, 0.2 * em, 0, 0)
            if rest.width > self._measure(row.detail, DETAIL_SIZE * em, "text"):
                yield Line(rest, row.detail, DETAIL_SIZE * em, SOFT_CHALK, align="left")
        elif row.detail and box.height > 2.8 * em:
            yield Line(
                box.shifted_down(-0.55 * em), row.label, name, colour, "display", "right", 0.7
            )
            below = Box(box.left, box.centre[1] + 0.35 * em, box.width, 4 * em)
            yield Paragraph(below, row.detail, DETAIL_SIZE * em, SOFT_CHALK, "top-right")
        else:
            yield Line(box, row.label, name, colour, "display", "right", 0.7)
        if row.total:
            size = min(self._lineup.total_size, block.total.height)
            yield Line(block.total, row.total, size, colour, "display", "right", 0.4)
