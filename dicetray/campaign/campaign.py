"""The campaign in play: a command goes in, is stored, and a change comes out."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice, takewhile
from pathlib import Path
from random import Random, SystemRandom
from typing import ClassVar

from msgspec import Struct

from dicetray.campaign.change import EVERYTHING, NOTHING, Part, changed_parts
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.new_requests import keep_in_step
from dicetray.campaign.request import Request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import State
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import Check, Choice, RuleError
from dicetray.mechanics.by_hand import Source
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.steps import Answers

_RESUMED = 10  # the most rolls back that a start looks for the action of whoever is up

# A change to one of these may change the dice, so faces that are half entered are dropped.
_PARTS_OF_A_PLAN = (
    Part.REQUEST
    | Part.CHARACTERS
    | Part.SCENE
    | Part.FIGHT
    | Part.STANDING
    | Part.WINNINGS
    | Part.GAMES
    | Part.HOUSE_RULES
    | Part.TABLES
    | Part.EXPEDITION
    | Part.WAITING
    | Part.VIEW
)


@dataclass(frozen=True)
class Entering:
    """Real dice that are being entered. Nothing is stored until they make a roll."""

    subject: Request | int  # what is rolled, or the id of the waiting roll that goes on
    sides: frozenset[str] | None = None  # whose dice are real; None for everyone's
    answers: Answers = ()  # the steps that are done, such as a tied throw
    by_hand: frozenset[Source] = frozenset()  # which of their values were entered
    faces: tuple[int | None, ...] = ()  # of the throw that is being entered
    given: tuple[int, ...] = ()  # the places in `faces` that someone tapped

    def asks(self, side: str) -> bool:
        return self.sides is None or side in self.sides


@dataclass(frozen=True)
class InTray:
    """What the GM has in the tray. With no roll, the next roll's dice lie there."""

    roll: int | None = None
    picked: bool = False  # from the list, rather than just thrown
    peeking: bool = False
    set_up: bool = False  # whether someone has just set the request up, and so means to roll it
    keep: tuple[int, ...] | None = None  # the dice that have been tapped, to keep in a reroll
    shaken: int | None = None  # the foes whose morale is offered
    entering: Entering | None = None

    @property
    def request_being_entered(self) -> Request | None:
        """The request whose real dice are being entered. It need not be the one on the screen."""
        subject = self.entering.subject if self.entering else None
        return subject if isinstance(subject, Request) else None


@dataclass(frozen=True)
class Result:
    """What a command makes of the campaign. With no `tray`, the tray stays as it is."""

    state: State
    tray: InTray | None = None
    entry: Entry | None = None  # a roll that is new or changed
    thrown: int | None = None  # after a roll, which of its answers is the first new one
    said: str = ""
    undo: "Command | None" = None  # offered with what is said
    reveals: bool = False  # whether the players see the tray's roll even while Secret is on


class Change(Struct, frozen=True):
    """The parts that changed, and what to play back or say about it."""

    parts: Part = NOTHING
    thrown: int | None = None
    said: str = ""
    undo: "Command | None" = None


class Command(Struct):
    """One thing that someone does at the table. Its fields are declared as a dataclass's are.

    It is a `Struct` because dataclasses, of which there would be ninety, slow the start.
    """

    for_players: ClassVar[bool] = False  # whether it is allowed while the screen is handed over
    throws: ClassVar[bool] = False

    @abstractmethod
    def run(self, campaign: "Campaign") -> Result:
        """Work out what the command does, and change nothing. Raises RuleError to refuse."""


class Edit(Command):
    """A command that needs only the state."""

    @abstractmethod
    def apply(self, state: State) -> State:
        """The state after the command. Raises RuleError to refuse."""

    def run(self, campaign: "Campaign") -> Result:
        return Result(self.apply(campaign.state))


