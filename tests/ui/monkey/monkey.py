"""Someone who handles both windows at random, by mouse, keys and fingers."""

from collections import Counter

from PySide6.QtCore import QPoint, QVariantAnimation
from PySide6.QtGui import QCloseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QScrollArea

from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.games import shipped_keys
from dicetray.ui.sheets.keys import KEYS
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.field import NumberField
from tests.ui.hand import Hand
from tests.ui.monkey import texts

PRESSES = [
    key
    for group in KEYS.values()
    for keys in group
    for key in keys.split()
    if key not in ("…", "Ctrl+Q")
]
PRESSES += list("1234567890")
# Ways to the sheets that lie too deep to be met by chance, each after the key that starts it.
WALKS = (
    ("Ctrl+G", "Copy Sixes", "Keep"),
    ("Ctrl+G", "Edit Our Sixes", "Remove"),
    ("F10", "Dungeon", "Dungeons", "Go there"),
    ("F10", "Dungeon", "Ledger", "Take back"),
    ("F10", "Dungeon", "Dungeons", "None", "Encounter"),
)


class Monkey:
    """It knows the keys and a few walks, and prefers the buttons that it has tapped least."""

    def __init__(self, seat, luck):
        self.seat, self.window, self.luck, self.hand = seat, seat.window, luck, Hand(seat)
        self.done, self._tapped = Counter(), Counter()

    def step(self):
        """Does one thing, and returns it in words."""
        seat, sheet, handed = self.seat, self.window.sheet, self.seat.state.hand_over
        weights = {
            self.tap_a_button: 50,
            self.tap_anywhere: 3,
            self.press_a_key: 8,
            self.roll: 0 if sheet else 30 if handed else 10,
            self.enter_faces: 40 * (not sheet and seat.face.pad.isVisible()),
            self.pick_a_roll: 0 if sheet or handed else 1,
            self.write: (25 if sheet else 4) * bool(self._places_to_write()),
            self.leave_the_sheet: 8 * bool(sheet),
            self.hand_over: 0 if sheet or handed else 1,
            self.roll_on_a_table: 0 if sheet or handed else 1,
            self.change_game: 0 if sheet or handed else 1,
            self.walk_to_a_sheet: 0 if sheet or handed else 0.5,
            self.hold: 25 if handed else 1,
            self.slide: 2,
            self.flick: 1,
            self.use_several_fingers: 3,
            self.wait: 60 if seat.controller.in_air else 2,
            self.resize: 0.7,
            self.handle_the_players_screen: 1.5,
        }
        (action,) = self.luck.choices(list(weights), weights.values())
        self.done[action.__name__] += 1
        return f"{action.__name__} {action() or ''}"

    def tap_a_button(self):
        if not (button := self._a_button()):
            return None
        words = button.accessibleName()
        self._tap(self.seat.point(button))
        return words

    def tap_anywhere(self):
        self._tap(self._anywhere(self.window))

    def press_a_key(self):
        self.seat.key(key := self.luck.choice(PRESSES))
        return key

    def roll(self):
        self.seat.key("Space")

    def hand_over(self):
        self.seat.key("H", "Return")

    def roll_on_a_table(self):
        """And perhaps take what follows, which is on offer too briefly to be met by chance."""
        self.seat.key("Ctrl+T")
        words = self.tap_a_button()
        self.wait()
        self.seat.key(self.luck.choice(("K", "R", "Esc")))
        return words

    def change_game(self):
        """Each shipped game gets its share, with any of its rolls."""
        key = self.luck.choice(shipped_keys())
        roll = self.luck.choice(self.seat.state.game(key).rolls).name
        self.seat.controller.send(PickRoll(roll, key))
        self.seat.settle()
        self.seat.key("Return")
        return f"{key} {roll}"

    def walk_to_a_sheet(self):
        key, *labels = walk = self.luck.choice(WALKS)
        self.seat.key(key)
        for words in labels:
            for button in self.seat.buttons() if self.window.sheet else ():
                if words in (button.text(), button.accessibleName()):
                    button.click()
                    self.seat.settle()
                    break
        return walk

    def enter_faces(self):
        """A few of the faces of real dice, so that some entries are left half done."""
        pad = self.seat.face.pad
        for _ in range(self.luck.randint(1, 6)):
            if keys := [one for one in pad.findChildren(Button) if one.isVisible()]:
                self._tap(self.seat.point(self.luck.choice(keys)))

    def pick_a_roll(self):
        self._tap(self.seat.point(self.seat.gm.rolls, self._anywhere(self.seat.gm.rolls)))

    def write(self):
        place = self.luck.choice(self._places_to_write())
        name, is_box = place.accessibleName(), isinstance(place, QPlainTextEdit)
        fitting = texts.NUMBERS if isinstance(place, NumberField) else texts.fitting(name)
        text = self.luck.choice(fitting if self.luck.random() < 0.85 else texts.ANYTHING)
        place.setFocus()
        place.selectAll()
        if text.isdecimal():  # a number takes effect key by key
            QTest.keyClicks(place, text)
        else:
            QApplication.clipboard().setText(text)
            place.paste()
        self.seat.settle()
        if self.luck.random() < 0.7:
            self.seat.key("Ctrl+Return" if is_box else "Return")
        return f"{text[:40]!r} in {name}"

    def leave_the_sheet(self):
        self.seat.key("Esc")

    def hold(self):
        """A finger stays on a button, mostly for long enough."""
        holds = [one for one in self.seat.buttons() if isinstance(one, HoldButton)]
        if not (button := self.luck.choice(holds) if holds else self._a_button()):
            return None
        words, fills = button.accessibleName(), button.findChildren(QVariantAnimation)
        self.hand.press(button)
        self.seat.wait(self.luck.choice((0.3, 2, 10)))
        for fill in fills:
            if fill.state() == QVariantAnimation.State.Running and self.luck.random() < 0.8:
                fill.setCurrentTime(fill.duration())
        self.hand.lift()
        return words

    def slide(self):
        self.hand.press(self._anywhere(self.window))
        self.hand.slide(self.luck.randint(-300, 300), self.luck.randint(-300, 300))
        self.hand.lift()

    def flick(self):
        tray = self.seat.face.tray
        self.seat.flick(self._anywhere(tray), self._anywhere(tray))

    def use_several_fingers(self):
        """They land one after another, and lift in any order."""
        fingers, pressed = list(range(self.luck.randint(2, 4))), []
        for finger in fingers:
            button = self._a_button() if self.luck.random() < 0.8 else None
            pressed.append(button and button.accessibleName())
            where = button or self._anywhere(self.window)
            self.hand.press(where, finger, after=self.luck.choice((0.02, 0.4)))
        self.luck.shuffle(fingers)
        self.hand.lift(*fingers)
        return f"{pressed}, lifted {fingers}"

    def wait(self):
        self.seat.wait(self.luck.choice((0.2, 3, 10, 10)))
        if self.luck.random() < 0.1:
            self.seat.controller.rest()

    def resize(self):
        self.window.showNormal()
        self.seat.settle()
        self.window.resize(self.luck.randint(600, 1700), self.luck.randint(460, 1100))
        self.seat.settle()

    def handle_the_players_screen(self):
        second = self.window.second
        if not second.is_open:
            if not self.seat.state.hand_over:
                self.seat.settings(players_screen="")
                self.seat.settings(players_screen="window")
            return "open"
        what = self.luck.choice(("close", "resize", "Ctrl+B", "Ctrl+Shift+B"))
        if what == "close":  # as its title bar does; `close` would be the program's own doing
            QApplication.sendEvent(second.screen.windowHandle(), QCloseEvent())
        elif what == "resize":
            second.screen.resize(self.luck.randint(480, 1100), self.luck.randint(320, 900))
        else:
            self.seat.key(what)
        self.seat.settle()
        return what

    def _anywhere(self, widget):
        return QPoint(*(self.luck.randrange(max(side, 1)) for side in widget.size().toTuple()))

    def _tap(self, point):
        assert self.window.rect().contains(point), "a control is outside the window"
        if self.luck.random() < 0.5:
            self.hand.tap(point, after=self.luck.choice((0.1, 1, 1, 1)))
        else:
            self.seat.press(point)
            self.seat.release(point)

    def _a_button(self):
        """One that is scrolled into view, if it needs to be."""
        layer = self.window.sheet or self.seat.face
        offered = [one for one in self.window.notice.findChildren(Button) if one.isVisible()]
        buttons = [one for one in (*self.seat.buttons(), *offered) if one.isEnabled()]
        if not buttons:
            return None
        keys = [(type(layer), one.accessibleName()) for one in buttons]
        weights = [1 / (3 + self._tapped[key]) for key in keys]
        ((button, key),) = self.luck.choices(list(zip(buttons, keys, strict=True)), weights)
        self._tapped[key] += 1
        for area in layer.findChildren(QScrollArea):
            if area.isAncestorOf(button):
                area.ensureWidgetVisible(button)
        return button

    def _places_to_write(self):
        layer = self.window.sheet or self.seat.face
        places = (*layer.findChildren(QLineEdit), *layer.findChildren(QPlainTextEdit))
        return [one for one in places if one.isVisible() and not one.isReadOnly()]
