"""Everything at the table but the log, as one immutable value. Every field is stored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self, TypeVar

from dicetray.mechanics import Check, Roll
from dicetray.mechanics.forecast import View
from dicetray.mechanics.initiative.countdown import Countdown
from dicetray.table.characters import Characters
from dicetray.table.ledger import Bounty, Ledger
from dicetray.table.winnings import Winnings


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

    def roller(self) -> int | None:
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
        """The set-up without whatever the state no longer allows."""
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
class HandOver:
    """The screen, lent to a player for one roll."""

    who: int | None = None
    stakes: str = ""
    roll: int | None = None
    backed_out: bool = False


@dataclass(frozen=True)
class State:
    """The table between two commands."""

    settings: Settings = field(default=Settings())
    mode: str = "contest"
    secret: bool = False
    view: View = "exactly"
    setups: dict[str, Setup] = field(default_factory=dict)  # a missing one has its defaults
    characters: Characters = field(default=Characters())
    saved: tuple[SavedRoll, ...] = ()
    winnings: Winnings = field(default=Winnings())
    countdown: Countdown | None = None
    waiting: tuple[int, ...] = ()  # the rolls whose choices are open, the next to ask first
    hand_over: HandOver | None = None
    facing: int = 0  # quarter turns of the hand-over screen
    bounty: Bounty = field(default=Bounty())
    ledger: Ledger = field(default=Ledger())

    def setup(self, kind: type[S]) -> S:
        found = self.setups.get(kind.key)
        return found if isinstance(found, kind) else kind()

    def settled(self) -> "State":
        """Without whatever its set-ups may no longer hold."""
        state = self
        for setup in self.setups.values():
            state = state.with_setup(setup.settled(state))
        return state

    def with_setup(self, setup: Setup) -> "State":
        kind = type(setup)
        if setup == self.setup(kind):
            return self
        return replace(self, setups=self.setups | {kind.key: setup})
