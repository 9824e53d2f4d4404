"""Make every picture in the README and the manual, from the real window with shaded dice."""

import os
import sys
from datetime import datetime
from pathlib import Path
from random import Random

from PIL import Image, ImageOps
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Campaign, Command
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters, VeilAll
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.fighting import NewRound, NextAction
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import ChangeSettings, PickPeople, PickRoll, SetChoice
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import Settings
from dicetray.campaign.storage.store import Store
from dicetray.files import resource
from dicetray.mechanics import Contest
from dicetray.mechanics.games import Sum
from dicetray.ui.app.launch import application
from dicetray.ui.app.second_screen import WINDOW
from dicetray.ui.app.snapshot import settle
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.compare import CompareSheet

FOLDER = resource("manual", "pictures")
LARGEST_ANIMATION = 2_000_000
FRAME = 0.04  # seconds
PARTIES = Path(__file__).parents[1] / "tests" / "parties"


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
        self.send(*commands, RollRequest())
        self.controller.land()

    def who(self, name: str) -> int:
        return self.campaign.state.characters.find_or_add(name)[1].id

    def bring(self, characters: str, foes: str) -> None:
        """Add a party, and put its foes in the scene."""
        party, bestiary = (
            read_characters((PARTIES / name).read_text("utf-8")) for name in (characters, foes)
        )
        self.send(AddCharacters(party), *(AddCharacters((one,), foes=True) for one in bestiary))

    def go_to_turn(self, name: str) -> None:
        self.send(NewRound())
        while not (count := count_of(self.campaign.state)) or count.up != self.who(name):
            self.send(NextAction())
            self.controller.land()

    def film(self, name: str) -> None:
        settle(self.window)
        frames = [self.frame()]
        self.send(RollRequest())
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
    studio.send(SetUpCheck(Contest(11, 19)))
    (compare := CompareSheet(studio.window.link)).open()
    studio.keep("compare")
    compare.dismiss()

    studio.bring("old-school.tsv", "old-school-foes.txt")
    studio.send(PickRoll("Door", "old-school"))
    while not studio.campaign.waiting():
        studio.roll()
    studio.keep("door")
    studio.send(Choose("leave"))
    studio.go_to_turn("Skeletons")
    studio.roll()
    while not studio.window.gm.roll_actions.urgent_button():
        studio.roll()
    studio.keep("old-school")
    studio.window.close()

    studio = Studio()
    studio.bring("donjon.txt", "donjon-foes.txt")
    studio.send(PickRoll("Attack", "donjon"))
    studio.go_to_turn("Dwarf")
    studio.send(PickPeople((studio.who("Ogre"),)), PickRoll("Damage"))
    studio.send(SetChoice("dp", Sum(("virility", "greataxe"))))
    studio.send(SetChoice("target.dp", Sum(("wherewithal", "thick hide"))), PickRoll("Attack"))
    studio.send(SetChoice("dp", Sum(("adroitness", "hit things with axes"), 3)))
    studio.keep("card")
    studio.window.gm.card.put_away()
    studio.campaign.source = Random(5)  # a hit
    studio.film("throw")
    studio.window.second.start(WINDOW)
    if screen := studio.window.second.screen:
        screen.resize(studio.window.size())
        studio.roll(VeilAll(True))
        studio.keep("players", screen)
    studio.window.close()


if __name__ == "__main__":
    main()
