"""The sheet of keys."""

from PySide6.QtWidgets import QWidget

from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.style.lettering import RIGHT
from dicetray.ui.style.theme import em
from dicetray.ui.system.key_names import native_name
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row, spring

KEYS = {
    "Space": "The gold button, or skip to the result",
    "Return": "Roll",
    "1 2 3 4 6": "Contest, skill, door, initiative, portal",
    "5 7 Ctrl+G": "Loose dice; the next game; all games",
    "8 9": "The next roll of this game; its next option",
    "Ctrl+T Ctrl+L": "Tables; the log and recaps",
    "U": "Next turn",
    "Q A": "First side's DP up, down",
    "W S": "Second side's DP up, down",
    "X": "Swap sides",
    "Shift+Q Shift+A": "First side: the next person, the next number",
    "Shift+W Shift+D": "Second side: the next person, the next number",
    "E D Shift+E": "Carry successes: first side, second; split them",
    "Ctrl+Z Ctrl+R": "Undo what a notice offers; undo the last roll",
    "K": "What follows the roll: Damage, What comes?, Fight",
    "V": "Bars: exactly, at least, at most",
    "Left Right": "Read the bars in turn, or move the target",
    "L F": "Leave the door; force it or try again",
    "M Shift+M": "Wandering check, open or secret",
    "N B Shift+K": "Next action; back one; drop the foe",
    "Ctrl+N Ctrl+E": "New round; end the fight",
    "J": "Add a party",
    "T": "Type dice, or turn the handed-over screen",
    "H Shift+H": "Hand over with stakes; at once",
    "Shift+R": "Enter real dice: then type each face",
    "G Shift+V": "Everyone rolls; veil the foe",
    "Ctrl+B Ctrl+Shift+B": "Blank the players' screen; swap screens",
    "Backspace": "Back out of a hand-over",
    "Esc": "Close, or go back; hold to take the screen back",
    "Shift+S": "Roll in secret",
    "P R": "Hold to peek; reveal",
    "Ctrl+C Del": "Copy or strike the roll in the tray",
    "Ctrl+S": "Keep this roll",
    "Ctrl+P Ctrl+F Ctrl+,": "Players; foes; settings",
    "Ctrl+M Ctrl+I": "Mute; instant dice",
    "Tab Return": "Move between controls; press one",
    "F1 F10 ?": "The manual; the menu; this sheet",
    "F11 Ctrl+Q": "Full screen; quit",
}


class KeysSheet(Sheet):
    """Every key, and what it does."""

    WIDTH = 62

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Keys")

    def body(self) -> list[QWidget]:
        lines = []
        for keys, meaning in KEYS.items():
            native = " ".join(map(native_name, keys.split()))
            key, words = Label(native, 0.95, "bold", "accent", RIGHT), Label(meaning, 0.95)
            key.setFixedWidth(7 * em(self))
            words.setFixedWidth(20 * em(self))
            lines.append(row(key, words, spring()))
        return [Flow(*lines)]
