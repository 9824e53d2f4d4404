"""The log and the recaps, in nights of 100 rolls from every shipped game."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import PickPeople, PickRoll, SetChoice
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.state import State
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.files import FILE_NAME
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import Audience, screen_view
from tests.benchmarks.crowd import button
from tests.benchmarks.measure import milliseconds, real_window, report
from tests.benchmarks.window import idle, painted
from tests.campaign.evening import do
from tests.campaign.two_nights import an_answer, attempt, sheet_of

NIGHT = 100  # rolls
NIGHTS_PLAYED = 50  # the later nights repeat these
GAMES = ("donjon", "old-school", "fifth-edition", *shipped_keys())


def play_nights():
    """The characters and the rolls of some nights of play. Each night has new numbers."""
    campaign, luck = Campaign(Store(None), seed=1), Random(1)
    for night in range(NIGHTS_PLAYED):
        for name in ("Elf", "Dwarf", "Thief", "Mage"):
            do(campaign, AddCharacters(sheet_of(name, luck)))
        for name in ("Ogre", "Goblin x4"):
            do(campaign, AddCharacters(sheet_of(name, luck), foes=True))
        while len(campaign.store.ids) < NIGHT * (night + 1):
            play_an_action(campaign, GAMES[night % len(GAMES)], luck)
    return campaign.state.characters, list(campaign.store.entries())


def play_an_action(campaign, key, luck):
    """Someone makes a roll, most often an attack, and then whatever follows from it."""
    state, rolls = campaign.state, campaign.state.game(key).rolls
    (roll,) = luck.choices(rolls, [4 if one.action else 1 for one in rolls])
    players, foes = state.characters.present_ids(), state.scene.ids()
    attempt(campaign, PickRoll(roll.name, key))
    attempt(campaign, PickPeople(luck.choice([players, *zip(players + foes)])))
    if (inputs := inputs_of(campaign.state, campaign.state.request)) and luck.random() < 0.3:
        asked = luck.choice(inputs)
        attempt(campaign, SetChoice(asked.key, an_answer(asked, luck)))
    attempt(campaign, RollRequest())
    attempt(campaign, Choose("force"))
    for follow_up in screen_view(campaign, Audience.GM).follow_ups[:1]:
        attempt(campaign, follow_up.command)


def fill(folder, characters, played, rolls):
    dusk = datetime(2030, 1, 1, 20).astimezone()
    times = (dusk + timedelta(days=n // NIGHT, minutes=n % NIGHT) for n in range(rolls))
    entries = (
        replace(played[n % len(played)], id=n + 1, time=time.isoformat())
        for n, time in enumerate(times)
    )
    with closing(Database(folder / FILE_NAME, writing=True)) as database:
        database.write(State(characters=characters), None, entries)


def run():
    characters, played = play_nights()
    with TemporaryDirectory() as spare:
        fill(Path(spare), characters, played, 50_000)
        command = [sys.executable, "-m", "dicetray", "recap", "--data-dir", spare]
        waited = milliseconds(partial(subprocess.check_output, command))
        report("`recap` of all nights, 50,000 rolls", waited / 1000, " s", 10)
    with TemporaryDirectory() as spare:
        fill(Path(spare), characters, played, 100_000)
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
