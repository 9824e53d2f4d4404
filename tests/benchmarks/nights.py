"""The log and a recap, among 100,000 rolls in nights of 100."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.setting_up import SetUpCheck
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.files import FILE_NAME
from dicetray.campaign.storage.store import Store
from dicetray.campaign.winnings import Winnings
from dicetray.mechanics import Contest
from tests.benchmarks.crowd import button
from tests.benchmarks.measure import milliseconds, real_window, report
from tests.benchmarks.window import idle, painted
from tests.campaign.evening import do, roll


def fill(folder):
    campaign, luck = do(Campaign(Store(None)), *map(AddCharacter, ("Elf", "Dwarf"))), Random(1)
    for _ in range(200):
        names = luck.choice(("Elf", "Dwarf")), "Ogre"
        roll(
            do(campaign, SetUpCheck(Contest(luck.randint(1, 25), luck.randint(1, 25), names=names)))
        )
    kinds, dusk = list(campaign.store.entries()), datetime(2030, 1, 1, 20).astimezone()
    times = (dusk + timedelta(days=n // 100, minutes=n % 100) for n in range(100_000))
    entries = (
        replace(luck.choice(kinds), id=n, time=time.isoformat()) for n, time in enumerate(times, 1)
    )
    with closing(Database(folder / FILE_NAME, writing=True)) as database:
        database.write(replace(campaign.state, last=None, winnings=Winnings()), None, entries)


def run():
    with TemporaryDirectory() as spare:
        fill(Path(spare))
        with real_window(Path(spare)) as window:
            idle(3)  # the day's backup
            report(
                "The log opens, among 100,000 rolls",
                milliseconds(painted, button(window, "Log").click),
                " ms",
                200,
            )
            sheet = window.sheet
            sheet.text.setText("a word that is nowhere")
            report("A search that finds nothing", milliseconds(painted, sheet.rebuild), " ms")
            sheet.text.clear()
            idle(0.5)
            report(
                "A recap opens", milliseconds(painted, button(window, "Recap").click), " ms", 200
            )
