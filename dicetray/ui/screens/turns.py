"""The count: the actions that are left in the round."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.view import Turn
from dicetray.mechanics.words import short_name
from dicetray.ui.style.lettering import LEFT, paint_text, text_width
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.side_colours import colour_of
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.painters.plain.engraving import ink_on


@guarded
class Turns(QWidget):
    """The actions that are left, the one that is up first."""

    def __init__(self) -> None:
        super().__init__()
        self.turns: Sequence[Turn] = ()
        self.setAccessibleName("Countdown")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def display(self, turns: Sequence[Turn]) -> None:
        if turns == self.turns:
            return
        self.turns = turns
        words = (
            short_name(turn.name) + f" at {turn.number}" * (turn.number is not None)
            for turn in turns[:3]
        )
        self.setAccessibleDescription(", then ".join(words))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, tap_size(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = theme_of(self), em(self)
        rest = QRectF(self.rect()).adjusted(unit / 2, unit / 7, 0, -unit / 7)
        with QPainter(self) as painter:
            for place, turn in enumerate(self.turns):
                number = "" if turn.number is None else str(turn.number)
                name, colour = turn.name, colour_of(turn.tint)
                size, style = (1.45 * unit, "display") if turn.is_up else (unit, "bold")
                side = rest.height() * (0.84 if turn.is_up else 0.72)
                width = side + min(text_width(name, size, style), 6.5 * size) + 1.1 * unit
                if place and width + 2.2 * unit * (place + 1 < len(self.turns)) > rest.width():
                    paint_text(
                        painter,
                        rest,
                        f"+{len(self.turns) - place}",
                        unit,
                        theme.muted,
                        "bold",
                        LEFT,
                    )
                    break
                cell = QRectF(rest.left(), rest.top(), min(width, rest.width()), rest.height())
                if turn.is_up:
                    paint_plate(painter, cell, cell.height() / 2, theme.card, theme.ink, unit / 8)
                disc = QRectF(cell.left() + unit / 5, cell.center().y() - side / 2, side, side)
                paint_plate(painter, disc, side, colour, theme.muted)
                paint_text(painter, disc, number, 0.6 * side, ink_on(colour), "display", shrink=0.5)
                cell.setLeft(disc.right() + 0.35 * unit)
                inside = cell.adjusted(0, 0, -0.5 * unit * turn.is_up, 0)  # clear of the outline
                paint_text(painter, inside, name, size, theme.ink, style, LEFT, shrink=0.8)
                rest.setLeft(cell.right() + 0.4 * unit * turn.is_up)
