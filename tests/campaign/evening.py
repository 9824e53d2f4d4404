"""An evening's play, and a whole night's, which has every kind of roll and every stored field."""

from dataclasses import replace
from datetime import UTC, datetime

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import (
    AddCharacter,
    AddCharacters,
    MarkHere,
    UseOwnDice,
    Veil,
)
from dicetray.campaign.commands.contest import EveryoneContests, NameSide, SetDp, UseNumber
from dicetray.campaign.commands.entering import EnterDice, EnterFace
from dicetray.campaign.commands.exploring import Fight, NextTurn, SetChecks, SetEncounters
from dicetray.campaign.commands.games import KeepGame
from dicetray.campaign.commands.hand_over import EndHandOver, Face, HandOverTo
from dicetray.campaign.commands.initiative import DropOut, Join, NextAction
from dicetray.campaign.commands.ledger import PayForMap, SetBounty, ShareTreasure, Spend
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose, RollAside, RollSetUp
from dicetray.campaign.commands.saved import SaveRoll
from dicetray.campaign.commands.setting_up import ChangeSettings, GoTo, SetSecret, SetUp, SetUpCheck
from dicetray.campaign.commands.successes import Carry, SpendSuccess
from dicetray.campaign.commands.tables import KeepTable, ShowTable
from dicetray.campaign.modes.delve import DelveSetup
from dicetray.campaign.modes.skill import SkillSetup
from dicetray.campaign.modes.table import TableSetup
from dicetray.campaign.state import Settings
from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.mechanics.dungeon.wandering import Wandering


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


def loaded(campaign, *faces):
    campaign.source = Loaded(*faces)
    return campaign


def do(campaign, *commands):
    for command in commands:
        campaign.apply(command)
    return campaign


def roll(campaign, *faces):
    """Roll what is set up, with these faces if any are given."""
    (loaded(campaign, *faces) if faces else campaign).apply(RollSetUp())
    return campaign.shown()


def who(campaign, name):
    return campaign.state.characters.find(name).id


def force(campaign, **fields):
    """Set fields of the state that would take many commands to reach."""
    campaign.store.save(replace(campaign.state, **fields))


def play_an_evening(store):
    campaign = Campaign(store, seed=1, clock=lambda: datetime(2026, 1, 2, 20, 30, tzinfo=UTC))

    def play(check, *faces, secret=False):
        roll(do(campaign, SetUpCheck(check), SetSecret(secret)), *faces)

    do(campaign, *map(AddCharacter, ("Zoë", "Bo", "Away")))
    do(campaign, AddCharacters(read_characters("Zoë: sword 7, bow d6+1")))
    do(campaign, AddCharacters(read_characters("Rat x3: bite 2\nOgre: club 9"), foes=True))
    do(campaign, MarkHere(who(campaign, "Away"), False))
    play(Contest(11, 4, names=("Zoë", "GM")), 17, 9, 2, 14, 5)
    play(Contest(2, 2, method="flat", tie="coin", names=("Zoë", "Bo")), 5, 5, 2)
    play(Contest(1, 1, method="pools", names=("Zoë", "Bo")), 3, 4)
    do(campaign, Strike(3))
    play(Skill(Pool(tools=1), name="Climb"), 6, 2)
    play(Skill(Pool(specialist=2), classic=True, printed=True), 4, secret=True)
    play(Door(Pool()), 4)
    do(loaded(campaign, 1, 3), Choose("force"))
    do(loaded(campaign, 2), RollAside(Wandering()))
    parties = (Party("Zoë", 2), Party("Orcs", 1))
    play(Initiative(parties), 3, 2, 12)  # to be cut short
    play(Initiative(parties, draw="bowl-100"), 40, 90, 70)
    do(loaded(campaign, 55), Join("Bo", 1), NextAction(), DropOut(who(campaign, "Orcs")))
    roll(do(campaign, GoTo("delve"), SetUp(DelveSetup(("The Pit", "Château d'If")))), 2)
    play(Dice("2d6!+1 sword", 9, "at-least"), 6, 3, 1)
    do(campaign, SetSecret(True), SaveRoll("Sword", who(campaign, "Zoë")))
    do(campaign, SetBounty(3, 7), PayForMap(), Spend(who(campaign, "Bo"), 4), SetBounty(2, 7))
    do(campaign, ChangeSettings(Settings("light", False, True)), Carry(who(campaign, "Bo")))
    do(campaign, SetUpCheck(Door(Pool(ability=1), retry=True)))
    force(campaign, secret=True)
    do(campaign, HandOverTo("Bo", "The vault"), Face(1))
    roll(campaign, 5, 2, 4)
    return campaign


def play_all_night(store):
    campaign = do(play_an_evening(store), Choose("leave"), EndHandOver())
    zoe, rat = who(campaign, "Zoë"), who(campaign, "Rat")
    do(campaign, KeepTable("Lair", "d4\n1-3 d2 rats\n4 Nothing"), SetEncounters("The Pit", "Lair"))
    do(campaign, KeepGame('name = "Coins"\n[rolls.Toss]\ndice = { total = "d2" }'))
    roll(do(campaign, ShowTable("Lair"), SetUp(TableSetup("Lair", -1))), 2, 2)
    do(
        campaign,
        Fight(campaign.shown().id),
        NextAction(),
        Veil((rat,), True),
        UseOwnDice(zoe, True),
    )
    do(campaign, GoTo("skill"), SetUp(SkillSetup(people=campaign.state.characters.here())))
    do(campaign, EnterDice(), EnterFace(6), EnterFace(1), ShareTreasure(5), SetBounty(4, 7))
    roll(
        do(campaign, GoTo("contest"), NameSide(0, "Bo"), NameSide(1, "Rat"), SetDp(0, 1)), 20, 2, 1
    )
    do(
        campaign,
        SpendSuccess(who(campaign, "Bo"), "dp", zoe),
        SpendSuccess(who(campaign, "Bo"), "fact"),
    )
    do(campaign, EveryoneContests(), UseNumber(0, "sword"), SetChecks(1, True), NextTurn())
    do(campaign, ChangeSettings(Settings("light", False, True, "HDMI-1", True, 3, True, "plain")))
    do(campaign, GoTo("door"))
    force(campaign, secret=True)
    roll(do(campaign, HandOverTo("Bo", "The last door")), 5, 2, 4)
    return campaign
