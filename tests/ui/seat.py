"""A person at the table: taps and keys in, what can be seen out."""

import time
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.setting_up import ChangeSettings, PickGame
from dicetray.campaign.plan import plan_for
from dicetray.campaign.storage.store import Store
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller
from dicetray.ui.widgets.button import Button

CHARACTERS = """
Elf: sword 7, dodge 5, search 2, initiative 3, bow d6+1
Dwarf: axe 9, shield 6, open doors 2, strength 1, initiative 2
Thief: knife 4, dodge 8, search 3, stealth 4, initiative 2
Mage: staff 2, spell 11, initiative 1
"""
FOES = "Goblin x4: spear 3, dodge 2, initiative 1\nOgre: club 12, hide 6, damage 2d6, initiative 2"
PARTIES = Path(__file__).parents[1] / "parties"
LEFT = Qt.MouseButton.LeftButton


class Loaded(Random):
    """Dice and chips that come up as told, and fairly after that."""

    def __init__(self):
        super().__init__(1)
        self.faces = []

    def choice(self, faces):
        face = self.faces.pop(0) if self.faces else super().choice(faces)
        assert face in faces
        return face

    def sample(self, bowl, count):
        if not self.faces:
            return super().sample(bowl, count)
        return [self.choice(bowl) for _ in range(count)]


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4)[..., :3].astype(int)


class Seat:
    """The clock stands still until told to move, so no test depends on the machine's speed."""

    def __init__(self, folder=None, seed=None, size=(1280, 720), painter="plain"):
        self.now, self.taps = 100.0, 0
        self.campaign = Campaign(Store(folder), seed)
        self.campaign.source = Loaded()
        self.controller = Controller(self.campaign, lambda: self.now)
        self.window = Window(self.controller, painter)
        self.window.speaker.play = lambda *sound: None
        self.gm = self.window.gm
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        self.gm.odds.load_chart()
        self.window.second.start()
        self.settle()

    @property
    def state(self):
        return self.campaign.state

    @property
    def face(self):
        """The screen in use."""
        return self.window.face

    @property
    def request(self):
        return self.state.request

    @property
    def check(self):
        return plan_for(self.state, self.request).check

    @property
    def last(self):
        """The latest roll in the log."""
        return self.campaign.entry(self.campaign.store.ids[-1])

    def in_hand(self, name):
        who = self.state.characters.find(name).id
        return self.state.winnings.count_held(self.state.standing, who, "unspent", "dp")

    def send(self, *commands):
        """A short cut, for what the test is not about."""
        for command in commands:
            assert self.controller.send(command), self.said
        self.settle()

    def set_up(self, check):
        self.send(SetUpCheck(check))

    def settings(self, **changes):
        self.send(ChangeSettings(replace(self.state.settings, **changes)))

    @property
    def proof(self):
        return self.face.tray.showing.proof

    @property
    def rolls(self):
        return len(self.campaign.store.ids)

    @property
    def said(self):
        return self.window.notice.text() if self.window.notice.isVisible() else ""

    def load(self, *faces):
        self.campaign.source.faces = list(faces)

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def wait(self, seconds=3.0):
        self.now += seconds
        self.face.tray.advance()
        if self.window.second.screen:
            self.window.second.screen.tray.advance()
        self.settle()

    def until(self, done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, "it never happened"
            QTest.qWait(10)

    def buttons(self):
        layer = self.window.sheet or self.face
        return [button for button in layer.findChildren(Button) if button.isVisibleTo(layer)]

    def button(self, words):
        found = [one for one in self.buttons() if words in (one.text(), one.accessibleName())]
        assert found, f"no {words!r} among {[one.text() for one in self.buttons()]}"
        return found[0]

    def point(self, widget, at=None):
        """Where a widget's point is in the window, however the screen is turned."""
        at = widget.rect().center() if at is None else at
        if widget.window() is self.window:
            return widget.mapTo(self.window, at)
        view = self.window.rotated
        return view.mapTo(self.window, view.mapFromScene(widget.mapTo(view.face, at)))

    def press(self, at):
        QTest.mousePress(self.window.windowHandle(), LEFT, pos=at)

    def release(self, at):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, pos=at)
        self.settle()

    def touch(self, widget, at=None):
        """Through the window, so that whatever covers the widget gets the tap instead."""
        self.taps += 1
        point = self.point(widget, at)
        self.press(point)
        self.release(point)

    def double_tap(self, words):
        point, handle = self.point(self.button(words)), self.window.windowHandle()
        for delay in (1000, 100):
            QTest.mousePress(handle, LEFT, pos=point, delay=delay)
            QTest.mouseRelease(handle, LEFT, pos=point, delay=20)
            self.settle()
        QTest.mouseMove(handle, point, delay=1000)

    def tap(self, *labels):
        for words in labels:
            self.touch(self.button(words))

    def roll(self, *faces, button="Roll"):
        self.load(*faces)
        self.tap(button)
        self.wait()

    def flick(self, start, end, seconds=0.1):
        start, end = (self.point(self.face.tray, at) for at in (start, end))
        self.press(start)
        self.now += seconds
        self.release(end)

    def key(self, *names):
        for name in names:
            combination = QKeySequence(name)[0]
            handle = self.window.windowHandle()
            QTest.keyClick(handle, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, field, text):
        self.touch(field)
        field.selectAll()
        if text.isascii() and text.isprintable() and len(text) < 30:
            QTest.keyClicks(field, text)
        else:
            QApplication.clipboard().setText(text)
            field.paste()
        self.settle()

    def pick_row(self, row):
        rolls = self.gm.rolls
        self.touch(rolls.viewport(), rolls.visualRect(rolls.log.index(row)).center())

    def add_players(self, *names):
        self.tap("People")
        for name in names:
            self.type(self.window.sheet.name, name)
            self.tap("Add")
        self.tap("Close")

    def cast(self, characters=CHARACTERS, foes=FOES):
        """A party, and foes who are all in the scene."""
        self.send(AddCharacters(read_characters(characters)))
        for foe in read_characters(foes):
            self.send(AddCharacters((foe,), foes=True))

    def bring_party(self, game):
        """The full-size sheets of Donjon or the old school, with all of their foes in the scene."""
        (characters,) = PARTIES.glob(f"{game}.*")
        self.send(PickGame(game))
        self.cast(characters.read_text("utf-8"), (PARTIES / f"{game}-foes.txt").read_text("utf-8"))

    def count_taps(self, *labels):
        """Tap these, waiting for any dice, and say how many taps it took."""
        before = self.taps
        for words in labels:
            self.tap(words)
            self.wait()
        return self.taps - before

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.settle()
