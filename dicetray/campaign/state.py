"""Everything at the table but the log, as one immutable value. Every field is stored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self, TypeVar

from dicetray.campaign.characters import Character, Characters
from dicetray.campaign.expedition import Expedition
from dicetray.campaign.games import OwnGame
from dicetray.campaign.habits import Habits
from dicetray.campaign.ledger import Bounty, Ledger
from dicetray.campaign.winnings import Winnings
from dicetray.mechanics import Check, Roll
from dicetray.mechanics.forecast import View
from dicetray.mechanics.initiative.countdown import Countdown
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.tables import RandomTable


class Setup(ABC):
    """What is set up in one mode: a frozen dataclass with defaults, which makes a check."""

    key: ClassVar[str]

    @abstractmethod
    def check(self, state: "State") -> Check:
        """Raises RuleError, saying why, if there is nothing to roll."""

    @classmethod
    def holding(cls, check: Check, state: "State") -> "State":
        """The state with this check set up, for a snapshot."""
        raise NotImplementedError

    def preview(self, state: "State") -> Check | None:
        """What may lie in the tray while the set-up is unfinished."""
        return None

    def standing(self, state: "State") -> tuple[Proof, dict[str, int]] | None:
        """What lies in the tray in place of the next roll's dice, and who is on each side."""
        return None

    def worded(self, proof: Proof, state: "State") -> Proof:
        """Its check's proof, with what the table knows and the rule does not."""
        return proof

    def notes(self, state: "State") -> list[str]:
        """What the log should say of it, after its title."""
        return []

    def recalled(self, state: "State") -> Self:
        """A saved set-up, brought up to date with the table."""
        return self

    def roller(self, state: "State") -> int | None:
        """Whose roll it is."""
        return None

    def sides(self) -> dict[str, int]:
        """Who is on each side of the check. If nobody is, the roller is side a."""
        return {}

    def seated(self, who: int, state: "State") -> Self:
        """The same set-up, as this character's roll."""
        return self

    def has_target(self) -> bool:
        """Whether the view of the bars is part of what is rolled."""
        return False

    def settled(self, state: "State") -> Self:
        """The set-up, kept in step with who is here and what they know."""
        return self

    def after_roll(self, state: "State", roll: Roll, number: int) -> "State":
        """What rolling it changes. This must not depend on the dice, if it can be secret."""
        return state


S = TypeVar("S", bound=Setup)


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
class SavedRoll:
    """A mode's set-up, as JSON values, kept under a name."""

    name: str
    owner: int | None
    mode: str
    setup: dict[str, Any]
    secret: bool = False
    view: View = "exactly"


@dataclass(frozen=True)
class KeptTable:
    """A random table under a name, with the text that it was read from."""

    name: str
    text: str
    table: RandomTable


@dataclass(frozen=True)
class HandOver:
    """The screen, lent to a player for one roll."""

    who: int | None = None
    stakes: str = ""
    roll: int | None = None
    backed_out: bool = False


@dataclass(frozen=True)
class LastRoll:
    """The latest roll, and how things stood before it, for Redo."""

    roll: int
    mode: str
    setup: dict[str, Any]
    countdown: Countdown | None
    expedition: Expedition | None = None  # if the roll changed it


@dataclass(frozen=True)
class State:
    """The table between two commands."""

    settings: Settings = field(default=Settings())
    mode: str = "contest"
    secret: bool = False
    view: View = "exactly"
    setups: dict[str, Setup] = field(default_factory=dict)  # a missing one has its defaults
    characters: Characters = field(default=Characters())
    habits: Habits = field(default=Habits())
    saved: tuple[SavedRoll, ...] = ()
    winnings: Winnings = field(default=Winnings())
    countdown: Countdown | None = None
    waiting: tuple[int, ...] = ()  # the rolls whose choices are open, the next to ask first
    hand_over: HandOver | None = None
    facing: int = 0  # quarter turns of the hand-over screen
    last: LastRoll | None = None
    tables: tuple[KeptTable, ...] = ()
    games: tuple[OwnGame, ...] = ()
    expedition: Expedition = field(default=Expedition())
    bounty: Bounty = field(default=Bounty())
    ledger: Ledger = field(default=Ledger())

    def setup(self, kind: type[S]) -> S:
        found = self.setups.get(kind.key)
        return found if isinstance(found, kind) else kind()

    def table(self, name: str) -> KeptTable | None:
        return next((one for one in self.tables if one.name.casefold() == name.casefold()), None)

    def with_character(self, character: Character) -> "State":
        return replace(self, characters=self.characters.changed(character))

    def with_setup(self, setup: Setup) -> "State":
        kind = type(setup)
        if setup == self.setup(kind):
            return self
        return replace(self, setups=self.setups | {kind.key: setup})
