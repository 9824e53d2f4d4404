"""The fonts, and plain text that keeps to its box."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QStaticText,
    QTextOption,
)

from dicetray.files import resource
from dicetray.ui.style.shapes import as_colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ONE_LINE = int(Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip)
_ACROSS = {LEFT: 0.0, CENTRE: 0.5, RIGHT: 1.0}
_IN_OUR_FONTS = re.compile("[ -~·×−…]+")
_MAX_CACHED_LENGTH = 40  # longer text seldom comes again, so is not worth keeping


@cache
def _load_fonts() -> None:
    for path in sorted(resource("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@lru_cache(maxsize=64)
def _font(pixels: int, style: str) -> QFont:
    _load_fonts()
    made = QFont("Bitter" if style == "display" else "Barlow")
    made.setWeight(QFont.Weight.Medium if style == "text" else QFont.Weight.Bold)
    made.setPixelSize(pixels)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setFeature(QFont.Tag("lnum"), 1)
    return made


def font(pixels: float, style: str = "text") -> QFont:
    """The program's font at this size. `style` is "text", "bold" or "display"."""
    return _font(max(1, round(pixels)), style)


@lru_cache(maxsize=2048)
def text_width(text: str, pixels: float, style: str = "text") -> float:
    return QFontMetricsF(font(pixels, style)).horizontalAdvance(text)


@lru_cache(maxsize=64)
def _line_height(pixels: int, style: str) -> float:
    return QFontMetricsF(font(pixels, style)).height()


@lru_cache(maxsize=512)
def _static_text(text: str, pixels: int, style: str) -> QStaticText:
    """A line of text whose glyphs are laid out only once, for one size and style."""
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    option = QTextOption()
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    line.setTextOption(option)
    return line


def paint_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    colour: str | QColor,
    style: str = "text",
    align: Qt.AlignmentFlag = CENTRE,
    shrink: float = 1.0,
) -> None:
    """Paint one line of plain text in a box.

    Text that is too wide is shrunk, to no less than `shrink` times its size, and then cut short.
    """
    if not text:
        return
    width = text_width(text, pixels, style)
    if width > max(box.width(), 0):
        pixels = int(pixels * max(shrink, 0.98 * box.width() / width))
        metrics = QFontMetricsF(font(pixels, style))
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        width = text_width(text, pixels, style)
    painter.setFont(font(pixels, style))
    painter.setPen(as_colour(colour))
    # Other scripts may fall back on a font of another height, which only `drawText` allows for.
    if align in _ACROSS and len(text) <= _MAX_CACHED_LENGTH and _IN_OUR_FONTS.fullmatch(text):
        line, height = _static_text(text, round(pixels), style), _line_height(round(pixels), style)
        left = box.x() + (box.width() - width) * _ACROSS[align]
        left = int(64 * left) / 64  # as `drawText` would place it
        painter.drawStaticText(QPointF(left, box.y() + (box.height() - height) / 2), line)
    else:
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.drawText(box, int(align) | _ONE_LINE, text)


def paint_paragraph(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    colour: str,
    style: str = "text",
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """Paint plain text in a box, on as many lines as it needs."""
    painter.setFont(font(pixels, style))
    painter.setPen(QColor(colour))
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.drawText(box, int(align) | Qt.TextFlag.TextWordWrap, text)
