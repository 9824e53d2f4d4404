"""Keys as the code spells them, and as this system binds and names them."""

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_STANDARD = {
    "F1": QKeySequence.StandardKey.HelpContents,
    "F11": QKeySequence.StandardKey.FullScreen,
    "Ctrl+Q": QKeySequence.StandardKey.Quit,
    "Ctrl+C": QKeySequence.StandardKey.Copy,
    "Ctrl+N": QKeySequence.StandardKey.New,
    "Ctrl+S": QKeySequence.StandardKey.Save,
    "Ctrl+Z": QKeySequence.StandardKey.Undo,
    "Ctrl+,": QKeySequence.StandardKey.Preferences,
    "Del": QKeySequence.StandardKey.Delete,
}


def _bindings(key: str) -> list[QKeySequence]:
    return QKeySequence.keyBindings(_STANDARD[key]) if key in _STANDARD else []


def key_name(event: QKeyEvent) -> str:
    """The pressed key as buttons spell it. Shift counts only with a letter, as layouts differ."""
    key, held = Qt.Key(event.key()), event.modifiers()
    held ^= held & Qt.KeyboardModifier.KeypadModifier  # on Windows, `& ~` drops others too
    if not Qt.Key.Key_A <= key <= Qt.Key.Key_Z:
        held ^= held & Qt.KeyboardModifier.ShiftModifier
    pressed = QKeySequence(QKeyCombination(held, key))
    standard = (name for name in _STANDARD if pressed in _bindings(name))
    return next(standard, pressed.toString().replace("Enter", "Return"))


def native_name(key: str) -> str:
    """What to press here for a key that the code spells so, in the system's own signs."""
    ours = QKeySequence(key)
    # Some are for keys that few keyboards have, such as Settings.
    usual = [one for one in _bindings(key) if one[0].key() <= Qt.Key.Key_F12]  # type: ignore[index]
    chosen = usual[0] if usual and ours not in usual else ours
    return chosen.toString(QKeySequence.SequenceFormat.NativeText)