class SetUp(Edit):
    """An edit that sets the next roll up, and so lays its dice out in the tray."""

    def run(self, campaign: "Campaign") -> Result:
        return Result(self.apply(campaign.state), InTray(set_up=True))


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
        self._resume()
        # A check's forecast, if it can be had at once. The window also knows the slow ones.
        self.forecast: Callable[[Check], Forecast | None] = _quick_forecast
        self._began_handed_over = store.state.hand_over is not None

    @property
    def state(self) -> State:
        return self.store.state

    def apply(self, command: Command) -> Change:
        """Run a command and store its result. Raises RuleError, changing nothing, if refused."""
        before, trouble = self.state, self.store.trouble
        if before.hand_over and not command.for_players:
            raise RuleError("The screen is handed over.")
        result = command.run(self)
        state = keep_in_step(before, result.state)
        parts = changed_parts(before, state) | (Part.LOG if result.entry else NOTHING)
        if parts:
            self.store.save(state, result.entry)
        trays = self.tray, self.public_tray
        self._move_trays(result, parts, in_secret=before.request.secret or state.request.secret)
        if trays != (self.tray, self.public_tray):
            parts |= Part.TRAY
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
        self._resume()
        return Change(EVERYTHING)

    def switch_to(self, folder: Path) -> Change:
        """Play the campaign in that folder. Raises RuleError if that cannot be done."""
        self.store.switch_to(folder)
        self._resume()
        return Change(EVERYTHING)

    def entry(self, number: int | None) -> Entry | None:
        """A roll with nothing hidden. Screens see rolls only through a view."""
        return self.store.entry(number) if number else None

    def newest_first(self) -> Iterator[Entry]:
        """The rolls that stand, from the latest back."""
        entries = map(self.entry, reversed(self.store.ids))
        return (entry for entry in entries if entry and not entry.struck)

    def shown(self) -> Entry | None:
        """The roll that lies in the tray."""
        if hand_over := self.state.hand_over:
            follows = self.state.request.after == hand_over.roll
            return None if follows else self.entry(hand_over.roll)
        return self.entry(self.tray.roll) or self.waiting()

    def waiting(self, request: Request | None = None) -> Entry | None:
        """The roll whose choice is open, if it is in the tray or is the same roll as the request.

        An open request never finds a secret roll.
        """
        in_tray = None if request else self.tray.roll
        request = request or self.state.request
        for entry in filter(None, map(self.entry, self.state.waiting)):
            asked = entry.typed_facts.request
            same = asked and (asked.game, asked.roll) == (request.game, request.roll)
            at_hand = entry.id == in_tray or (same and (request.secret or not entry.hidden))
            if at_hand and not entry.struck and entry.roll and isinstance(entry.roll.step, Choice):
                return entry
        return None

    def hand_over_is_copy(self) -> bool:
        """Whether the hand-over came from a file that this window cannot mark as rolled.

        Every start from that file would give the player another roll.
        """
        return self._began_handed_over and bool(self.store.trouble)

    def _resume(self) -> None:
        """Begin with an empty tray, unless whoever is up has rolled: they must not roll twice."""
        self.tray = InTray()
        self.public_tray = InTray()  # the tray as the last open command left it
        count = count_of(self.state)
        if not count or (since := count.round.acting_after) is None:
            return
        made = takewhile(lambda entry: entry.id > since, islice(self.newest_first(), _RESUMED))
        for entry in made:
            if (asked := entry.typed_facts.request) and asked.game:  # loose dice are no action
                self.tray = InTray(entry.id)
                self.public_tray = InTray() if entry.hidden else self.tray
                return

    def _move_trays(self, result: Result, parts: Part, in_secret: bool) -> None:
        if result.tray:
            self.tray = result.tray
        elif parts & _PARTS_OF_A_PLAN:
            self.tray = replace(self.tray, entering=None)
        entry = self.entry(self.tray.roll)
        is_open = not in_secret and not (entry and entry.hidden)
        # While a hit's damage is entered, the players go on seeing the hit.
        is_aside = self.tray.request_being_entered not in (None, self.state.request)
        if result.reveals or (result.tray and is_open and not is_aside):
            self.public_tray = InTray(self.tray.roll, keep=self.tray.keep)

    def _storage_since(self, trouble: str) -> Part:
        return Part.STORAGE if self.store.notice or self.store.trouble != trouble else NOTHING
