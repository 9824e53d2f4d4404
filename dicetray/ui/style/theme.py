"""The two themes, and sizes. A widget's font carries the scale, and its window the theme."""

from msgspec import Struct
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

MIN_TAP_SIZE = 48
INK_ON_GOLD = "#1d1503"
_FOES_HIGHLIGHT = "#ff8a70"


class Theme(Struct, frozen=True):
    """The colours of everything but the dice."""

    ground: str
    card: str
    button: str
    chosen: str  # a button that is lit
    line: str
    ink: str
    muted: str
    hint: str
    accent: str
    on_accent: str
    highlight: str  # gold: what was rolled, and the next thing to do
    warning: str
    felt: str
    rim: str

    def mark(self, foe: bool) -> tuple[str, str]:
        """The fill and edge colours of a bar that was rolled: gold for a player, red for a foe."""
        return (_FOES_HIGHLIGHT, self.warning) if foe else (self.highlight, self.accent)


THEMES = {
    "dark": Theme(
        ground="#121517",
        card="#1c2124",
        button="#293035",
        chosen="#c9d3d6",
        line="#363f45",
        ink="#f4efe4",
        muted="#a7b0b4",
        hint="#848c90",
        accent="#e8b84f",
        on_accent=INK_ON_GOLD,
        highlight="#e8b84f",
        warning="#ff9d86",
        felt="#17584a",
        rim="#4b2c19",
    ),
    "light": Theme(
        ground="#f3efe6",
        card="#ffffff",
        button="#ffffff",
        chosen="#2b3136",
        line="#55524b",
        ink="#0d0d0d",
        muted="#3b3f42",
        hint="#6c6f71",
        accent="#774700",
        on_accent="#ffffff",
        highlight="#ffb000",
        warning="#9c1500",
        felt="#0f5f47",
        rim="#c79d62",
    ),
}


def _palette(theme: Theme) -> QPalette:
    colours = QPalette(QColor(theme.button), QColor(theme.ground))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), theme.ink),
        ((role.Base,), theme.card),
        ((role.PlaceholderText,), theme.hint),
        ((role.Highlight, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for one in roles:
            colours.setColor(one, QColor(colour))
    return colours


def theme_of(widget: QWidget) -> Theme:
    return THEMES[widget.window().property("theme") or "dark"]


def set_theme(window: QWidget, name: str) -> None:
    """Give a window a theme. Its palette serves Qt's widgets, and its change repaints ours."""
    if window.property("theme") != name:
        window.setProperty("theme", name)
        window.setPalette(_palette(THEMES[name]))


def em(widget: QWidget) -> int:
    """The size of ordinary text here, in pixels: the unit of every other size."""
    return max(widget.font().pixelSize(), 12)


def tap_size(widget: QWidget) -> int:
    """The least width and height of anything that is tapped, in pixels."""
    return max(MIN_TAP_SIZE, round(2.6 * em(widget)))


def em_for(width: int, height: int) -> int:
    """The size of ordinary text, in pixels, for a window of this size."""
    scale = min(width / 1280, height / 720) if width >= height else min(width / 800, height / 1200)
    # Type grows more slowly than the window, so that a larger window also shows more.
    return max(16, round(18 * min(scale, scale**0.78)))
