"""A night's recap, drawn: its story on the left, and each die's faces on the right."""

from heapq import nlargest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.nights.tallies import Tally
from dicetray.ui.style.lettering import LEFT, RIGHT, font, paint_paragraph, paint_text
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded

_HEADING = 7.5  # the width of the headings, in ems
_MOST_TALLIES = 6
_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


@guarded
class RecapCard(QWidget):
    """A whole recap, in type as large as the card's size allows."""

    def __init__(self) -> None:
        super().__init__()
        self.recap: Recap | None = None
        self.setAccessibleName("Recap")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def display(self, recap: Recap | None) -> "RecapCard":
        if recap is not self.recap:
            self.recap = recap
            self.setAccessibleDescription(recap.text() if recap else "")
            self.update()
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (recap := self.recap):
            return
        unit, box = 1.2 * em(self), QRectF(self.rect())
        title = QRectF(0.3 * unit, 0, box.width(), 2 * unit)
        story = box.adjusted(0.3 * unit, 2.2 * unit, -0.3 * box.width() * bool(recap.tallies), 0)
        shown = nlargest(_MOST_TALLIES, recap.tallies, key=lambda one: sum(one.counts.values()))
        cell = box.adjusted(story.right() + unit, story.top(), -0.3 * unit, 0)
        cell.setHeight(min(story.height() / max(1, len(shown)), 6 * unit))
        with QPainter(self) as painter:
            accent = theme_of(self).accent
            paint_text(painter, title, recap.title, 1.4 * unit, accent, "display", LEFT, 0.6)
            self._paint_story(painter, story, recap, unit)
            for place, tally in enumerate(shown):
                self._paint_tally(painter, cell.translated(0, place * cell.height()), tally, unit)

    def _paint_story(self, painter: QPainter, box: QRectF, recap: Recap, unit: float) -> None:
        """Paint each heading with its lines, in the largest type at which they all fit."""
        sizes = [unit * share / 20 for share in range(20, 8, -1)]
        fitting = (one for one in sizes if sum(_heights(recap, box.width(), one)) <= box.height())
        theme, size, top = theme_of(self), next(fitting, sizes[-1]), box.top()
        heights = _heights(recap, box.width(), size)
        for (heading, lines), tall in zip(recap.story, heights, strict=True):
            part = QRectF(box.left(), top, box.width(), tall)
            paint_paragraph(painter, part, heading, size, theme.muted, "bold", _TOP_LEFT)
            part.setLeft(part.left() + _HEADING * size)
            paint_paragraph(painter, part, "\n".join(lines), size, theme.ink, align=_TOP_LEFT)
            top += tall

    def _paint_tally(self, painter: QPainter, cell: QRectF, tally: Tally, unit: float) -> None:
        """Paint a bar for each face, and a line where fair dice would put them all."""
        theme, counts = theme_of(self), tally.counts
        words = f"{'Real ' * tally.real}{tally.die} × {sum(counts.values())}"
        head = QRectF(cell.left(), cell.top(), cell.width(), 1.1 * unit)
        paint_text(painter, head, words, 0.9 * unit, theme.ink, "bold", LEFT)
        paint_text(painter, head, "line: fair dice", 0.75 * unit, theme.accent, align=RIGHT)
        bars = cell.adjusted(0, 1.2 * unit, 0, -1.2 * unit)
        pitch, most = bars.width() / len(counts), max(counts.values())
        for place, (face, times) in enumerate(counts.items()):
            left, tall = bars.left() + place * pitch, bars.height() * times / most
            bar = QRectF(left + 0.1 * pitch, bars.bottom() - tall, 0.8 * pitch, tall)
            painter.fillRect(bar, theme.muted)
            if pitch > unit or place == 0 or face % 5 == 0:
                under = QRectF(left - unit, bars.bottom(), pitch + 2 * unit, 0.9 * unit)
                paint_text(painter, under, str(face), 0.7 * unit, theme.muted)
        fair = bars.bottom() - bars.height() * tally.fair_count() / most
        line = QRectF(bars.left(), fair - 1, bars.width(), max(2, unit / 9))
        painter.fillRect(line, theme.accent)


def _heights(recap: Recap, width: float, size: float) -> list[float]:
    """The height of each part of the story, in type of this size."""
    metrics, room = QFontMetricsF(font(size)), QRectF(0, 0, width - _HEADING * size, 10_000)
    return [
        metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, "\n".join(lines)).height()
        + 0.45 * size
        for _, lines in recap.story
    ]
