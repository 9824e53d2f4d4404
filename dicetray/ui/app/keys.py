"""Keys. A key belongs to a button, and works exactly when that button can be tapped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.campaign.campaign import Command
from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.entering import EnterDice
from dicetray.campaign.commands.exploring import NextTurn, wandering_request
from dicetray.campaign.commands.fighting import EndFight, NewRound, StepBack, initiative_request
from dicetray.campaign.commands.log import UndoRoll
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import ChangeSettings, PickGame, PickRoll
from dicetray.campaign.inputs import foes_in
from dicetray.ui.link import Link
from dicetray.ui.screens.gm import GmScreen
from dicetray.ui.sheets.characters import CharactersSheet
from dicetray.ui.sheets.fight import JoinSheet
from dicetray.ui.sheets.games import GamesSheet
from dicetray.ui.sheets.hand_over import HandOverSheet
from dicetray.ui.sheets.help import ManualSheet
from dicetray.ui.sheets.keys import KeysSheet
from dicetray.ui.sheets.rolls import KeepRollSheet
from dicetray.ui.widgets.button import Button

# The rolls that have a digit of their own.
_BY_DIGIT = {
    "1": PickRoll("Test", "donjon"),
    "2": PickRoll("Skill", "old-school"),
    "3": PickRoll("Door", "old-school"),
    "6": PickRoll("Portal", "old-school"),
}


def gm_keys(link: Link, gm: GmScreen, in_air: bool) -> dict[str, Callable[[], object]]:
    """The keys of the GM's screen that have no button, or whose button may not be in view."""
    state = link.state()
    settings, request = state.settings, state.request.in_game
    foe = next(iter(foes_in(state, request)), GM)
    tabs = [key for key in state.tabs if state.game(key)] or [request.game]
    after = tabs.index(request.game) + 1 if request.game in tabs else 0
    commands: dict[str, Command] = {
        **_BY_DIGIT,
        "4": PickRoll(initiative_request(state).roll),
        "7": PickGame(tabs[after % len(tabs)]),
        "B": StepBack(),
        "M": RollRequest(wandering_request(secret=False)),
        "U": NextTurn(),
        "Shift+M": RollRequest(wandering_request(secret=True)),
        "Shift+R": EnterDice(),
        "Shift+V": Veil(foe, not state.is_veiled(foe)),
        "Ctrl+E": EndFight(),
        "Ctrl+I": ChangeSettings(replace(settings, instant=not settings.instant)),
        "Ctrl+M": ChangeSettings(replace(settings, sound=not settings.sound)),
        "Ctrl+N": NewRound(),
        "Ctrl+R": UndoRoll(),
    }
    return {
        **{key: partial(link.send, command) for key, command in commands.items()},
        "?": lambda: KeysSheet(link).open(),
        "F1": lambda: ManualSheet(link).open(),
        "H": lambda: HandOverSheet(link).open(),
        "J": lambda: JoinSheet(link).open(),
        "K": gm.press_what_follows,
        "V": gm.odds.next_view,
        "Ctrl+C": gm.roll_actions.copy,
        "Ctrl+F": lambda: CharactersSheet(link, foes=True).open(),
        "Ctrl+G": lambda: GamesSheet(link).open(),
        "Ctrl+S": lambda: KeepRollSheet(link).open(),
        "Del": gm.roll_actions.strike,
        "Left": lambda: gm.odds.step(-1),
        "Right": lambda: gm.odds.step(1),
        "Esc": gm.window().setFocus,
        "Space": gm.gold.click if gm.gold and not in_air else link.land,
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
