"""Commands that throw dice. The roll, and all that it changes, is one result."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Entering, InTray, Result
from dicetray.campaign.log.check_json import pack_setup, to_json
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.modes import mode_of, setup_of
from dicetray.campaign.state import LastRoll, Setup, State
from dicetray.mechanics import Check, Choice, Roll, RuleError
from dicetray.mechanics.by_hand import Faces, Source, pending, play
from dicetray.mechanics.errors import require_one_of

COPIED_HAND_OVER = "This window is not being saved, so it cannot take this roll."


def who_rolls(state: State, setup: Setup) -> tuple[int | None, dict[str, int]]:
    """Whose roll this set-up would be, and who would be on each side."""
    roller = (state.hand_over.who if state.hand_over else None) or setup.roller(state)
    return roller, setup.sides() or ({"a": roller} if roller else {})


def logged(
    campaign: Campaign,
    state: State,
    roll: Roll,
    sides: dict[str, int],
    roller: int | None = None,
    hidden: bool = False,
    setup: Setup | None = None,
    by_hand: Collection[Source] = (),
    stakes: str = "",
) -> Result:
    """A new roll, in the log and in the tray."""
    before, proof, title = campaign.state, roll.check.proof(roll.answers), roll.check.title()
    if setup:
        proof, title = setup.worded(proof, before), " · ".join((title, *setup.notes(before)))
    entry = Entry(
        id=campaign.store.ids.stop,
        time=campaign.clock().isoformat(timespec="seconds"),
        who=state.characters[roller].name if roller else "",
        stakes=state.hand_over.stakes if state.hand_over else stakes,
        seeded=campaign.seed is not None,
        hidden=hidden,
        what=title,
        roller=roller,
        people=to_json(sides),
    ).holding(roll, campaign.forecast(roll.check), proof, by_hand)
    if not hidden:
        state = replace(
            state, winnings=state.winnings.after_showing(entry.id, sides, entry.outcome)
        )
    mode = mode_of(state).rolls_in or state.mode
    moved = before.expedition if before.expedition != state.expedition else None
    last = LastRoll(entry.id, mode, pack_setup(setup_of(state)), before.countdown, moved)
    return _thrown(replace(state, mode=mode, last=last), entry, roll, 0)


def rolled(
    campaign: Campaign,
    setup: Setup,
    hidden: bool = False,
    faces: Faces = (),
    state: State | None = None,
) -> Result:
    """A new roll of a set-up, with what it changes at the table."""
    state = state or campaign.state
    roller, sides = who_rolls(state, setup)
    roll, by_hand, _ = play(Roll(setup.check(state)), faces, campaign.source)
    state = setup.after_roll(state, roll, campaign.store.ids.stop)
    return logged(campaign, state, roll, sides, roller, hidden, setup, by_hand)


def _thrown(state: State, entry: Entry, roll: Roll, first: int) -> Result:
    others = tuple(number for number in state.waiting if number != entry.id)
    waiting = (entry.id, *others) if isinstance(roll.step, Choice) else others
    hand_over = replace(state.hand_over, roll=entry.id) if state.hand_over else None
    state = replace(state, waiting=waiting, hand_over=hand_over)
    return Result(state, InTray(entry.id), entry, first)


def require_rollable(campaign: Campaign) -> None:
    hand_over = campaign.state.hand_over
    if campaign.hand_over_is_copy():
        raise RuleError(COPIED_HAND_OVER)
    if hand_over and (hand_over.roll or hand_over.backed_out):
        raise RuleError("There is one roll to a hand-over.")
    if campaign.waiting():
        raise RuleError("The door is waiting for a choice.")


def to_enter(campaign: Campaign, choice: str | None) -> tuple[Roll, dict[str, int]]:
    """The roll that is about to go on, and who is on its sides: the set-up's, or a waiting one."""
    if choice is None:
        setup = setup_of(campaign.state)
        return Roll(setup.check(campaign.state)), who_rolls(campaign.state, setup)[1]
    entry = campaign.waiting()
    step = entry.roll.step if entry and entry.roll else None
    if not (entry and entry.roll and isinstance(step, Choice)):
        raise RuleError("No choice is waiting.")
    require_one_of("The choice", choice, [option.key for option in step.options])
    return Roll(entry.roll.check, (*entry.roll.answers, choice)), entry.sides


def advanced(campaign: Campaign, entering: Entering) -> Result:
    """The next face to ask for, passing over dice that need no asking. With none, the roll."""
    roll, _ = to_enter(campaign, entering.choice)
    while asked := pending(roll, entering.faces):
        ask = asked[0][len(asked[1])]
        if entering.asks(ask.side) and len(ask.faces) > 1:
            waiting = campaign.waiting() if entering.choice else None
            return Result(
                campaign.state, InTray(waiting.id if waiting else None, entering=entering)
            )
        only = ask.faces[0] if entering.asks(ask.side) else None
        entering = replace(entering, faces=(*entering.faces, only))
    return finished(campaign, entering)


def finished(campaign: Campaign, entering: Entering) -> Result:
    """The roll, with these faces and whatever else the tray must throw."""
    state, entry = campaign.state, campaign.waiting()
    if entering.choice is None or not entry:
        hidden = state.secret and mode_of(state).secret
        return rolled(campaign, setup_of(state), hidden, entering.faces)
    begun, _ = to_enter(campaign, entering.choice)
    roll, by_hand, _ = play(begun, entering.faces, campaign.source)
    proof, (worded, *_) = roll.check.proof(roll.answers), entry.shown.proof.rows
    first = replace(proof.rows[0], label=worded.label, detail=worded.detail)
    proof = replace(proof, rows=(first, *proof.rows[1:]))
    entry = replace(entry, seeded=entry.seeded or campaign.seed is not None)
    entry = entry.holding(roll, campaign.forecast(roll.check), proof, by_hand)
    return _thrown(state, entry, roll, len(begun.answers) - 1)


def _with_own_dice(state: State, sides: Mapping[str, int]) -> frozenset[str]:
    return frozenset(side for side, who in sides.items() if state.characters[who].own_dice)


@dataclass(frozen=True)
class RollSetUp(Command):
    """Roll what is set up. Anyone who throws their own dice is asked for them first."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        if entering := campaign.tray.entering:
            return finished(campaign, entering)
        require_rollable(campaign)
        own = _with_own_dice(state, who_rolls(state, setup_of(state))[1])
        # Asking a player for their dice would tell them of a secret roll.
        return advanced(campaign, Entering(frozenset() if state.secret else own))


@dataclass(frozen=True)
class RollAside(Command):
    """Roll something that needs no set-up."""

    throws: ClassVar[bool] = True

    check: Check
    hidden: bool = False

    def run(self, campaign: Campaign) -> Result:
        return logged(
            campaign, campaign.state, self.check.roll(campaign.source), {}, hidden=self.hidden
        )


@dataclass(frozen=True)
class Choose(Command):
    """Answer the waiting choice, and play on."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    key: str

    def run(self, campaign: Campaign) -> Result:
        entry = campaign.waiting()
        if campaign.hand_over_is_copy():
            raise RuleError(COPIED_HAND_OVER)
        if not entry or (campaign.state.hand_over and entry != campaign.shown()):
            raise RuleError("No choice is waiting.")
        own = _with_own_dice(campaign.state, entry.sides)
        by_the_gm = entry.entered and not own and not campaign.state.hand_over
        return advanced(campaign, Entering(None if by_the_gm else own, self.key))
