"""All that one screen shows: the GM's, the one that is handed over, or the players' own."""

from dataclasses import replace
from enum import Enum, auto
from itertools import islice

from msgspec import Struct

from dicetray.campaign.campaign import Campaign, InTray
from dicetray.campaign.commands.following import request_to_reroll
from dicetray.campaign.commands.rolling import COPIED_HAND_OVER, may_roll
from dicetray.campaign.commands.setting_up import players_inputs
from dicetray.campaign.commands.successes import handed_winner
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.request import Request
from dicetray.campaign.state import Settings, State
from dicetray.campaign.view.follow_ups import FollowUp, follow_ups
from dicetray.campaign.view.pad import Pad, pad_view
from dicetray.campaign.view.players import is_secret, players_view
from dicetray.campaign.view.rolls import RollView, whole_view
from dicetray.campaign.view.split import Split, split_of
from dicetray.campaign.view.turns import Turn, gms_turns, players_turns
from dicetray.mechanics import Choice, Option
from dicetray.mechanics.forecast import View
from dicetray.mechanics.games import Input

_RECENT = 4
# The price of a secret door, or of a veiled foe's, would tell the room its margin.
_WITHOUT_PRICE = {"leave": "Leave it", "force": "Force it", "again": "Try again"}


class Audience(Enum):
    """Who can see a screen."""

    GM = auto()  # on a screen that the room can see too, so secrets wait for Peek
    GM_ALONE = auto()  # while the players have a screen of their own
    PLAYERS = auto()


class Offer(Struct, frozen=True):
    """A hand-over, as its player sees it."""

    name: str
    stakes: str
    may_roll: bool
    over: str  # what is said once there is nothing left to do
    facing: int
    split: Split | None = None
    inputs: tuple[Input, ...] = ()  # those that are theirs to answer
    numbers: tuple[tuple[str, int | str], ...] = ()  # their own card


