"""Keys. A key belongs to a button, and works exactly when that button can be tapped."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.campaign.commands.log import Redo
from dicetray.campaign.commands.setting_up import ChangeSettings
from dicetray.ui.link import Link
from dicetray.ui.screens.gm import GmScreen
from dicetray.ui.sheets.keys import KeysSheet
from dicetray.ui.widgets.button import Button


def gm_keys(link: Link, gm: GmScreen) -> dict[str, Callable[[], object]]:
    """The keys of the GM's screen that have no button."""
    settings = link.state().settings
    return {
        "?": lambda: KeysSheet(link).open(),
        "Ctrl+M": lambda: link.send(ChangeSettings(replace(settings, sound=not settings.sound))),
        "Ctrl+I": lambda: link.send(
            ChangeSettings(replace(settings, instant=not settings.instant))
        ),
        "Ctrl+C": gm.roll_actions.copy,
        "Del": gm.roll_actions.strike,
        "Left": lambda: gm.odds.step(-1),
        "Right": lambda: gm.odds.step(1),
        "Esc": gm.window().setFocus,
        "Space": link.land,
        "Ctrl+R": lambda: link.send(Redo()),
        **gm.controls.panel.keys(),
    }


def is_typing(event: QKeyEvent) -> bool:
    """Whether the key is a character, an accent for the next one, or Paste."""
    character = event.text().strip() and event.text().isprintable()
    plain = event.modifiers() != Qt.KeyboardModifier.ControlModifier
    accent = Qt.Key.Key_Dead_Grave <= event.key() <= Qt.Key.Key_Dead_Longsolidusoverlay
    return bool(character and plain) or accent or event.matches(QKeySequence.StandardKey.Paste)


def button_for(key: str, *layers: QWidget) -> Button | None:
    buttons = (
        one for layer in layers for one in layer.findChildren(Button) if key and one.key == key
    )
    return next((one for one in buttons if one.isVisibleTo(one.window()) and one.isEnabled()), None)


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
