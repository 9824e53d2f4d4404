"""The table in play. Every change passes through here, is stored, and is then announced."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from random import Random, SystemRandom
from typing import Any

from dicetray.mechanics import Check, Choice, Party, RuleError
from dicetray.mechanics.forecast import View
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.table import edits, effects
from dicetray.table.characters import tidy
from dicetray.table.log.entry import Entry
from dicetray.table.setup import SECRET_MODES
from dicetray.table.state import HandOver, State
from dicetray.table.storage.store import Store


def _now() -> datetime:
    return datetime.now().astimezone()


def _at_the_tray(state: State) -> State:
    """The comparison has no tray, so a roll made from it is thrown in the contest's."""
    if state.setup.mode == "compare":
        return replace(state, setup=replace(state.setup, mode="contest"))
    return state


class Table:
    """A refused change raises RuleError and changes nothing."""

    def __init__(
        self, store: Store, seed: int | None = None, clock: Callable[[], datetime] = _now
    ) -> None:
        self.store = store
        self.seed = seed
        self.source: Random = SystemRandom() if seed is None else Random(seed)
        # Told of each change; after a roll, also which of its answers is the first new one.
        self.listener: Callable[[int | None], None] = lambda stage: None
        self._clock = clock
        self._shown: int | None = None

    @property
    def state(self) -> State:
        return self.store.state

    # The log

    def entry(self, number: int | None) -> Entry | None:
        """A roll as anyone may see it."""
        entry = self.store.entry(number) if number else None
        return entry.masked() if entry else None

    def shown(self) -> Entry | None:
        """The roll that lies in the tray; None while the next one's dice lie there."""
        if self.state.hand_over:
            return self.entry(self.state.hand_over.roll)
        return self.entry(self._shown) or self.waiting()

    def waiting(self) -> Entry | None:
        """The roll whose choice is open in this mode."""
        entry = self.entry(self.state.waiting) if self.state.setup.mode == "door" else None
        return entry if entry and isinstance(entry.roll.step, Choice) else None

    def peek(self) -> Entry | None:
        """The roll in the tray, even if it is hidden."""
        self._require_gm()
        return self.store.entry(self._shown) if self._shown else None

    def show(self, number: int | None) -> None:
        self._require_gm()
        self._shown = number
        self.listener(None)

    def reveal(self) -> None:
        if (entry := self.peek()) and entry.hidden:
            entry = replace(entry, hidden=False)
            self._commit(effects.after_showing(self.state, entry), entry)

    def strike(self, number: int) -> None:
        """Strike a roll through, or lift the stroke."""
        self._require_gm()
        if entry := self.store.entry(number):
            entry = replace(entry, struck=not entry.struck)
            self._commit(effects.after_striking(self.state, entry), entry)

    # Setting up

    def edit(self, state: State) -> None:
        """Take the GM's edited state. A new set-up clears the tray."""
        self._require_gm()
        if state.setup != self.state.setup:
            self._shown = None
        self._commit(state)

    def set_up(self, **parts: Any) -> None:
        """Change parts of the set-up, and lay out its dice."""
        self._require_gm()
        setup = self.state.setup
        if parts.get("mode", setup.mode) != setup.mode:
            setup = replace(setup, who="", secret=False)
        if not parts.keys() <= {"mode", "secret", "target", "carry"}:
            setup = replace(setup, who="")  # it is no longer that player's saved roll
        setup = replace(setup, **parts)
        self._shown = None
        self._commit(replace(self.state, setup=setup))

    def set_view(self, view: View) -> None:
        """The roll in the tray stays, unless the view changes what its target means."""
        self._require_gm()
        setup = self.state.setup
        if setup.mode == "dice" and setup.target is not None and view != setup.view:
            self._shown = None
        self._commit(replace(self.state, setup=replace(setup, view=view)))

    # Rolling

    def roll(self) -> None:
        """Roll what is set up."""
        state, hand_over = self.state, self.state.hand_over
        if hand_over and (hand_over.roll or hand_over.backed_out):
            raise RuleError("There is one roll to a hand-over.")
        if self.waiting():
            raise RuleError("The door is waiting for a choice.")
        state = _at_the_tray(state)
        secret = state.setup.secret and state.setup.mode in SECRET_MODES
        who = hand_over.name if hand_over else state.setup.who
        if not who and state.setup.mode == "contest":
            who = state.setup.contest.names[0]
        self._start(state, state.check(), secret, who)

    def roll_aside(self, check: Check, secret: bool = False) -> None:
        """Roll something that needs no set-up."""
        self._require_gm()
        self._start(_at_the_tray(self.state), check, secret, "")

    def new_round(self) -> None:
        """Draw initiative again, from whichever mode."""
        self.roll_aside(replace(self.state.setup, mode="initiative").check())

    def join(self, party: Party) -> None:
        """Add a party. In mid-round it draws at once, and the others keep their numbers."""
        countdown = self.state.countdown
        if countdown and countdown.remaining() and not countdown.has(party.name):
            self.roll_aside(Latecomer(party, countdown.draw, countdown.out()))
        else:
            self.set_up(parties=self.state.setup.parties_with(party))

    def choose(self, key: str) -> None:
        entry = self.waiting()
        if not entry:
            raise RuleError("No choice is waiting.")
        played = entry.holding(entry.roll.choose(key, self.source))
        seeded = entry.seeded or self.seed is not None
        self._log(self.state, replace(played, seeded=seeded), len(entry.roll.answers))

    # Handing over

    def hand_over(self, name: str = "", stakes: str = "") -> None:
        self._require_gm()
        state, waiting = self.state, self.waiting()
        if not waiting:
            state.check().next_step(())  # refuses a set-up that cannot be rolled
        hand_over = HandOver(
            tidy(name), tidy(stakes, "The stakes"), waiting.id if waiting else None
        )
        self._commit(replace(edits.seat_player(state, hand_over.name), hand_over=hand_over))

    def back_out(self) -> None:
        if (hand_over := self.state.hand_over) and not hand_over.roll:
            self._commit(replace(self.state, hand_over=replace(hand_over, backed_out=True)))

    def turn(self, quarters: int = 1) -> None:
        self._commit(replace(self.state, facing=(self.state.facing + quarters) % 4))

    def take_back(self) -> None:
        if hand_over := self.state.hand_over:
            self._shown = hand_over.roll
            self._commit(replace(self.state, hand_over=None))

    def _require_gm(self) -> None:
        if self.state.hand_over:
            raise RuleError("The screen is handed over.")

    def _start(self, state: State, check: Check, secret: bool, who: str) -> None:
        entry = Entry(
            id=self.store.ids.stop,
            time=self._clock().isoformat(timespec="seconds"),
            who=who,
            stakes=state.hand_over.stakes if state.hand_over else "",
            seeded=self.seed is not None,
            hidden=secret,
        )
        self._log(state, entry.holding(check.roll(self.source)), 0)

    def _log(self, state: State, entry: Entry, stage: int) -> None:
        self._shown = entry.id
        self._commit(effects.after_roll(state, entry), entry, stage)

    def _commit(self, state: State, entry: Entry | None = None, stage: int | None = None) -> None:
        self.store.save(state, entry)
        self.listener(stage)