class ScreenView(Struct, frozen=True):
    """All that a screen needs for its tray, its odds and the controls on them."""

    roll: RollView
    bars: View
    settings: Settings
    turns: tuple[Turn, ...] | None = None  # None outside a fight
    choice: tuple[Option, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    offer: Offer | None = None
    pad: Pad | None = None
    picked: bool = False  # whether the roll was picked from the list
    set_up: bool = False  # whether the request has just been set up
    can_undo: bool = False
    can_peek: bool = False
    with_secrets: bool = False  # whether its trackers may show what secret rolls have done


class RoomView(Struct, frozen=True):
    """The players' own screen."""

    screen: ScreenView
    recent: tuple[RollView, ...]


def roll_view(state: State, subject: Entry | Request, audience: Audience) -> RollView:
    """A roll or a request, as one audience may see it."""
    if audience is Audience.GM_ALONE or (audience is Audience.GM and not is_secret(subject)):
        return whole_view(state, subject)
    seen = players_view(state, subject)
    if audience is Audience.GM and seen.entry and isinstance(subject, Entry):
        return replace(seen, entry=replace(seen.entry, id=subject.id))  # so that it can be revealed
    return seen


def screen_view(campaign: Campaign, audience: Audience) -> ScreenView:
    """The screen with the controls: the GM's, or the one that is handed over."""
    state, tray, entry = campaign.state, campaign.tray, campaign.shown()
    for_gm = audience is not Audience.PLAYERS
    seer = Audience.GM_ALONE if for_gm and tray.peeking else audience
    if being_entered := tray.request_being_entered:
        roll = roll_view(state, being_entered, seer)
    else:
        roll = _tray_view(state, entry, tray, state.request, seer)
    concealed = seer is not Audience.GM_ALONE and is_secret(entry or state.request)
    pad = None
    if entering := pad_view(campaign):
        pad, roll = entering[0], replace(entering[1], odds=roll.odds)
    offered = () if pad else tuple(follow_ups(campaign, None if concealed else entry))
    return ScreenView(
        roll,
        state.view,
        state.settings,
        gms_turns(state, seer is Audience.GM_ALONE) if for_gm else players_turns(state),
        () if pad else _choice(campaign, concealed or roll.blank),
        offered,
        _offer(campaign, bool(offered)),
        pad,
        picked=for_gm and tray.picked and entry is not None,
        set_up=tray.set_up,
        can_undo=bool(for_gm and entry and not entry.struck and entry.id == campaign.store.ids[-1]),
        can_peek=audience is Audience.GM and not pad and is_secret(entry or state.request),
        with_secrets=seer is Audience.GM_ALONE,
    )


def room_view(campaign: Campaign) -> RoomView:
    """The players' own screen, which knows only of open requests and open rolls."""
    state, tray, players = campaign.state, campaign.public_tray, Audience.PLAYERS
    entry = campaign.entry(tray.roll)
    if not entry or entry.hidden:
        entry = campaign.waiting(state.public_request)
    roll = _tray_view(state, entry, tray, state.public_request, players)
    public = islice((one for one in campaign.newest_first() if not one.hidden), _RECENT)
    recent = tuple(players_view(state, one) for one in public)
    step = entry.roll.step if entry and entry.roll and not (roll.blank or entry.struck) else None
    choice = step.options if isinstance(step, Choice) else ()
    screen = ScreenView(roll, state.view, state.settings, players_turns(state), choice)
    return RoomView(screen, recent)


def _tray_view(
    state: State, entry: Entry | None, tray: InTray, request: Request, audience: Audience
) -> RollView:
    """The roll in the tray, or else the request. While dice are being kept, it is their reroll."""
    if not entry:
        return roll_view(state, request, audience)
    made = roll_view(state, entry, audience)
    if tray.keep is None or not (again := request_to_reroll(entry, tray)):
        return made
    return replace(_mark_kept(made, entry, tray.keep), odds=roll_view(state, again, audience).odds)


def _mark_kept(made: RollView, entry: Entry, keep: tuple[int, ...]) -> RollView:
    """A roll with its kept dice lit, and no outcome marked on the bars, which are the reroll's."""
    rows = tuple(
        replace(
            row,
            pieces=tuple(
                replace(piece, mark="lit", caption="kept")
                if piece.place in keep
                else replace(piece, mark="plain")
                for piece in row.pieces
            ),
        )
        for row in made.proof.rows
    )
    return replace(made, proof=replace(made.proof, rows=rows, marks=()), rolled=None, chance=None)


def _choice(campaign: Campaign, concealed: bool) -> tuple[Option, ...]:
    waiting = campaign.waiting()
    step = waiting.roll.step if waiting and waiting.roll else None
    theirs = waiting == campaign.shown() or not campaign.state.hand_over
    if not (isinstance(step, Choice) and theirs) or campaign.hand_over_is_copy():
        return ()
    if concealed:
        return tuple(Option(one.key, _WITHOUT_PRICE.get(one.key, one.key)) for one in step.options)
    return step.options


def _offer(campaign: Campaign, something_follows: bool) -> Offer | None:
    state, hand_over = campaign.state, campaign.state.hand_over
    if not hand_over:
        return None
    name = state.characters[hand_over.who].name if hand_over.who else ""
    if campaign.hand_over_is_copy():
        return Offer(name, hand_over.stakes, False, COPIED_HAND_OVER, state.facing)
    who = None if state.request.secret else handed_winner(state)
    split = split_of(state, who) if who else None
    backed_out = hand_over.backed_out and not hand_over.roll
    over = f"{'Backed out' if backed_out else 'Done'}. Pass the screen back to the GM."
    if split and split.unspent and hand_over.roll:
        over = "Spend your successes, or leave them to the GM, and pass the screen back."
    inputs = tuple(players_inputs(state))
    numbers = state.characters[hand_over.who].person.numbers if inputs and hand_over.who else ()
    over = "" if something_follows else over
    return Offer(
        name, hand_over.stakes, may_roll(state), over, state.facing, split, inputs, numbers
    )
