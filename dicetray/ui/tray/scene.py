"""A proof at rest on the felt: its pieces, their marks and labels, and the verdict."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from dicetray.mechanics.proof import BONUS, CHIP, Piece, Proof, Row
from dicetray.physics.rotation import about
from dicetray.ui.style.lettering import LEFT, RIGHT, paragraph, text_width, write
from dicetray.ui.style.shapes import faded, plate
from dicetray.ui.style.side_colours import Cast
from dicetray.ui.tray.bodies import Body, body_of
from dicetray.ui.tray.drawing import draw_glow, draw_still
from dicetray.ui.tray.felt import draw_bowl
from dicetray.ui.tray.lineup import DETAIL_SIZE, NAME_SIZE, Block, line_up
from dicetray.ui.tray.projection import Pose, upright

CHALK, SOFT_CHALK, GOLD, _LINK = "#fbf6e9", "#cfe0d6", "#ffd76e", "#a9dcff"
_CARELESS = about((0, 0, 1), 0.22), about((0, 0, 1), -0.3)  # how dice lie before they are thrown


@dataclass(frozen=True)
class Showing:
    """What the tray is asked to show."""

    proof: Proof
    cast: Cast
    blank: bool = False  # a hidden roll
    hint: str = ""  # under the dice while there is no verdict
    stamp: str = ""  # the roll's number and time
    struck: bool = False


class Scene:
    def __init__(self, showing: Showing, felt: QRectF, em: float, margin: float = 0) -> None:
        """`margin` keeps the verdict clear of buttons in the lower corners."""
        self.showing, self.felt, self.em = showing, felt, em
        rows = showing.proof.rows
        pieces = [piece for row in rows for piece in row.pieces]
        self._verdict_size = min(2.75 * em, felt.height() / 8.5)
        foot = 1.3 * self._verdict_size + 2.1 * em
        self._foot = QRectF(felt.left(), felt.bottom() - foot, felt.width(), foot)
        self._foot.adjust(em + margin, 0, -em - margin, 0)
        area = felt.adjusted(em, 0.8 * em, -em, -foot)
        self.bowl: Pose | None = None
        if any(piece.name == CHIP for piece in pieces):
            radius = max(em, min(area.width() / 11, area.height() / 2.4))
            self.bowl = Pose(area.left() + radius, area.center().y(), radius, np.eye(3))
            area.setLeft(area.left() + 2 * radius + em)
        self._lineup = line_up(rows, area, em)
        centres = [centre for block in self._lineup.blocks for centre in block.centres]
        self.placed: list[tuple[Piece, Body, Pose]] = []
        # The smaller the dice, the more of each goes to its numeral.
        bold = min(1.55, max(1.12, 1.95 - 0.24 * self._lineup.radius / em))
        for place, (piece, centre) in enumerate(zip(pieces, centres, strict=True)):
            body = body_of(piece, showing.cast, showing.blank)
            rotation = upright(body)
            if piece.value is None and not showing.blank:
                rotation = _CARELESS[place % len(_CARELESS)] @ rotation
            pose = Pose(centre.x(), centre.y(), self._lineup.radius, rotation, bold=bold)
            self.placed.append((piece, body, pose))

    def draw(self, painter: QPainter) -> None:
        self.draw_bowl(painter)
        self._draw_marks(painter)
        for piece, body, pose in self.placed:
            draw_still(painter, body, pose, dim=piece.mark == "dim")
        for piece, _, pose in self.placed:
            self._draw_notes(painter, piece, pose)
        for row, block in zip(self.showing.proof.rows, self._lineup.blocks, strict=True):
            self._draw_row(painter, row, block)
        self._draw_verdict(painter)

    def draw_bowl(self, painter: QPainter) -> None:
        if self.bowl:
            draw_bowl(painter, self.bowl, body_of(Piece(CHIP, ""), {"": "#c2955a"}))

    def _draw_marks(self, painter: QPainter) -> None:
        tied = [pose for piece, _, pose in self.placed if piece.mark == "tied"]
        for upper, lower in zip(tied, tied[len(tied) // 2 :], strict=False):
            reach = 1.06 * upper.radius
            facing = lower.y - upper.y < 3.9 * upper.radius + self.em * 3
            for top, bottom in [(upper, lower)] if facing else [(upper, upper), (lower, lower)]:
                box = QRectF(top.x - reach, top.y - reach, 2 * reach, bottom.y - top.y + 2 * reach)
                plate(painter, box, reach, faded(_LINK, 0.25), _LINK, max(1.5, reach / 24))
        winner = self.showing.proof.winner
        for piece, _, pose in self.placed:
            if piece.mark == "lit" or (piece.mark == "tied" and piece.side == winner):
                colour = "#ff6a3d" if piece.side == "monster" else GOLD
                draw_glow(painter, pose.x, pose.y, 1.5 * pose.radius, colour)
                if piece.name == "d6":  # a cube hides most of a round glow
                    side = 0.8 * pose.radius
                    box = QRectF(pose.x - side, pose.y - side, 2 * side, 2 * side)
                    plate(painter, box, 0.3 * side, colour)

    def _draw_notes(self, painter: QPainter, piece: Piece, pose: Pose) -> None:
        pitch, radius = self._lineup.pitch, pose.radius
        size = min(self.em, 0.36 * radius)
        if piece.caption and size >= 0.5 * self.em:
            box = QRectF(pose.x - pitch / 2, pose.y + 0.95 * self._lineup.reach, pitch, 1.2 * size)
            write(painter, box, piece.caption, size, SOFT_CHALK, shrink=0.8)
        if piece.lead and not (piece.name == BONUS and piece.lead in "+−"):
            box = QRectF(pose.x - pitch / 2 - radius / 2, pose.y - radius, radius, 2 * radius)
            write(painter, box, piece.lead, 0.7 * radius, SOFT_CHALK, "bold", shrink=0.3)

    def _draw_row(self, painter: QPainter, row: Row, block: Block) -> None:
        em, box = self.em, block.label
        colour = GOLD if row.side == self.showing.proof.winner else CHALK
        name = min(NAME_SIZE * em, 0.75 * box.height())
        if not self._lineup.beside:
            write(painter, box, row.label, name, colour, "display", LEFT, 0.7)
            rest = box.adjusted(text_width(row.label, name, "display") + 0.6 * em, 0.2 * em, 0, 0)
            if rest.width() > text_width(row.detail, DETAIL_SIZE * em):
                write(painter, rest, row.detail, DETAIL_SIZE * em, SOFT_CHALK, align=LEFT)
        elif row.detail and box.height() > 2.8 * em:
            write(
                painter,
                box.translated(0, -0.55 * em),
                row.label,
                name,
                colour,
                "display",
                RIGHT,
                0.7,
            )
            below = QRectF(box.left(), box.center().y() + 0.35 * em, box.width(), 4 * em)
            align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            paragraph(painter, below, row.detail, DETAIL_SIZE * em, SOFT_CHALK, align=align)
        else:
            write(painter, box, row.label, name, colour, "display", RIGHT, 0.7)
        if row.total:
            size = min(self._lineup.total_size, block.total.height())
            write(painter, block.total, row.total, size, colour, "display", RIGHT, 0.4)

    def _draw_verdict(self, painter: QPainter) -> None:
        showing, em = self.showing, self.em
        proof, size = showing.proof, self._verdict_size
        if not proof.rows and not proof.verdict:  # nothing to throw, and a sentence says why
            paragraph(
                painter, self.felt.adjusted(2 * em, em, -2 * em, -em), proof.reason, 1.5 * em, CHALK
            )
            return
        top = QRectF(self._foot.left(), self._foot.top(), self._foot.width(), 1.3 * size)
        under = QRectF(top.left(), top.bottom(), top.width(), 1.5 * em)
        if not proof.verdict:
            write(painter, top.united(under), showing.hint, 1.25 * em, SOFT_CHALK, shrink=0.7)
            return
        colour = "#ffb199" if proof.winner == "monster" else GOLD if proof.winner else CHALK
        shade = top.translated(0, size / 22)
        write(painter, shade, proof.verdict, size, faded("black", 0.45), "display", shrink=0.45)
        write(painter, top, proof.verdict, size, colour, "display", shrink=0.45)
        write(painter, under, proof.reason, 1.25 * em, CHALK, shrink=0.6)
        if showing.struck:
            width = min(top.width(), text_width(proof.verdict, size, "display") + em)
            stroke = QRectF(top.center().x() - width / 2, top.center().y(), width, size / 11)
            plate(painter, stroke, 2, "#ff8f7a")
        corner = QRectF(
            self.felt.left(), self.felt.top() + 0.3 * em, self.felt.width() - 0.7 * em, em
        )
        write(painter, corner, showing.stamp, 0.8 * em, SOFT_CHALK, align=RIGHT)
