"""Two nights that are played in step, and differ only in what the players must not know."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import (
    AddCharacters,
    DropFoe,
    MarkHere,
    UseOwnDice,
    Veil,
    VeilAll,
)
from dicetray.campaign.commands.entering import UndoFace
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.fighting import Join, NewRound, NextAction
from dicetray.campaign.commands.following import KeepDie
from dicetray.campaign.commands.hand_over import EndHandOver, HandOverTo
from dicetray.campaign.commands.log import Pick, Strike
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import (
    PickGame,
    PickPeople,
    PickRoll,
    SetChoice,
    SetHouseRule,
    SetRequest,
    SetSecret,
    SwapSides,
)
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.inputs import inputs_of, who_rolls
from dicetray.campaign.nights.night import nights
from dicetray.campaign.nights.recap import recap
from dicetray.campaign.request import TARGETS, dice_request, table_request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import Audience, room_view, screen_view, throws_of
from dicetray.mechanics import Draw, Roll, RuleError, Throw
from dicetray.mechanics.games import Several, Sum, TurnOrder
from dicetray.mechanics.initiative.draw import Latecomer
from tests.campaign.evening import do, loaded, who

# Each game reads those of these numbers that it knows. Every # is a small number, and ? a die.
SHEET = (
    "virility #, adroitness #, wherewithal #, cerebrality #, discernment #, ac 1#, hp 1#, ab #,"
    " morale #, str 1#, dex 1#, base #, skill #, sword d?, paralysing claw d?"
)
PLAYERS, OPEN_FOE, VEILED_FOES = ("Elf", "Dwarf", "Mage"), "Wolf", ("Ogre", "Rat x3")
HOUSE_RULES = {
    "method": ("bonus-dice", "flat", "single", "pools", "even-odd"),
    "tie": ("stand", "reroll", "coin"),
    "draw": ("d20", "bowl-100"),
}
DUSK = datetime(2030, 1, 1, 19, tzinfo=UTC)


def sheet_of(name, luck):
    fill = {"#": "1234567", "?": "468"}
    return read_characters(f"{name}: " + "".join(luck.choice(fill.get(c, c)) for c in SHEET))


def begin_night(game, open_luck, own_luck):
    """A campaign whose veiled foes, unrolled rows and other dungeons come from `own_luck`."""
    campaign = do(Campaign(Store(None)), PickGame(game), VeilAll(True))
    campaign.forecast = lambda check: None
    for name in PLAYERS:
        do(campaign, AddCharacters(sheet_of(name, open_luck)))
    for name in (*VEILED_FOES, OPEN_FOE):
        luck = open_luck if name == OPEN_FOE else own_luck
        do(campaign, AddCharacters(sheet_of(name, luck), foes=True))
    for key, values in HOUSE_RULES.items():
        do(campaign, SetHouseRule("donjon", key, open_luck.choice(values)))
    secret = f"Vault {own_luck.randrange(1000)}"
    rows = own_luck.choice((f"4-6 {secret}", f"4 {secret}\n5-6 A mimic"))
    return do(
        campaign,
        Veil(who(campaign, OPEN_FOE), False),
        UseOwnDice(who(campaign, "Mage"), True),
        KeepTable("Chest", f"d6\n1-2 Socks\n3 d4 coins\n{rows}"),
        SetDungeons(("The Pit", secret)),
    )


def all_that_players_see(campaign):
    """Their screen and its throw, a handed-over screen, what Copy gives, and the recap."""
    room = room_view(campaign)
    handed = screen_view(campaign, Audience.PLAYERS) if campaign.state.hand_over else None
    stories = (recap(one, campaign.state, True) for one in nights(campaign.store.entries()))
    return {
        "their screen": room,
        "the throw": throws_of(room.screen.roll, 0),
        "the hand-over": handed,
        "Copy": [one.entry.line() for one in room.recent],
        "the recap": [one.text() for one in stories if one.rolls],
    }


def throw(check, veiled_sides, open_seed, own_luck):
    """A roll whose open sides' faces come from `open_seed` alone, with those faces by side."""
    roll, open_faces = Roll(check, ()), {}
    while isinstance(step := roll.step, Throw | Draw):
        sides = [die.side for die in step.dice] if isinstance(step, Throw) else step.sides
        lucks = {
            side: own_luck
            if side in veiled_sides
            else Random(f"{open_seed}{side}{len(roll.answers)}")
            for side in sides
        }
        if isinstance(step, Throw):
            faces = [lucks[die.side].choice(die.faces) for die in step.dice]
        else:  # the open sides draw first, so that the others cannot take their chips
            bowl, faces = list(step.bowl), [0] * len(sides)
            for place, side in sorted(enumerate(sides), key=lambda one: one[1] in veiled_sides):
                while (chip := lucks[side].randint(1, 100)) not in bowl:
                    pass
                faces[place] = bowl.pop(bowl.index(chip))
        if isinstance(step, Draw) and roll.answers:  # lots, which order the players too
            faces = list(step.bowl)
        elif [die.name for die in getattr(step, "dice", ())] != ["coin"]:
            for side in set(sides) - veiled_sides:
                open_faces[side] = [f for f, one in zip(faces, sides, strict=True) if one == side]
        roll = Roll(check, (*roll.answers, tuple(faces)))
    return roll, sorted(open_faces.items())


