"""An evening's play, and a whole night's, which has every kind of roll and every stored field."""

from dataclasses import replace
from datetime import UTC, datetime

from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.table.character_text import read_characters
from dicetray.table.commands.characters import (
    AddCharacter,
    AddCharacters,
    MarkHere,
    UseOwnDice,
    Veil,
)
from dicetray.table.commands.contest import EveryoneContests, NameSide, SetDp, UseNumber
from dicetray.table.commands.entering import EnterDice, EnterFace
from dicetray.table.commands.exploring import Fight, NextTurn, SetChecks, SetEncounters
from dicetray.table.commands.hand_over import EndHandOver, Face, HandOverTo
from dicetray.table.commands.initiative import DropOut, Join, NextAction
from dicetray.table.commands.ledger import PayForMap, SetBounty, ShareTreasure, Spend
from dicetray.table.commands.log import Strike
from dicetray.table.commands.rolling import Choose, RollAside, RollSetUp
from dicetray.table.commands.saved import SaveRoll
from dicetray.table.commands.setting_up import ChangeSettings, GoTo, SetSecret, SetUp, SetUpCheck
from dicetray.table.commands.successes import Carry, SpendSuccess
from dicetray.table.commands.tables import KeepTable, ShowTable
from dicetray.table.modes.delve import DelveSetup
from dicetray.table.modes.skill import SkillSetup
from dicetray.table.modes.table import TableSetup
from dicetray.table.state import Settings
from dicetray.table.table import Table


class Loaded:
    """A source whose dice show the given faces, in turn, and then their first."""

    def __init__(self, *faces):
        self._faces = iter(faces)

    def choice(self, faces):
        face = next(self._faces, faces[0])
        assert face in faces
        return face

    def sample(self, bowl, chips):
        return [next(self._faces, chip) for chip in bowl[:chips]]


def loaded(table, *faces):
    table.source = Loaded(*faces)
    return table


def do(table, *commands):
    for command in commands:
        table.apply(command)
    return table


def roll(table, *faces):
    """Roll what is set up, with these faces if any are given."""
    (loaded(table, *faces) if faces else table).apply(RollSetUp())
    return table.shown()


def who(table, name):
    return table.state.characters.find(name).id


def force(table, **fields):
    """Set fields of the state that would take many commands to reach."""
    table.store.save(replace(table.state, **fields))


def play_an_evening(store):
    table = Table(store, seed=1, clock=lambda: datetime(2026, 1, 2, 20, 30, tzinfo=UTC))

    def play(check, *faces, secret=False):
        roll(do(table, SetUpCheck(check), SetSecret(secret)), *faces)

    do(table, *map(AddCharacter, ("Zoë", "Bo", "Away")))
    do(table, AddCharacters(read_characters("Zoë: sword 7, bow d6+1")))
    do(table, AddCharacters(read_characters("Rat x3: bite 2\nOgre: club 9"), foes=True))
    do(table, MarkHere(who(table, "Away"), False))
    play(Contest(11, 4, names=("Zoë", "GM")), 17, 9, 2, 14, 5)
    play(Contest(2, 2, method="flat", tie="coin", names=("Zoë", "Bo")), 5, 5, 2)
    play(Contest(1, 1, method="pools", names=("Zoë", "Bo")), 3, 4)
    do(table, Strike(3))
    play(Skill(Pool(tools=1), name="Climb"), 6, 2)
    play(Skill(Pool(specialist=2), classic=True, printed=True), 4, secret=True)
    play(Door(Pool()), 4)
    do(loaded(table, 1, 3), Choose("force"))
    do(loaded(table, 2), RollAside(Wandering()))
    parties = (Party("Zoë", 2), Party("Orcs", 1))
    play(Initiative(parties), 3, 2, 12)  # to be cut short
    play(Initiative(parties, draw="bowl-100"), 40, 90, 70)
    do(loaded(table, 55), Join("Bo", 1), NextAction(), DropOut(who(table, "Orcs")))
    roll(do(table, GoTo("delve"), SetUp(DelveSetup(("The Pit", "Château d'If")))), 2)
    play(Dice("2d6!+1 sword", 9, "at-least"), 6, 3, 1)
    do(table, SetSecret(True), SaveRoll("Sword", who(table, "Zoë")))
    do(table, SetBounty(3, 7), PayForMap(), Spend(who(table, "Bo"), 4), SetBounty(2, 7))
    do(table, ChangeSettings(Settings("light", False, True)), Carry(who(table, "Bo")))
    do(table, SetUpCheck(Door(Pool(ability=1), retry=True)))
    force(table, secret=True)
    do(table, HandOverTo("Bo", "The vault"), Face(1))
    roll(table, 5, 2, 4)
    return table


def play_all_night(store):
    table = do(play_an_evening(store), Choose("leave"), EndHandOver())
    zoe, rat = who(table, "Zoë"), who(table, "Rat")
    do(table, KeepTable("Lair", "d4\n1-3 d2 rats\n4 Nothing"), SetEncounters("The Pit", "Lair"))
    roll(do(table, ShowTable("Lair"), SetUp(TableSetup("Lair", -1))), 2, 2)
    do(table, Fight(table.shown().id), NextAction(), Veil((rat,), True), UseOwnDice(zoe, True))
    do(table, GoTo("skill"), SetUp(SkillSetup(people=table.state.characters.here())))
    do(table, EnterDice(), EnterFace(6), EnterFace(1), ShareTreasure(5), SetBounty(4, 7))
    roll(do(table, GoTo("contest"), NameSide(0, "Bo"), NameSide(1, "Rat"), SetDp(0, 1)), 20, 2, 1)
    do(table, SpendSuccess(who(table, "Bo"), "dp", zoe), SpendSuccess(who(table, "Bo"), "fact"))
    do(table, EveryoneContests(), UseNumber(0, "sword"), SetChecks(1, True), NextTurn())
    do(table, ChangeSettings(Settings("light", False, True, "HDMI-1", True, 3, True, "plain")))
    do(table, GoTo("door"))
    force(table, secret=True)
    roll(do(table, HandOverTo("Bo", "The last door")), 5, 2, 4)
    return table
