"""Plain text."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from dicetray.ui.style.lettering import LEFT, font, paint_paragraph, paint_text, text_width
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded


@guarded
class Label(QLabel):
    """Plain text: one line that is cut short to fit, or with `wrap`, as many as it needs."""

    def __init__(
        self,
        text: str = "",
        size: float = 1.0,
        style: str = "text",
        tone: str = "ink",
        align: Qt.AlignmentFlag = LEFT,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.tone = tone  # a colour of the theme
        self._size, self._style, self._align = size, style, align
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setWordWrap(wrap)

    def sizeHint(self) -> QSize:
        pixels = self._size * em(self)
        width = min(text_width(self.text()[:100], pixels, self._style), 10 * em(self))
        return QSize(round(width + 0.8 * em(self)), round(1.35 * pixels))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def heightForWidth(self, width: int) -> int:
        if not self.wordWrap():
            return -1
        metrics = QFontMetrics(font(self._size * em(self), self._style))
        box = QRect(0, 0, width - round(0.6 * em(self)), 10_000)
        return (
            metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, self.text()).height()
            + em(self) // 3
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, colour = em(self), getattr(theme_of(self), self.tone)
        box = QRectF(self.rect()).adjusted(0.3 * unit, 0, -0.3 * unit, 0)
        with QPainter(self) as painter:
            if self.wordWrap():
                paint_paragraph(
                    painter, box, self.text(), self._size * unit, colour, self._style, self._align
                )
            else:
                paint_text(
                    painter,
                    box,
                    self.text(),
                    self._size * unit,
                    colour,
                    self._style,
                    self._align,
                    0.8,
                )
