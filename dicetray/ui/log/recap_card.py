"""A night's recap, drawn: its story on the left, and each die's faces on the right."""

from heapq import nlargest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.nights.tallies import Tally
from dicetray.ui.style.lettering import LEFT, RIGHT, font, paragraph, write
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded

_HEADING = 7.5  # the width of the headings, in ems
_MOST_TALLIES = 6


@guarded
class RecapCard(QWidget):
    """Fits the whole recap into its size, with type as large as that allows."""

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
        theme, unit, box = theme_of(self), 1.2 * em(self), QRectF(self.rect())
        story = box.adjusted(0.3 * unit, 2.2 * unit, -0.3 * box.width() * bool(recap.tallies), 0)
        sizes = [unit * share / 20 for share in range(20, 8, -1)]
        size = next(
            (one for one in sizes if sum(self._heights(recap, story, one)) <= story.height()),
            sizes[-1],
        )
        with QPainter(self) as painter:
            title = QRectF(story.left(), 0, box.width(), 2 * unit)
            write(painter, title, recap.title, 1.4 * unit, theme.accent, "display", LEFT, 0.6)
            top, top_left = story.top(), Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
            for (name, lines), tall in zip(
                recap.story, self._heights(recap, story, size), strict=True
            ):
                line = QRectF(story.left(), top, story.width(), tall)
                paragraph(painter, line, name, size, theme.muted, "bold", top_left)
                paragraph(
                    painter,
                    line.adjusted(_HEADING * size, 0, 0, 0),
                    "\n".join(lines),
                    size,
                    theme.ink,
                    align=top_left,
                )
                top += tall
            shown = nlargest(_MOST_TALLIES, recap.tallies, key=lambda one: sum(one.counts.values()))
            for place, tally in enumerate(shown):
                tall = min(story.height() / len(shown), 6 * unit)
                cell = QRectF(
                    story.right() + unit,
                    story.top() + place * tall,
                    box.right() - story.right() - 1.3 * unit,
                    tall,
                )
                self._paint_tally(painter, cell, tally, unit)

    def _heights(self, recap: Recap, story: QRectF, size: float) -> list[float]:
        metrics, room = (
            QFontMetricsF(font(size)),
            QRectF(0, 0, story.width() - _HEADING * size, 10_000),
        )
        wrap = Qt.TextFlag.TextWordWrap
        return [
            metrics.boundingRect(room, wrap, "\n".join(lines)).height() + 0.45 * size
            for _, lines in recap.story
        ]

    def _paint_tally(self, painter: QPainter, cell: QRectF, tally: Tally, unit: float) -> None:
        """A bar for each face, and a line where fair dice would put them all."""
        theme, counts = theme_of(self), tally.counts
        words = f"{'Real ' * tally.real}{tally.die} × {sum(counts.values())}"
        head = QRectF(cell.left(), cell.top(), cell.width(), 1.1 * unit)
        write(painter, head, words, 0.9 * unit, theme.ink, "bold", LEFT)
        write(painter, head, "line: fair dice", 0.75 * unit, theme.accent, align=RIGHT)
        bars = cell.adjusted(0, 1.2 * unit, 0, -1.2 * unit)
        pitch, most = bars.width() / len(counts), max(counts.values())
        for place, (face, times) in enumerate(counts.items()):
            left, tall = bars.left() + place * pitch, bars.height() * times / most
            painter.fillRect(
                QRectF(left + 0.1 * pitch, bars.bottom() - tall, 0.8 * pitch, tall), theme.muted
            )
            if pitch > unit or place == 0 or face % 5 == 0:
                write(
                    painter,
                    QRectF(left - unit, bars.bottom(), pitch + 2 * unit, 0.9 * unit),
                    str(face),
                    0.7 * unit,
                    theme.muted,
                )
        fair = bars.bottom() - bars.height() * tally.fair() / most
        painter.fillRect(
            QRectF(bars.left(), fair - 1, bars.width(), max(2, unit / 9)), theme.accent
        )
