"""Everything at the table but the log, as one immutable value. Each field is a stored row."""

from dataclasses import dataclass, field, replace
from typing import Literal

from dicetray.mechanics import Check, Contest
from dicetray.mechanics.contest.contest import MAX_DP
from dicetray.mechanics.initiative.countdown import Countdown
from dicetray.table.characters import Player
from dicetray.table.ledger import Delve
from dicetray.table.log.check_json import Packed
from dicetray.table.setup import Setup


@dataclass(frozen=True)
class Settings:
    theme: Literal["dark", "light"] = "dark"
    sound: bool = True
    instant: bool = False


@dataclass(frozen=True)
class SavedRoll:
    name: str
    player: str
    check: Packed
    secret: bool = False


@dataclass(frozen=True)
class Winnings:
    """Successes that their winner may carry into their next contest."""

    name: str
    successes: int
    won_in: int
    spent_in: int | None = None  # kept, so that striking that roll gives them back
    void: bool = False  # the roll that won them is struck
    refunded: bool = False  # the roll that spent them is struck

    @property
    def in_hand(self) -> bool:
        return not self.void and (self.spent_in is None or self.refunded)


@dataclass(frozen=True)
class HandOver:
    name: str = ""
    stakes: str = ""
    roll: int | None = None
    backed_out: bool = False


@dataclass(frozen=True)
class State:
    settings: Settings = field(default=Settings())
    setup: Setup = field(default=Setup())
    roster: tuple[Player, ...] = ()
    saved: tuple[SavedRoll, ...] = ()
    winnings: tuple[Winnings, ...] = ()
    countdown: Countdown | None = None
    waiting: int | None = None  # the door roll whose choice is open
    hand_over: HandOver | None = None
    facing: int = 0  # quarter turns of the hand-over screen
    delve: Delve = field(default=Delve())

    def present(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.roster if player.here)

    def can_carry(self, place: int) -> int:
        """The successes that this side of the contest has in hand."""
        name = self.setup.contest.names[place]
        return sum(w.successes for w in self.winnings if w.name == name and w.in_hand)

    def contest(self) -> Contest:
        """The contest as set up, with any carried successes."""
        contest = self.setup.contest
        for place, dp in enumerate(contest.dps):
            if self.setup.carry[place]:
                contest = contest.with_dp(place, min(dp + self.can_carry(place), MAX_DP))
        return contest

    def check(self) -> Check:
        return replace(self.setup, contest=self.contest()).check()
