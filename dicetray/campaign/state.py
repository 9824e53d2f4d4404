"""Everything in a campaign but its log, as one immutable value. Every field is stored."""

from dataclasses import dataclass, field, replace
from typing import Literal

from dicetray.campaign.characters import GM, Character, Characters
from dicetray.campaign.expedition import Expedition, Visit
from dicetray.campaign.fight import Fight, Party
from dicetray.campaign.games import OwnGame, find_game
from dicetray.campaign.habits import Habits
from dicetray.campaign.ids import RollId, Who
from dicetray.campaign.ledger import Bounty, Ledger
from dicetray.campaign.request import FIRST_REQUEST, TARGETS, Choices, Request
from dicetray.campaign.scene import Scene
from dicetray.campaign.standing import Standing
from dicetray.campaign.winnings import Winnings
from dicetray.mechanics.forecast import View
from dicetray.mechanics.games import Game, GameRoll
from dicetray.mechanics.tables import RandomTable


@dataclass(frozen=True)
class Settings:
    """How the program looks and sounds."""

    theme: Literal["dark", "light"] = "dark"
    sound: bool = True
    instant: bool = False
    players_screen: str = ""  # a monitor's name, or "window"; empty for none
    screen_offered: bool = False  # whether a second monitor has been offered for it
    margin: int = 0  # percent of each edge of it, for a TV that crops
    flat: bool = False  # whether it lies on the table, to be read from both sides
    painter: Literal["auto", "shaded", "plain"] = "auto"
    blank: bool = False  # whether the players' screen is blacked out


@dataclass(frozen=True)
class KeptRoll:
    """A request under a name. With an owner, it is set up as their roll."""

    name: str
    request: Request
    owner: Who | None = None
    parties: tuple[Party, ...] = ()  # for initiative, who was added to it


@dataclass(frozen=True)
class KeptTable:
    """A random table under a name, with the text that it was read from."""

    name: str
    text: str
    table: RandomTable
    open: bool = False  # whether the players may see all of its rows


@dataclass(frozen=True)
class HandOver:
    """The screen, lent to a player for one action."""

    who: Who | None = None
    stakes: str = ""
    roll: RollId | None = None  # the latest that they have made
    backed_out: bool = False


@dataclass(frozen=True)
class State:
    """A campaign between two commands."""

    settings: Settings = field(default=Settings())
    games: tuple[OwnGame, ...] = ()  # the GM's own files
    tabs: tuple[str, ...] = ("donjon", "old-school")  # the keys of the games that are played
    house_rules: dict[str, Choices] = field(default_factory=dict)  # by game
    request: Request = field(default_factory=lambda: FIRST_REQUEST)  # the one on the screen
    public_request: Request = field(default_factory=lambda: FIRST_REQUEST)  # the last open one
    view: View = "exactly"
    habits: Habits = field(default=Habits())
    kept: tuple[KeptRoll, ...] = ()
    characters: Characters = field(default=Characters())
    veil: bool = False  # whether foes are veiled, but for those with a choice of their own
    scene: Scene = field(default=Scene())
    fight: Fight = field(default=Fight())
    standing: Standing = field(default=Standing())
    winnings: Winnings = field(default=Winnings())
    waiting: tuple[RollId, ...] = ()  # the rolls that stopped at a choice, the latest first
    hand_over: HandOver | None = None
    facing: int = 0  # quarter turns of the hand-over screen
    tables: tuple[KeptTable, ...] = ()
    expedition: Expedition = field(default=Expedition())
    bounty: Bounty = field(default=Bounty())
    ledger: Ledger = field(default=Ledger())

    @property
    def visit(self) -> Visit:
        return self.expedition.visit(self.standing)

    def game(self, key: str | None = None) -> Game | None:
        """The game with this key. With none, the game that is being played."""
        return find_game(self.games, self.request.in_game.game if key is None else key)

    def roll_of(self, request: Request) -> GameRoll | None:
        """The game's roll that a request names, unless it has gone or is one of the tray's own."""
        game = self.game(request.game) if request.game else None
        if not game:
            return None
        initiative = game.initiative_or_default
        return game.roll(request.roll) or (initiative if initiative.name == request.roll else None)

    def opponents_in(self, request: Request) -> tuple[int, ...]:
        """Whom a request is rolled against. A contest with no target is against the GM's DP."""
        if not (roll := self.roll_of(request)):
            return ()
        return request.targets if roll.has_target else (GM,) if roll.rule == "contest" else ()

    def people_of(self, request: Request, key: str) -> tuple[int, ...]:
        """The people whom a request's input is about: the rollers, the targets or one target."""
        if one := request.own_dp_keys.get(key):
            return (one,)
        people = self.opponents_in(request) if key.startswith(TARGETS) else request.rollers
        return tuple(dict.fromkeys(people))

    def table(self, name: str) -> KeptTable | None:
        return next((one for one in self.tables if one.name.casefold() == name.casefold()), None)

    def is_in_play(self, who: int) -> bool:
        """Whether someone can roll: they are here, in the scene, or only a name."""
        one = self.characters[who]
        if not one.listed:
            return not one.removed
        return self.scene.band(who) is not None if one.foe else one.here

    def is_veiled(self, who: int) -> bool:
        """Whether the players are kept from someone's numbers, dice and odds."""
        one = self.characters[who]
        return not one.is_player and (self.veil if one.veiled is None else one.veiled)

    def label(self, who: int) -> str:
        """Someone's name, with how many of them are in the scene."""
        name, band = self.characters[who].name, self.scene.band(who)
        return f"{name} ×{band.standing}" if band and band.standing > 1 else name

    def with_character(self, character: Character) -> "State":
        return replace(self, characters=self.characters.with_changed(character))

    def with_request(self, request: Request) -> "State":
        """This state with a request on the screen. An open one is public, and is remembered."""
        if request.secret:
            return replace(self, request=request)
        state = self.with_habit(self.public_request).with_habit(request)
        return replace(state, request=request, public_request=request)

    def with_habit(self, request: Request) -> "State":
        return replace(self, habits=self.habits.with_request(request, self.opponents_in(request)))
