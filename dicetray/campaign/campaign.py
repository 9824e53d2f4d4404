"""The table in play: a command goes in, is stored, and a change comes out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from random import Random, SystemRandom
from typing import ClassVar

from dicetray.campaign.change import EVERYTHING, NOTHING, Part, changed_parts
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.modes import mode_of, settled
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Check, Choice, RuleError
from dicetray.mechanics.forecast import Forecast


@dataclass(frozen=True)
class Entering:
    """Real dice that are being entered. Nothing is stored until they make a roll."""

    sides: frozenset[str] | None = None  # whose dice are real; None for everyone's
    choice: str | None = None  # the answer that they follow, if they go on with a waiting roll
    faces: tuple[int | None, ...] = ()
    given: tuple[int, ...] = ()  # the places in `faces` that someone tapped

    def asks(self, side: str) -> bool:
        return self.sides is None or side in self.sides

    def undone(self) -> "Entering":
        return replace(self, faces=self.faces[: self.given[-1]], given=self.given[:-1])


@dataclass(frozen=True)
class InTray:
    """Which roll the GM has in the tray. With none, the next roll's dice lie there."""

    roll: int | None = None
    picked: bool = False  # from the list, rather than just thrown
    peeking: bool = False
    revealed: bool = False  # just now, so the players see it even while Secret is on
    entering: Entering | None = None


@dataclass(frozen=True)
class Result:
    """What a command makes of the table. With no `tray`, the tray stays as it is."""

    state: State
    tray: InTray | None = None
    entry: Entry | None = None  # a roll that is new or changed
    thrown: int | None = None
    said: str = ""
    undo: "Command | None" = None  # offered with what is said


@dataclass(frozen=True)
class Change:
    """The parts that changed, and what to play back or say about it."""

    parts: Part = NOTHING
    thrown: int | None = None  # after a roll, which of its answers is the first new one
    said: str = ""
    undo: "Command | None" = None


class Command(ABC):
    """One thing that someone does at the table, as a frozen dataclass."""

    for_players: ClassVar[bool] = False  # whether it is allowed while the screen is handed over
    throws: ClassVar[bool] = False

    @abstractmethod
    def run(self, campaign: "Campaign") -> Result:
        """Raises RuleError to refuse. It changes nothing itself."""


class Edit(Command):
    """A command that needs only the state. If it changes a set-up, that clears the tray."""

    @abstractmethod
    def apply(self, state: State) -> State:
        """Raises RuleError to refuse."""

    def run(self, campaign: "Campaign") -> Result:
        state = self.apply(campaign.state)
        return Result(state, None if state.setups == campaign.state.setups else InTray())


def _local_time() -> datetime:
    return datetime.now().astimezone()


def _quick_forecast(check: Check) -> Forecast | None:
    return None if check.slow() else check.forecast()


class Campaign:
    """The state, the log and the dice, behind one way of changing them."""

    def __init__(
        self, store: Store, seed: int | None = None, clock: Callable[[], datetime] = _local_time
    ) -> None:
        self.store, self.seed, self.clock = store, seed, clock
        self.source: Random = SystemRandom() if seed is None else Random(seed)
        self.tray = InTray()
        self.public_roll: int | None = None  # what would be in the tray, but for hidden rolls
        # A check's forecast, if it can be had at once. The window also knows the slow ones.
        self.forecast: Callable[[Check], Forecast | None] = _quick_forecast
        self._began_handed_over = store.state.hand_over is not None

    @property
    def state(self) -> State:
        return self.store.state

    def apply(self, command: Command) -> Change:
        """Raises RuleError, and changes nothing, if the command is refused."""
        before, trouble = self.state, self.store.trouble
        if before.hand_over and not command.for_players:
            raise RuleError("The screen is handed over.")
        result = command.run(self)
        state = settled(result.state)
        parts = changed_parts(before, state) | (Part.LOG if result.entry else NOTHING)
        if parts:
            self.store.save(state, result.entry)
        # Faces that are half entered belong to the set-up that they were begun for.
        stale = parts & (Part.SETUPS | Part.WINNINGS | Part.WAITING)
        tray = result.tray or (replace(self.tray, entering=None) if stale else self.tray)
        if tray != self.tray:
            self.tray, parts = tray, parts | Part.TRAY
        if not ((entry := self.entry(tray.roll)) and entry.hidden):
            self.public_roll = tray.roll
        self._began_handed_over &= state.hand_over is not None
        return Change(parts | self._storage_since(trouble), result.thrown, result.said, result.undo)

    def rest(self) -> Change:
        """Let storage use a pause in play."""
        trouble = self.store.trouble
        self.store.rest()
        return Change(self._storage_since(trouble))

    def restore(self, backup: Path) -> Change:
        """Play on from a backup. Raises RuleError if that cannot be done."""
        self.store.restore(backup)
        self.tray, self.public_roll = InTray(), None
        return Change(EVERYTHING)

    def entry(self, number: int | None) -> Entry | None:
        """A roll with nothing hidden. Screens see rolls only through `view`."""
        return self.store.entry(number) if number else None

    def shown(self) -> Entry | None:
        """The roll that lies in the tray."""
        if self.state.hand_over:
            return self.entry(self.state.hand_over.roll)
        return self.entry(self.tray.roll) or self.waiting()

    def waiting(self) -> Entry | None:
        """The roll whose choice is open in this mode."""
        for entry in filter(None, map(self.entry, self.state.waiting)):
            roll = entry.roll
            if (
                roll
                and isinstance(roll.check, mode_of(self.state).checks)
                and isinstance(roll.step, Choice)
            ):
                return entry
        return None

    def hand_over_is_copy(self) -> bool:
        """Whether the hand-over came from a file that this window cannot mark as rolled. Every
        such window would give the player another roll."""
        return self._began_handed_over and bool(self.store.trouble)

    def _storage_since(self, trouble: str) -> Part:
        return Part.STORAGE if self.store.notice or self.store.trouble != trouble else NOTHING