def public_result(roll):
    """How a roll ended, which the players are told even if a veiled foe is in it."""
    check = roll.check
    if check.kind in ("table", "portal"):
        return check.proof(roll.answers).verdict
    if isinstance(check, Several) and not (check.adds_totals or isinstance(check, TurnOrder)):
        return check.member_outcomes(roll.answers)
    return None if isinstance(check, Latecomer) else roll.settled


class TwoNights:
    """Takes each open step in both nights, and asserts that the players cannot tell them apart.

    A step is left out if its public result cannot be made the same in both.
    """

    def __init__(self, game, seed):
        self.game, self.luck, self.done = game, Random(f"{game}{seed}"), Counter()
        self.own_lucks = [Random(f"{game}{seed}{night}") for night in "AB"]
        self.nights = [begin_night(game, Random(seed), luck) for luck in self.own_lucks]
        self.now = DUSK
        for night in self.nights:
            night.clock = lambda: self.now

    @property
    def state(self):
        return self.nights[0].state

    def begin_with_a_veiled_foe(self):
        """The Ogre acts on a player between secret rolls, however short the night."""
        self.send(SwapSides())
        for _ in range(3):
            self.roll()
            self.play_in_secret()

    def step(self):
        weights = {
            self.set_up: 5,
            self.answer_an_input: 4,
            self.roll: 8,
            self.follow: 12 * bool(self._follow_ups()),
            self.run_the_round: 4,
            self.hand_over: 2,
            self.tend_the_scene: 1,
            self.use_the_log: 1,
            self.play_in_secret: 2,
        }
        self.now += timedelta(minutes=1)
        self.luck.choices(list(weights), weights.values())[0]()

    def set_up(self):
        self.send(self._a_set_up(self.luck))

    def answer_an_input(self):
        """A veiled foe's number is tapped in differently on each night."""
        state, request = self.state, self.state.request
        if not (inputs := inputs_of(state, request)):
            return
        one = self.luck.choice(inputs)
        rollers = who_rolls(state, request, state.roll_of(request))
        owners = state.opponents_in(request) if one.key.startswith(TARGETS) else rollers
        is_theirs = one.kind == "sum" or (one.kind == "number" and one.key != "dc")
        differs = is_theirs and owners and all(map(state.is_veiled, owners))
        seeds = [self.luck.random()] * 2
        lucks = self.own_lucks if differs else map(Random, seeds)
        self.send(*(SetChoice(one.key, an_answer(one, luck)) for luck in lucks))

    def roll(self):
        self.send(RollRequest())

    def follow(self):
        if entry := self.nights[0].shown():
            self.send(KeepDie(self.luck.choice(entry.shown.proof.rows[0].pieces)))
        self.send(self.luck.choice(self._follow_ups()).command)

    def run_the_round(self):
        """The GM goes on only where both nights have the same open action next."""
        counts = [count_of(night.state) for night in self.nights]
        if counts != [count_of(night.state, False) for night in self.nights] or not all(counts):
            self.send(NewRound())
            return
        rounds = [count.after_next() for count in counts]
        up = {one.acting and (one.who(one.acting), one.count(one.acting)) for one in rounds}
        if self.luck.random() < 0.25:
            name = self.luck.choice(PLAYERS)
            self.send(MarkHere(who(self.nights[0], name), False))
            self.send(NewRound())
            self.send(MarkHere(who(self.nights[0], name), True))
            self.send(Join(name, 2))
        else:
            self.send(NextAction() if len(up) == 1 and None not in up else NewRound())

    def hand_over(self):
        self.send(HandOverTo(self.luck.choice(PLAYERS)))
        for _ in range(2):
            self.answer_an_input()
            self.roll()
            if self._follow_ups():
                self.follow()
        self.send(EndHandOver())

    def tend_the_scene(self):
        anyone, foe = self._anyone(self.luck), who(self.nights[0], "Rat")
        key, values = self.luck.choice(list(HOUSE_RULES.items()))
        house_rule = SetHouseRule("donjon", key, self.luck.choice(values))
        self.send(self.luck.choice((Carry(anyone), DropFoe(foe), MarkHere(foe, True), house_rule)))

    def use_the_log(self):
        ids = [[one.id for one in night.store.entries() if not one.hidden] for night in self.nights]
        if ids[0]:
            command, place = self.luck.choice((Pick, Strike)), self.luck.randrange(len(ids[0]))
            self.send(*(command(own[place]) for own in ids))

    def play_in_secret(self):
        """Each night has its own secret rolls, or none, and no step of them may show."""
        self.send(SetSecret(True))
        for night, luck in zip(self.nights, self.own_lucks, strict=True):
            before = all_that_players_see(night)
            for _ in range(luck.randrange(3)):
                night.source = luck
                attempt(night, self._a_set_up(luck))
                for one in inputs_of(night.state, night.state.request):
                    attempt(night, SetChoice(one.key, an_answer(one, luck)))
                self.done["secret rolls"] += attempt(night, RollRequest())
                for follow_up in screen_view(night, Audience.GM_ALONE).follow_ups[:1]:
                    attempt(night, follow_up.command)
                assert_alike(
                    before, all_that_players_see(night), f"in secret, {night.state.request}"
                )
        self.send(SetSecret(False))

    def send(self, first, second=None):
        """Apply a command to both nights, or one to each, unless either refuses it."""
        commands = first, second or first
        for night in self.nights:  # a trial run finds the checks, and changes nothing
            night.source = Random(0)
        try:
            results = [one.run(n) for one, n in zip(commands, self.nights, strict=True)]
        except RuleError:
            return
        entries = [one.entry if one.thrown == 0 else None for one in results]
        faces = self._faces_for(entries) if all(entries) else None if any(entries) else [(), ()]
        if faces is None or (self.state.hand_over and not first.for_players):
            return
        for night, command, own in zip(self.nights, commands, faces, strict=True):
            loaded(night, *own).apply(command)
        assert_alike(
            *map(all_that_players_see, self.nights), f"after {commands}, {self.state.request}"
        )
        self.done[type(first).__name__] += 1
        if all(entries) and any(map(self.state.is_veiled, entries[0].sides.values())):
            self.done["veiled rolls"] += 1
        if self.nights[0].tray.entering and not isinstance(first, UndoFace):
            self.send(RollRequest())
            self.send(UndoFace())
        elif all(entries) and self.nights[0].waiting():
            self.send(Choose(self.luck.choice(("leave", "force"))))

    def _faces_for(self, entries):
        """Faces for each night, with the same open dice and result; None if none are found."""
        veiled = {side for side, one in entries[0].sides.items() if self.state.is_veiled(one)}
        for _ in range(4):
            seed, found = self.luck.random(), [{}, {}]
            for _ in range(12 if veiled else 1):
                for own, entry, luck in zip(found, entries, self.own_lucks, strict=True):
                    roll, open_faces = throw(entry.check, veiled, seed, luck)
                    own[repr((open_faces, public_result(roll)))] = sum(roll.answers, ())
                if alike := sorted(found[0].keys() & found[1].keys()):
                    return [own[alike[0]] for own in found]
        return None

    def _a_set_up(self, luck):
        rolls = [one.name for one in self.state.game(self.game).rolls]
        sides = (self.state.characters.present_ids(), self.state.scene.ids())
        weights = {
            lambda: PickRoll(luck.choice(rolls), self.game): 8,
            lambda: PickPeople((self._anyone(luck),)): 6,
            lambda: PickPeople(luck.choice(sides)): 2,
            SwapSides: 3,
            lambda: SetRequest(table_request("Chest")): 1,
            lambda: SetRequest(dice_request("2d6+1")): 0.5,
        }
        return luck.choices(list(weights), weights.values())[0]()

    def _anyone(self, luck):
        return luck.choice((*self.state.characters.present_ids(), *self.state.scene.ids()))

    def _follow_ups(self):
        return screen_view(self.nights[0], Audience.GM_ALONE).follow_ups


def an_answer(asked, luck):
    if asked.kind == "sum":
        return Sum(asked.value.names[: luck.randrange(2)], luck.randint(1, 12))
    if asked.options:
        key = luck.choice(asked.options).key
        return (key,) if asked.kind == "dice" else key
    return luck.random() < 0.5 if asked.kind == "switch" else luck.randint(1, 5)


def attempt(campaign, command):
    """Apply a command, and say whether it was allowed."""
    try:
        campaign.apply(command)
    except RuleError:
        return False
    return True


def assert_alike(one, other, when):
    for what, seen in one.items():
        assert seen == other[what], f"{what} differs {when}:\n{seen}\n{other[what]}"
