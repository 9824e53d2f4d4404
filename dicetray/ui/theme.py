"""The two themes and the type. A widget's font carries the scale, and its palette the theme."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter, QPalette, QPen
from PySide6.QtWidgets import QWidget

from dicetray.files import resource

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
MIN_TARGET = 48
_ONE_LINE = int(Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip)


@dataclass(frozen=True)
class Theme:
    ground: str
    card: str
    button: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    warning: str
    felt: str
    rim: str


THEMES = {
    "dark": Theme(
        ground="#121517",
        card="#1c2124",
        button="#293035",
        line="#363f45",
        ink="#f4efe4",
        muted="#a7b0b4",
        accent="#e8b84f",
        on_accent="#1d1503",
        warning="#ff9d86",
        felt="#17584a",
        rim="#4b2c19",
    ),
    "light": Theme(
        ground="#f3efe6",
        card="#ffffff",
        button="#ffffff",
        line="#55524b",
        ink="#0d0d0d",
        muted="#3b3f42",
        accent="#774700",
        on_accent="#ffffff",
        warning="#9c1500",
        felt="#0f5f47",
        rim="#c79d62",
    ),
}


def palette(theme: Theme) -> QPalette:
    colours = QPalette(QColor(theme.button), QColor(theme.ground))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), theme.ink),
        ((role.Base,), theme.card),
        ((role.PlaceholderText,), mix(theme.muted, theme.card, 0.25).name()),
        ((role.Highlight, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for one in roles:
            colours.setColor(one, QColor(colour))
    return colours


def theme_of(widget: QWidget) -> Theme:
    return THEMES["light" if widget.palette().window().color().lightness() > 128 else "dark"]


def em(widget: QWidget) -> int:
    """The size of ordinary text here, in pixels: the unit of every other size."""
    return max(widget.font().pixelSize(), 12)


def target(widget: QWidget) -> int:
    """The least side of anything that is tapped."""
    return max(MIN_TARGET, round(2.6 * em(widget)))


def em_for(width: int, height: int) -> int:
    scale = min(width / 1280, height / 720) if width >= height else min(width / 800, height / 1200)
    return max(16, round(18 * scale))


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
    """`style` is "text", "bold" or "display"."""
    return _font(max(1, round(pixels)), style)


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: float, style: str = "text") -> float:
    return QFontMetricsF(font(pixels, style)).horizontalAdvance(text)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    colour: str | QColor,
    style: str = "text",
    align: Qt.AlignmentFlag = CENTRE,
    shrink: float = 1.0,
) -> None:
    """One line of plain text that stays in its box: shrunk as far as allowed, then cut short."""
    width = text_width(text, pixels, style)
    if width > max(box.width(), 0):
        pixels = int(pixels * max(shrink, 0.98 * box.width() / width))
        metrics = QFontMetricsF(font(pixels, style))
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font(pixels, style))
    painter.setPen(QColor(colour))
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.drawText(box, int(align) | _ONE_LINE, text)


def paragraph(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    colour: str,
    style: str = "text",
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """Plain text on as many lines as it needs."""
    painter.setFont(font(pixels, style))
    painter.setPen(QColor(colour))
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.drawText(box, int(align) | Qt.TextFlag.TextWordWrap, text)


def plate(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: str | QColor | None,
    edge: str | QColor | None = None,
    thickness: float = 1.0,
) -> None:
    """A rounded rectangle."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(QColor(edge), thickness))
    painter.drawRoundedRect(box, radius, radius)


def card(painter: QPainter, widget: QWidget) -> None:
    """The ground of a whole widget. Only its rim is a path: a large one is slow to fill."""
    theme, radius, box = theme_of(widget), round(0.7 * em(widget)), widget.rect()
    middle = box.adjusted(0, radius, 0, -radius)
    painter.fillRect(middle, QColor(theme.line))
    painter.fillRect(middle.adjusted(1, 0, -1, 0), QColor(theme.card))
    for top, edge in ((0, 0), (box.height() - 2 * radius, box.height() - radius)):
        painter.save()
        painter.setClipRect(0, edge, box.width(), radius)
        end = QRectF(0.5, top + 0.5, box.width() - 1, 2 * radius - 1)
        plate(painter, end, radius, theme.card, theme.line)
        painter.restore()


def mix(one: str | QColor, other: str | QColor, share: float) -> QColor:
    a, b = QColor(one), QColor(other)
    return QColor.fromRgbF(
        a.redF() + (b.redF() - a.redF()) * share,
        a.greenF() + (b.greenF() - a.greenF()) * share,
        a.blueF() + (b.blueF() - a.blueF()) * share,
    )


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
