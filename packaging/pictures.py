"""Make every picture in the README and the manual, from the real window."""

import os
from datetime import datetime
from random import Random

from PIL import Image
from PySide6.QtGui import QImage

from dicetray.files import resource
from dicetray.mechanics import Check, Contest, Door, Initiative, Party, Pool
from dicetray.table.commands.characters import AddCharacter
from dicetray.table.commands.hand_over import HandOverTo
from dicetray.table.commands.rolling import RollSetUp
from dicetray.table.commands.setting_up import ChangeSettings, GoTo, SetUpCheck
from dicetray.table.state import Settings
from dicetray.table.storage.store import Store
from dicetray.table.table import Command, Table
from dicetray.ui.app.launch import application
from dicetray.ui.app.snapshot import settle
from dicetray.ui.app.window import Window
from dicetray.ui.controller import Controller

FOLDER = resource("manual", "pictures")
LARGEST_ANIMATION = 2_000_000
FRAME = 0.04  # seconds


class Studio:
    """A window whose clock moves only when told to."""

    def __init__(self) -> None:
        self.now = 0.0
        self.table = Table(Store(None), clock=lambda: datetime(2030, 1, 1, 20, 15))
        self.table.source = Random(11)
        self.controller = Controller(self.table, lambda: self.now)
        self.window = Window(self.controller)
        self.window.show()
        self.send(ChangeSettings(Settings(sound=False)))

    def frame(self) -> Image.Image:
        image = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        size = image.width(), image.height()
        return Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB")

    def keep(self, name: str) -> None:
        settle(self.window)
        # 256 colours look the same at a third of the size, and these go into the bundle.
        picture = self.frame()
        palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
        picture.quantize(palette=palette).save(FOLDER / f"{name}.png", optimize=True)

    def send(self, *commands: Command) -> None:
        for command in commands:
            if not self.controller.send(command):
                raise SystemExit(f"{command} was refused.")

    def roll(self, check: Check) -> None:
        self.send(SetUpCheck(check), RollSetUp())
        self.controller.land()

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
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    FOLDER.mkdir(exist_ok=True)
    studio = Studio()
    for a, b in ((6, 9), (14, 7), (11, 16)):
        studio.roll(Contest(a, b))
    studio.keep("contest")
    studio.send(SetUpCheck(Contest(21, 19)))
    studio.film("throw")
    studio.send(RollSetUp())
    studio.now += 0.45
    studio.keep("tumbling")
    while not studio.table.waiting():
        studio.roll(Door(Pool(ability=1, tools=1)))
    studio.keep("door")
    studio.send(SetUpCheck(Contest(11, 19)), GoTo("compare"))
    studio.keep("compare")
    studio.send(*map(AddCharacter, ("Elf", "Dwarf", "Thief")))
    parties = (Party("Elf", 3), Party("Dwarf", 2), Party("Thief", 4), Party("Goblins", 4))
    studio.roll(Initiative(parties, draw="bowl-20x5"))
    studio.keep("initiative")
    studio.send(SetUpCheck(Contest(11, 8, names=("Thief", "GM"))))
    studio.send(HandOverTo("Thief", "Across the chasm before the bridge falls"))
    studio.keep("handed-over")
    studio.window.close()


if __name__ == "__main__":
    main()
