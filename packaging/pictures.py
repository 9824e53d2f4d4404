"""Make every picture in the README and the manual, from the real window."""

import os
from datetime import datetime
from random import Random

from PIL import Image
from PySide6.QtGui import QImage

from dicetray.files import resource
from dicetray.mechanics import Contest, Door, Party, Pool
from dicetray.table import edits
from dicetray.table.storage.store import Store
from dicetray.table.table import Table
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
        self.play = Controller(self.table, lambda: self.now)
        self.window = Window(self.play)
        self.window.show()
        self.play.settings(sound=False)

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

    def roll(self, **setup: object) -> None:
        self.play.set_up(**setup)
        self.play.roll()
        self.play.land()

    def film(self, name: str) -> None:
        settle(self.window)
        frames = [self.frame()]
        self.play.roll()
        while self.play.in_air:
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
    play, table = studio.play, studio.table
    for a, b in ((6, 9), (14, 7), (11, 16)):
        studio.roll(contest=Contest(a, b))
    studio.keep("contest")
    play.set_up(contest=Contest(21, 19))
    studio.film("throw")
    play.roll()
    studio.now += 0.45
    studio.keep("tumbling")
    while not table.waiting():
        studio.roll(mode="door", door=Door(Pool(ability=1, tools=1)))
    studio.keep("door")
    play.set_up(mode="compare", contest=Contest(11, 19))
    studio.keep("compare")
    for name in ("Elf", "Dwarf", "Thief"):
        play.edit(edits.add_player, name)
    parties = (Party("Elf", 3), Party("Dwarf", 2), Party("Thief", 4), Party("Goblins", 4))
    studio.roll(mode="initiative", parties=parties, draw="bowl-20x5")
    studio.keep("initiative")
    play.set_up(mode="contest", contest=Contest(11, 8, names=("Thief", "GM")))
    play.act(table.hand_over, "Thief", "Across the chasm before the bridge falls")
    studio.keep("handed-over")
    studio.window.close()


if __name__ == "__main__":
    main()
