"""Keys. A key belongs to a button, and works exactly when that button can be tapped."""

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from dicetray.ui.parts.button import Button

KEYS = {
    "Space": "Roll, or skip to the result",
    "1 … 7": "Go to a mode",
    "Q A": "First side's DP up, down",
    "W S": "Second side's DP up, down",
    "X": "Swap sides",
    "E D": "Carry successes: first side, second",
    "V": "Bars: exactly, at least, at most",
    "Left Right": "Read the bars in turn, or move the target",
    "L F": "Leave the door; force it or try again",
    "M Shift+M": "Wandering check, open or secret",
    "N B": "Next action; take it back",
    "Ctrl+N Ctrl+E": "New round; end the round",
    "J": "Add a party",
    "T": "Type dice, or turn the handed-over screen",
    "H": "Hand over",
    "Backspace": "Back out of a hand-over",
    "Esc": "Close a sheet; hold to take the screen back",
    "Shift+S": "Roll in secret",
    "P R": "Hold to peek; reveal",
    "Ctrl+C Del": "Copy or strike the roll in the tray",
    "Ctrl+S": "Save this set-up",
    "Ctrl+P Ctrl+,": "Players; settings",
    "Ctrl+M Ctrl+I": "Mute; instant dice",
    "Tab Return": "Move between controls; press one",
    "F1 ?": "The manual; this sheet",
    "F11 Ctrl+Q": "Full screen; quit",
}


def key_name(event: QKeyEvent) -> str:
    """As the buttons spell it. Shift counts only with a letter, since layouts differ."""
    key, held = Qt.Key(event.key()), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if not Qt.Key.Key_A <= key <= Qt.Key.Key_Z:
        held &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeySequence(QKeyCombination(held, key)).toString().replace("Enter", "Return")


def button_for(key: str, layer: QWidget) -> Button | None:
    buttons = (button for button in layer.findChildren(Button) if key and button.key == key)
    return next((one for one in buttons if one.isVisibleTo(layer) and one.isEnabled()), None)
