"""An evening's play, and a whole night's, which has every kind of roll and every stored field."""

from dataclasses import replace
from datetime import UTC, datetime

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import (
    AddCharacter,
    AddCharacters,
    DropFoe,
    MarkHere,
    UseOwnDice,
    Veil,
    VeilAll,
)
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.entering import EnterDice, EnterFace
from dicetray.campaign.commands.exploring import (
    NextTurn,
    SetChecks,
    SetDungeons,
    SetEncounters,
    StartFight,
    wandering_request,
)
from dicetray.campaign.commands.fighting import DropOut, Join, NextAction
from dicetray.campaign.commands.following import Follow
from dicetray.campaign.commands.games import KeepGame
from dicetray.campaign.commands.hand_over import EndHandOver, HandOverTo, TurnScreen
from dicetray.campaign.commands.kept import KeepRoll
from dicetray.campaign.commands.ledger import PayForMap, SetBounty, ShareTreasure, Spend
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import (
    NameSide,
    PickGame,
    PickPeople,
    PickRoll,
    SetChoice,
    SetRequest,
    SetSecret,
    SetView,
)
from dicetray.campaign.commands.successes import Carry, SpendSuccess
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import table_request
from dicetray.campaign.rounds import count_of
from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, Skill
from dicetray.mechanics.games import Sum

OWN_GAME = """name = "Coin"

[rolls.Toss]
dice = { coin = "d2" }
outcomes = [{ name = "Heads", when = "coin == 1", wins = true }, { name = "Tails" }]
"""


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
    (loaded(campaign, *faces) if faces else campaign).apply(RollRequest())
    return campaign.shown()


def who(campaign, name):
    return campaign.state.characters.find(name).id


def add(campaign, text, foes=False):
    """Paste characters, or foes, who also come into the scene."""
    written = read_characters(text)
    do(campaign, AddCharacters(written, foes))
    return do(campaign, *(MarkHere(who(campaign, one.name), True) for one in written))


def pick(campaign, *names):
    """Tap these people, one after another."""
    return do(campaign, *(PickPeople((who(campaign, name),)) for name in names))


def check_of(campaign):
    """The check that Roll would throw now."""
    return plan_for(campaign.state, campaign.state.request).check


def in_hand(campaign, *names):
    """How many successes each could carry into their next contest."""
    state = campaign.state
    people = (who(campaign, name) for name in names)
    return tuple(state.winnings.count_held(state.standing, one, "unspent", "dp") for one in people)


def actions_left(campaign):
    """The round's actions to come, as pairs of a name and a number."""
    count, characters = count_of(campaign.state), campaign.state.characters
    return [(characters[count.round.who(one)].name, count.round.count(one)) for one in count.left]


def force(campaign, **fields):
    """Set fields of the state that would take many commands to reach."""
    campaign.store.save(replace(campaign.state, **fields))


def play_an_evening(store):
    campaign = Campaign(store, seed=1, clock=lambda: datetime(2026, 1, 2, 20, 30, tzinfo=UTC))

    def play(check, *faces, secret=False):
        roll(do(campaign, SetSecret(secret), SetUpCheck(check)), *faces)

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
    do(loaded(campaign, 2), RollRequest(wandering_request(secret=False)))
    parties = (Party("Zoë", 2), Party("Orcs", 1))
    play(Initiative(parties), 3, 2, 12)  # to be cut short
    play(Initiative(parties, draw="bowl-100"), 40, 90, 70)
    do(loaded(campaign, 55), Join("Bo", 1), NextAction(), DropOut(who(campaign, "Orcs")))
    roll(
        do(campaign, SetDungeons(("The Pit", "Château d'If")), PickRoll("Portal", "old-school")), 2
    )
    play(Dice("2d6!+1 sword", 9, "at-least"), 6, 3, 1)
    do(campaign, SetSecret(True), KeepRoll("Sword", who(campaign, "Zoë")), SetSecret(False))
    do(campaign, SetBounty(3, 7), PayForMap(), Spend(who(campaign, "Bo"), 4), SetBounty(2, 7))
    do(campaign, Carry(who(campaign, "Bo")))
    do(campaign, SetUpCheck(Door(Pool(ability=1), retry=True)))
    do(campaign, HandOverTo("Bo", "The vault"), TurnScreen(1))
    roll(campaign, 5, 2, 4)
    return campaign


def play_all_night(store):
    campaign = do(play_an_evening(store), Choose("leave"), EndHandOver())
    zoe, bo, rat = (who(campaign, name) for name in ("Zoë", "Bo", "Rat"))
    do(campaign, KeepTable("Lair", "d4\n1-3 d4 rats\n4 Nothing"), SetEncounters("The Pit", "Lair"))
    roll(do(campaign, SetRequest(table_request("Lair")), SetChoice("modifier", -1)), 2, 3)
    do(campaign, StartFight(), NextAction(), VeilAll(True), Veil(who(campaign, "Ogre"), False))
    roll(do(campaign, PickRoll("Attack"), NameSide(False, "Zoë"), NameSide(True, "Rat")), 20)
    do(loaded(campaign, 3), Follow("Damage"), DropFoe(rat))
    do(campaign, PickPeople((rat,)), PickRoll("Damage"))
    roll(campaign, 1)
    do(campaign, UseOwnDice(zoe, True), PickRoll("Skill"), PickPeople((zoe, bo)))
    do(campaign, EnterDice(), EnterFace(6), EnterFace(1), ShareTreasure(5), SetBounty(4, 7))
    do(campaign, KeepGame(OWN_GAME), PickGame("coin"), PickPeople((bo,)))
    roll(campaign, 1)
    roll(do(campaign, SetUpCheck(Contest(1, 2, names=("Bo", "Rat")))), 20, 2, 1, 1)
    do(campaign, SpendSuccess(bo, "dp", zoe), SpendSuccess(bo, "fact"), SetView("at-least"))
    do(campaign, PickPeople((zoe, bo)), SetChoice("dp", Sum(("sword",))), SetChecks(1, True, 2))
    do(loaded(campaign, 2), NextTurn(), SetUpCheck(Door(Pool(ability=1), retry=True)))
    roll(do(campaign, SetSecret(True), HandOverTo("Bo", "The last door")), 5, 3, 4)
    return campaign
