"""The sheet of keys."""

from itertools import starmap

from PySide6.QtWidgets import QWidget

from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading
from dicetray.ui.style.lettering import RIGHT
from dicetray.ui.style.theme import em
from dicetray.ui.system.key_names import native_name
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row

KEYS = {
    "Rolling": {
        "Space": "The gold button, or skip to the result",
        "Return": "Roll",
        "K": "What follows the roll, such as Damage",
        "Shift+S": "Secret",
        "P": "Hold to peek at a secret roll",
        "R": "Reveal it",
        "Shift+R": "Enter real dice, then type each face",
        "Ctrl+R": "Undo the last roll",
        "Ctrl+Z": "Undo what a notice offers to",
        "Ctrl+C": "Copy the roll in the tray",
        "Del": "Strike the roll in the tray",
        "Ctrl+S": "Keep this roll",
    },
    "What is rolled": {
        "1": "A Donjon contest",
        "2": "A skill",
        "3": "A door",
        "4": "Initiative",
        "5": "Loose dice",
        "6": "The portal",
        "7": "The next game",
        "8": "This game's next roll",
        "9": "The roll's next weapon or option",
        "T": "Type dice",
    },
    "Who rolls": {
        "Shift+Q": "The next player",
        "Shift+W": "The next foe",
        "G": "Everyone",
        "X": "Swap sides",
        "Q A": "First side's number up, down",
        "W S": "Second side's number up, down",
        "Shift+A": "First side's next ability",
        "Shift+D": "Second side's next ability",
        "E D": "Carry the first, second side's successes",
        "Shift+E": "Split successes",
    },
    "A fight": {
        "N": "Next action",
        "B": "Back one action",
        "Shift+K": "Drop the foe",
        "J": "Add a party",
        "Ctrl+N": "New round",
        "Ctrl+E": "End the fight",
    },
    "A dungeon": {
        "U": "Next turn",
        "M Shift+M": "Wandering check: open, secret",
        "L": "Leave the door",
        "F": "Force the door, or try again",
    },
    "The players": {
        "Shift+H": "Hand the screen over",
        "H": "Hand it over with stakes",
        "T": "Turn the handed-over screen",
        "Backspace": "Back out of a hand-over",
        "Esc": "Hold to take the screen back",
        "Shift+V": "Veil the foe",
        "Ctrl+B": "Blank the players' screen",
        "Ctrl+Shift+B": "Swap screens",
    },
    "The window": {
        "V": "Bars: exactly, at least, at most",
        "Left Right": "Read the bars, or move the target",
        "Ctrl+G": "Games",
        "Ctrl+T": "Tables",
        "Ctrl+P Ctrl+F": "Players, foes",
        "Ctrl+L": "The log",
        "F10": "The menu",
        "Ctrl+,": "Settings",
        "Ctrl+M": "Mute",
        "Ctrl+I": "Instant dice",
        "Tab": "The next control, which Return presses",
        "Esc": "Close, or go back",
        "F1": "The manual",
        "?": "This list",
        "F11": "Full screen",
        "Ctrl+Q": "Quit",
    },
}


class KeysSheet(Sheet):
    """Every key, and what it does."""

    WIDTH = 58

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Keys")

    def body(self) -> list[QWidget]:
        parts: list[QWidget] = []
        for title, meanings in KEYS.items():
            parts += [heading(title), Flow(*starmap(self._line, meanings.items()))]
        return parts

    def _line(self, keys: str, meaning: str) -> QWidget:
        native = " ".join(map(native_name, keys.split()))
        key, words = Label(native, 0.95, "bold", "accent", RIGHT), Label(meaning, 0.95)
        key.setFixedWidth(7 * em(self))
        words.setFixedWidth(20 * em(self))
        return row(key, words)
