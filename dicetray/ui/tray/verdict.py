"""The words at the foot of the felt: the verdict and its reason, or else a hint."""

from collections.abc import Iterator
from math import ceil

from dicetray.mechanics.words import clip, percent
from dicetray.ui.tray.flourishes import GOLD, surprise
from dicetray.ui.tray.scene import Item, Line, Paragraph, Plate
from dicetray.ui.tray.showing import Showing
from dicetray.ui.tray.surface import Box, Surface

CHALK, SOFT_CHALK, _FOE_CHALK = "#fbf6e9", "#cfe0d6", "#ff9d85"
_SHRINK = 0.55  # a verdict that needs more than this is wrapped
_WRAPPED_SIZES = (1.7, 1.45, 1.2, 1.0, 0.85)  # in ems
_LEADING, _RAGGED = 1.3, 1.12  # wrapped lines do not fill their width


def winning_chalk(showing: Showing) -> str:
    """The colour of the winner's words: gold for a player, red for a foe."""
    return _FOE_CHALK if showing.proof.winner in showing.foes else GOLD


class Verdict:
    """One showing's words on one surface. A long one, such as a table's row, takes more lines."""

    def __init__(self, showing: Showing, surface: Surface) -> None:
        felt, em = surface.felt, surface.em
        self._showing, self._surface, self._text = showing, surface, showing.proof.verdict
        side = em + surface.margin
        width = max(felt.width - 2 * side, em)
        self._size = min(2.75 * em, felt.height / 8.5)
        tall = _LEADING * self._size
        self._wrapped = _SHRINK * self._width() > width
        if self._wrapped:
            tall = max(tall, self._wrap(width, 0.62 * felt.height - 2.1 * em))
        self.height = tall + 2.1 * em
        self._box = Box(felt.left + side, felt.bottom - self.height, width, tall)

    def items(self) -> Iterator[Item]:
        showing, felt, em = self._showing, self._surface.felt, self._surface.em
        proof, size, top = showing.proof, self._size, self._box
        if not proof.rows and not proof.verdict:  # nothing to throw, and a sentence says why
            yield Paragraph(felt.inset(2 * em, em, 2 * em, em), proof.reason, 1.5 * em, CHALK)
            return
        under = Box(top.left, top.bottom, top.width, 1.5 * em)
        if not proof.verdict:
            both = top._replace(height=under.bottom - top.top)
            yield Line(both, showing.hint, 1.25 * em, SOFT_CHALK, shrink=0.7)
            return
        colour = winning_chalk(showing) if proof.winner else CHALK
        if self._wrapped:
            yield Paragraph(top, self._text, size, colour, style="display")
        else:
            shade = top.shifted_down(size / 22)
            yield Line(shade, self._text, size, "black", "display", shrink=0.45, opacity=0.45)
            yield Line(top, self._text, size, colour, "display", shrink=0.45)
        reason = proof.reason
        if showing.chance and surprise(showing):
            reason += f" · against the odds: {percent(showing.chance)}"
        yield Line(under, reason, 1.25 * em, CHALK, shrink=0.6)
        if showing.struck:
            width = min(top.width, self._width() + em)
            x, y = top.centre
            yield Plate(Box(x - width / 2, y, width, size / 11), 2, "#ff8f7a")
        corner = Box(felt.left, felt.top + 0.3 * em, felt.width - 0.7 * em, em)
        yield Line(corner, showing.stamp, 0.8 * em, SOFT_CHALK, align="right")

    def _width(self) -> float:
        return self._surface.measure(self._text, self._size, "display")

    def _wrap(self, width: float, room: float) -> float:
        """Take the largest type that fits the room, or else cut the text. Returns its height."""
        largest = self._size
        for ems in _WRAPPED_SIZES:
            self._size = min(ems * self._surface.em, largest)
            lines, most = _RAGGED * self._width() / width, max(1, room // (_LEADING * self._size))
            if lines <= min(most, 3):
                break
        if lines > most:
            self._text = clip(self._text, int(len(self._text) * most / lines))
        return min(ceil(lines), most) * _LEADING * self._size
