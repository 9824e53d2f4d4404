"""One row of the log: the verdict, what was rolled, and the roll's own small bars."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from dicetray.campaign.view import RollView
from dicetray.mechanics import Check
from dicetray.mechanics.forecast import Figure, Forecast
from dicetray.mechanics.words import percent
from dicetray.ui.charts.flat import is_flat, telling_chance
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_text, text_width
from dicetray.ui.style.shapes import mix, paint_plate, with_opacity
from dicetray.ui.style.side_colours import foe_sides, side_colours
from dicetray.ui.style.theme import em, tap_size, theme_of


def row_height(view: QWidget) -> int:
    return max(tap_size(view), round(3.2 * em(view)))


def paint_row(
    painter: QPainter,
    box: QRectF,
    roll: RollView,
    work_out: Callable[[Check], Forecast | None],
    view: QWidget,
) -> None:
    theme, unit, entry = theme_of(view), em(view), roll.entry
    assert entry
    painter.setOpacity(0.6 if entry.struck else 1)
    words = box.adjusted(0.6 * unit, 0, -0.6 * unit, 0)
    if not isinstance(roll.odds, str):
        bars = words.adjusted(words.width() - 3.8 * unit, 0.25 * unit, 0, -0.15 * unit)
        forecast = work_out(roll.odds) if isinstance(roll.odds, Check) else roll.odds
        if isinstance(forecast, Forecast):
            _paint_odds(painter, bars, roll, forecast, view)
        words.setRight(bars.left() - 0.4 * unit)
    upper, lower = words.translated(0, -0.58 * unit), words.translated(0, 0.68 * unit)
    paint_text(painter, upper, entry.verdict, 1.2 * unit, theme.ink, "bold", LEFT, 0.75)
    story = entry.reason if entry.steps() > 1 else ""
    private = "Secret" * (entry.hidden and not roll.blank)
    marks = "entered" * entry.entered, "seeded" * entry.seeded
    heading = " · ".join(filter(None, (private, entry.heading(), story, *marks)))
    paint_text(painter, lower, heading, 0.95 * unit, theme.muted, align=LEFT, shrink=0.9)
    painter.setOpacity(1)
    if entry.struck:
        width = min(words.width(), text_width(entry.verdict, 1.2 * unit, "bold"))
        paint_plate(
            painter, QRectF(words.left(), upper.center().y(), width, unit / 8), 0, theme.warning
        )


def _paint_chance(painter: QPainter, box: QRectF, chance: Figure, view: QWidget) -> None:
    """Write one chance, in place of bars that have nothing to say."""
    theme, unit = theme_of(view), em(view)
    above, below = box.adjusted(0, 0, 0, -1.5 * unit), box.adjusted(0, unit, 0, 0)
    paint_text(painter, above, chance.label, 0.8 * unit, theme.muted, align=RIGHT, shrink=0.8)
    paint_text(painter, below, chance.text, 1.4 * unit, theme.accent, "bold", RIGHT, 0.7)


def _paint_odds(
    painter: QPainter, box: QRectF, roll: RollView, forecast: Forecast, view: QWidget
) -> None:
    theme, unit, outcome = theme_of(view), em(view), roll.rolled
    bars = [bar for bar in forecast.bars if bar.outcomes]
    marks = roll.proof.marks[0] if roll.proof.marks else (outcome,)
    colours, foes, ink = side_colours(roll.tints), foe_sides(roll.tints), theme.accent
    if is_flat(bars):
        _paint_chance(painter, box, telling_chance(bars, marks[0] if marks else None), view)
        return
    tallest, pitch = max(float(bar.chance) for bar in bars), box.width() / max(len(bars), 5)
    left, room = box.right() - pitch * len(bars), box.height() - 1.05 * unit
    for place, bar in enumerate(bars):
        whole = QRectF(left + place * pitch, box.top(), max(1.0, 0.8 * pitch), room)
        drawn = whole.adjusted(0, (room - 1) * (1 - float(bar.chance) / tallest), 0, 0)
        if outcome is not None and any(one in bar.outcomes for one in marks):
            fill, ink = theme.mark(bar.side in foes)
            painter.fillRect(whole, with_opacity(fill, 0.35))
            painter.fillRect(drawn, fill)
        else:
            painter.fillRect(drawn, with_opacity(mix(colours[bar.side], theme.muted, 0.5), 0.7))
    if outcome is not None and (chance := roll.chance or forecast.odds.get(outcome)):
        under, likelihood = box.adjusted(0, room, 0, 0), percent(chance)
        paint_text(painter, under, likelihood, 0.98 * unit, ink, "bold", RIGHT, 0.7)
