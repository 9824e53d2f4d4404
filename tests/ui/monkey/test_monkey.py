"""Random handling of both windows: 20,000 steps with DICETRAY_LONG=1, others with DICETRAY_SEED."""

import os
import pkgutil
import sys
from collections import deque
from contextlib import closing
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QFileDialog

from dicetray.campaign import commands
from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.checks import SetUpCheck, SetUpGameRoll
from dicetray.campaign.commands.ledger import ShareTreasure
from dicetray.campaign.commands.setting_up import PickPeople
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.storage.store import Store
from dicetray.ui.widgets.button import HoldButton
from tests.campaign.storage.folders import campaign_1_in, held
from tests.ui.monkey.monkey import Monkey
from tests.ui.monkey.texts import TABLES
from tests.ui.monkey.witness import Witness

LONG = bool(os.environ.get("DICETRAY_LONG"))
STEPS = 20_000 if LONG else 300
SEED = int(os.environ.get("DICETRAY_SEED", "1"))


def window_commands():
    """Every command but those that only snapshots and the self-test send."""
    found = pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")
    members = (one for module in found for one in vars(import_module(module.name)).values())
    kinds = {one for one in members if isinstance(one, type) and issubclass(one, Command)}
    return {one for one in kinds if not one.__subclasses__()} - {SetUpCheck, SetUpGameRoll}


@pytest.fixture
def witness(sit, tmp_path, monkeypatch):
    """A night that is under way, with a veiled foe and a screen for the players."""
    monkeypatch.setattr("dicetray.ui.system.wake_lock._hold", lambda release: None)
    monkeypatch.setattr(HoldButton, "HOLD_MS", 10**9)  # a hold ends when the monkey says so
    seat = sit(tmp_path / "data", seed=SEED)
    seat.campaign.source.seed(SEED)
    seat.bring_party("donjon")
    seat.cast()  # some of them have numbers for the other games too
    ogre = seat.state.characters.find("Ogre").id
    seat.send(Veil(ogre, True), PickPeople((ogre,)), ShareTreasure(103), KeepTable("", TABLES[0]))
    seat.settings(players_screen="window")
    return Witness(seat)


def answer_file_dialogs(witness, luck, folder, monkeypatch):
    """Restore is offered every backup so far, a campaign in format 1, a text file, and Cancel."""
    old, text = campaign_1_in(folder / "old"), folder / "notes.sqlite"
    text.write_text("No table")
    with closing(Store(campaign_1_in(folder / "upgraded").parent)) as upgraded:
        witness.backups[old] = held(upgraded)

    def to_save(parent, title, suggested, kinds):
        return luck.choice([str(folder / Path(suggested).name)] * 5 + [""]), ""

    def to_open(*_):
        latest = list(witness.backups)[-1]
        return str(luck.choice([*witness.backups, *[latest] * 5, text, ""])), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", to_save)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", to_open)


def test_rough_handling_breaks_nothing_tells_nothing_and_loses_nothing(
    witness, tmp_path, monkeypatch
):
    seat, luck, raised, trail = witness.seat, Random(SEED), [], deque(maxlen=25)
    answer_file_dialogs(witness, luck, tmp_path, monkeypatch)
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: raised.append(error))
    monkey = Monkey(seat, luck)
    for number in range(STEPS):
        try:
            trail.append(f"{number}: {monkey.step()}")
            if raised:
                raise raised[0]
            witness.check()
            if number % 1000 == 999:
                print(number + 1, "steps", flush=True)
        except Exception as error:
            error.add_note("\n".join((f"Seed {SEED}, at {seat.request}, after:", *trail)))
            raise
    if seat.window.sheet:
        seat.window.sheet.dismiss()  # which may add what was typed in it
    in_memory = held(seat.campaign.store)
    seat.window.close()
    with closing(Store(seat.campaign.store.folder, tmp_path / "data")) as stored:
        assert (held(stored), stored.notice, raised) == (in_memory, "", [])
    applied = {kind.__name__: times for kind, times in witness.applied.most_common()}
    print(monkey.done, applied, witness.seen, witness.rolled, sep="\n")
    assert len(applied) > 15 and witness.seen["veiled or secret rolls"]
    if LONG:
        # Chance leaves a few commands out of each run, and different ones each time.
        unmet = {one.__name__ for one in window_commands()} - set(applied)
        print("Not met:", unmet)
        assert len(unmet) <= 5, unmet
        games = map(seat.state.game, shipped_keys())
        rolls = {(game.name, one.name) for game in games for one in game.rolls}
        assert rolls - set(witness.rolled) == set()
        assert len(+witness.seen) == 5, "some invariant never had anything to judge"
