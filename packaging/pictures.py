"""Make every picture in the README and the manual, from the real window with shaded dice."""

import os
import sys
from datetime import datetime
from random import Random

from PIL import Image, ImageOps
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Campaign, Command
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters, Veil
from dicetray.campaign.commands.contest import TakeSide
from dicetray.campaign.commands.initiative import NextAction
from dicetray.campaign.commands.pools import FillPool
from dicetray.campaign.commands.rolling import Choose, RollSetUp
from dicetray.campaign.commands.setting_up import ChangeSettings, GoTo, SetUpCheck
from dicetray.campaign.modes.door import DoorSetup
from dicetray.campaign.state import Settings
from dicetray.campaign.storage.store import Store
from dicetray.files import resource
from dicetray.mechanics import Contest
from dicetray.ui.app.launch import application
from dicetray.ui.app.second_screen import WINDOW
from dicetray.ui.app.snapshot import settle
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller

FOLDER = resource("manual", "pictures")
LARGEST_ANIMATION = 2_000_000
FRAME = 0.04  # seconds
PARTY = """
Elf: sword 11, dodge 5, search 2, initiative 3, bow d6+1
Dwarf: axe 9, shield 6, open doors 2, initiative 2
Thief: knife 4, dodge 8, search 3, initiative 2
"""
FOES = "Ogre: club 16, hide 6, initiative 2", "Goblin x3: spear 3, initiative 1"


class Studio:
    """A window whose clock moves only when told to."""

    def __init__(self) -> None:
        self.now = 0.0
        self.campaign = Campaign(Store(None), clock=lambda: datetime(2030, 1, 1, 20, 15))
        self.campaign.source = Random(11)
        self.controller = Controller(self.campaign, lambda: self.now)
        self.window = Window(self.controller, "shaded")
        self.window.show()
        self.window.painter_choice.start(self.campaign.state.settings.painter)
        if not self.window.painter_choice.renderer:
            raise SystemExit(self.window.painter_choice.why_plain)
        self.send(ChangeSettings(Settings(sound=False)))

    def frame(self, widget: QWidget | None = None) -> Image.Image:
        image = (
            (widget or self.window).grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        )
        size = image.width(), image.height()
        return Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB")

    def keep(self, name: str, widget: QWidget | None = None) -> None:
        settle(self.window)
        # Six bits of each colour look the same and pack smaller, and these go into the bundle.
        ImageOps.posterize(self.frame(widget), 6).save(FOLDER / f"{name}.png", optimize=True)

    def send(self, *commands: Command) -> None:
        for command in commands:
            if not self.controller.send(command):
                raise SystemExit(f"{command} was refused.")

    def roll(self, *commands: Command) -> None:
        self.send(*commands, RollSetUp())
        self.controller.land()

    def who(self, name: str) -> int:
        return self.campaign.state.characters.called(name)[1].id

    def film(self, name: str) -> None:
        settle(self.window)
        frames = [self.frame()]
        self.send(RollSetUp())
        while self.controller.in_air:
            self.now += FRAME
            self.window.gm.tray.advance()
            frames.append(self.frame())
        frames = [frame.resize((880, 495), Image.Resampling.LANCZOS) for frame in frames]
        # One palette and no dither, so that each frame need hold only what has moved.
        colours = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (
            frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames
        )
        times = [900, *[round(1000 * FRAME)] * (len(rest) - 1), 2600]
        path = FOLDER / f"{name}.gif"
        first.save(path, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
        if path.stat().st_size > LARGEST_ANIMATION:
            raise SystemExit(f"{path} is over {LARGEST_ANIMATION:,} bytes.")


def main() -> None:
    if sys.platform == "linux":  # elsewhere, offscreen has no OpenGL
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    FOLDER.mkdir(exist_ok=True)
    studio = Studio()
    studio.send(SetUpCheck(Contest(11, 19)), GoTo("compare"))
    studio.keep("compare")
    studio.send(AddCharacters(read_characters(PARTY)))
    studio.send(*(AddCharacters(read_characters(foe), foes=True) for foe in FOES))
    elf, dwarf, ogre = map(studio.who, ("Elf", "Dwarf", "Ogre"))
    while not studio.campaign.waiting():
        studio.roll(GoTo("door"), FillPool(DoorSetup(), dwarf))
    studio.keep("door")
    studio.send(Choose("force"))
    studio.roll(GoTo("initiative"))
    studio.send(NextAction(), NextAction())
    studio.keep("initiative")
    studio.send(GoTo("contest"))
    while studio.campaign.state.countdown and studio.campaign.state.countdown.actor() != elf:
        studio.roll()
        studio.send(NextAction())
    studio.send(TakeSide(1, ogre))
    studio.film("throw")
    studio.keep("contest")
    studio.window.second.start(WINDOW)
    if screen := studio.window.second.screen:
        screen.resize(studio.window.size())
        studio.roll(Veil((ogre,), True))
        studio.keep("players", screen)
    studio.window.close()


if __name__ == "__main__":
    main()
