"""An evening's play with every kind of roll, which leaves no field of the state at its default."""

from dataclasses import replace
from datetime import UTC, datetime

from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.table.character_text import read_characters
from dicetray.table.commands.characters import AddCharacter, AddCharacters, MarkHere
from dicetray.table.commands.entering import EnterDice, EnterFace
from dicetray.table.commands.hand_over import Face, HandOverTo
from dicetray.table.commands.initiative import DropOut, Join, NextAction
from dicetray.table.commands.ledger import PayForMap, SetBounty, Spend
from dicetray.table.commands.log import Strike
from dicetray.table.commands.rolling import Choose, RollAside, RollSetUp
from dicetray.table.commands.saved import SaveRoll
from dicetray.table.commands.setting_up import ChangeSettings, GoTo, SetSecret, SetUp, SetUpCheck
from dicetray.table.commands.successes import Carry
from dicetray.table.modes.delve import DelveSetup
from dicetray.table.modes.skill import SkillSetup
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
    do(table, GoTo("skill"), SetUp(SkillSetup(people=table.state.characters.here())))
    do(
        table,
        EnterDice(),
        EnterFace(6),
        EnterFace(1),
        GoTo("dice"),
        SetUpCheck(Skill(Pool(tools=1))),
    )
    do(table, GoTo("dice"), SetSecret(True), SaveRoll("Sword", who(table, "Zoë")))
    do(table, SetBounty(3, 7), PayForMap(), Spend(who(table, "Bo"), 4), SetBounty(2, 7))
    do(table, ChangeSettings(Settings("light", False, True)), Carry(who(table, "Bo")))
    do(table, SetUpCheck(Door(Pool(ability=1), retry=True)))
    force(table, secret=True)
    do(table, HandOverTo("Bo", "The vault"), Face(1))
    roll(table, 5, 2, 4)
    return table
