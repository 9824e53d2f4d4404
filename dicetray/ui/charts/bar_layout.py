"""Where each bar goes: standing in a row, or lying in a list when their names need the room."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QRectF

from dicetray.mechanics.forecast import Bar
from dicetray.ui.style.lettering import text_width

TYPE = 0.84  # the size of labels, in ems
_UNSEEN = 0.002  # a bar this unlikely gives up most of its width in a crowded chart


class BarLayout(Struct, frozen=True):
    """The room that each bar has."""

    wholes: list[QRectF]  # each bar with its chance
    fulls: list[QRectF]  # each bar at its longest
    lying: bool

    def bar(self, place: int, share: float) -> QRectF:
        full = self.fulls[place]
        if self.lying:
            return full.adjusted(0, 0, -(1 - share) * full.width(), 0)
        return full.adjusted(0, (1 - share) * full.height(), 0, 0)


def lay_out_bars(bars: Sequence[Bar], area: QRectF, em: int, ruler: bool) -> BarLayout:
    """Share the area among the bars. In a `ruler` they leave no room above them for chances."""
    if not bars:
        return BarLayout([], [], lying=False)
    names = [bar.label for bar in bars if any(map(str.isalpha, bar.label))]
    widest = max((text_width(name, TYPE * em) for name in names), default=0)
    columns = ceil(len(bars) * 0.9 * em / max(area.height(), 1))
    crowded = widest + em / 4 > min(area.width() / len(bars), 5.5 * em)
    if len(names) > len(bars) / 2 and crowded and columns <= 3:
        return _lay_out_in_rows(len(bars), columns, widest, area, em)
    return _lay_out_upright(bars, area, em, (0.25 if ruler else 1.25) * em)


def _lay_out_in_rows(count: int, columns: int, widest: float, area: QRectF, em: int) -> BarLayout:
    lines = ceil(count / columns)
    width, height = (area.width() - 2) / columns, min((area.height() - 2) / lines, 2.2 * em)
    top = (area.height() - lines * height) / 2
    name = min(1.15 * widest + em / 2, width / 2)
    wholes = [
        QRectF(1 + place // lines * width, top + place % lines * height, width, height)
        for place in range(count)
    ]
    fulls = [whole.adjusted(name, height / 6, -2.3 * em, -height / 6) for whole in wholes]
    return BarLayout(wholes, fulls, lying=True)


def _lay_out_upright(bars: Sequence[Bar], area: QRectF, em: int, above: float) -> BarLayout:
    room = area.width() - em / 2
    crowded = room / len(bars) < 1.25 * em
    weights = [0.2 if crowded and float(bar.chance) < _UNSEEN else 1 for bar in bars]
    pitch = min(room / sum(weights), 6 * em)
    left = (area.width() - pitch * sum(weights)) / 2
    wholes, fulls = [], []
    for weight in weights:
        whole = QRectF(left, 1, pitch * weight, area.height() - 1.3 * em)
        gap = pitch * weight / 9
        wholes.append(whole)
        fulls.append(whole.adjusted(gap, above, -gap, 0))
        left += pitch * weight
    return BarLayout(wholes, fulls, lying=False)
