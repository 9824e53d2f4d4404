"""Keys. A key belongs to a button, and works exactly when that button can be tapped."""

from PySide6.QtCore import QKeyCombination, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.ui.widgets.button import Button


def key_name(event: QKeyEvent) -> str:
    """As the buttons spell it. Shift counts only with a letter, since layouts differ."""
    key, held = Qt.Key(event.key()), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if not Qt.Key.Key_A <= key <= Qt.Key.Key_Z:
        held &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeySequence(QKeyCombination(held, key)).toString().replace("Enter", "Return")


def button_for(key: str, layer: QWidget) -> Button | None:
    buttons = (button for button in layer.findChildren(Button) if key and button.key == key)
    return next((one for one in buttons if one.isVisibleTo(layer) and one.isEnabled()), None)


class HeldKey(QObject):
    """Follows a key that is held down on a button.

    X11 repeats a held key as a release and a press at the same instant, and on a busy machine
    Qt fails to mark some of those as repeats. So a release counts only if no such press follows.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._held: tuple[int, Button] | None = None
        self._lifted = (0, 0)  # the last release's hardware key and time
        self._soon = QTimer(self, singleShot=True, interval=50)
        self._soon.timeout.connect(self.let_go)

    def repeats(self, event: QKeyEvent) -> bool:
        key, time = self._lifted
        unmarked = key != 0 and key == event.nativeScanCode() and event.timestamp() - time <= 1
        if unmarked:
            self._soon.stop()
        return unmarked or event.isAutoRepeat()

    def press(self, event: QKeyEvent, button: Button) -> None:
        self.let_go()
        self._held = event.key(), button
        button.press_by_key()

    def lift(self, event: QKeyEvent) -> None:
        self._lifted = event.nativeScanCode(), event.timestamp()
        if not event.isAutoRepeat() and self._held and self._held[0] == event.key():
            self._soon.start()

    def let_go(self) -> None:
        self._soon.stop()
        held, self._held = self._held, None
        if held and isValid(held[1]):
            held[1].let_go()
