"""All that one screen shows."""

from dataclasses import dataclass, replace
from itertools import islice

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.rolling import COPIED_HAND_OVER
from dicetray.campaign.commands.successes import handed_side
from dicetray.campaign.state import Settings, State
from dicetray.campaign.view.audience import Audience
from dicetray.campaign.view.colours import Tint, tints
from dicetray.campaign.view.pad import Pad, pad_view
from dicetray.campaign.view.rolls import RollView, ThrowView, next_roll_view, roll_view, throws_of
from dicetray.campaign.view.split import Split, split_of
from dicetray.mechanics import Choice, Option
from dicetray.mechanics.forecast import View

_RECENT = 4


@dataclass(frozen=True)
class Turn:
    """An action that is still to come."""

    number: int
    name: str
    tint: Tint


@dataclass(frozen=True)
class Offer:
    """A hand-over, as its player sees it."""

    name: str
    stakes: str
    may_roll: bool
    over: str  # what is said once there is nothing left to do
    facing: int
    split: Split | None


@dataclass(frozen=True)
class TableView:
    """All that a screen needs for its tray, its odds and the controls on them."""

    roll: RollView
    bars: View
    settings: Settings
    choice: tuple[Option, ...] = ()
    offer: Offer | None = None
    pad: Pad | None = None
    picked: bool = False
    is_last: bool = False  # whether the roll in the tray can be redone
    can_peek: bool = False


@dataclass(frozen=True)
class RoomView:
    """What the players' own screen shows."""

    table: TableView
    turns: list[Turn] | None  # None outside a round
    recent: list[RollView]


def view(campaign: Campaign, audience: Audience) -> TableView:
    """For the screen with the controls: the GM's, or the one that is handed over."""
    state, entry, waiting, tray = (
        campaign.state,
        campaign.shown(),
        campaign.waiting(),
        campaign.tray,
    )
    for_gm = audience is not Audience.PLAYERS
    seer = Audience.GM_ALONE if for_gm and tray.peeking else audience
    roll = roll_view(state, entry, seer) if entry else next_roll_view(state, seer)
    asked = (
        waiting and not campaign.hand_over_is_copy() and (waiting == entry or not state.hand_over)
    )
    step = waiting.roll.step if asked and waiting and waiting.roll else None
    pad = None
    if (for_gm or state.hand_over) and (entering := pad_view(campaign)):
        pad, roll = entering[0], replace(entering[1], odds=roll.odds, odds_tints=roll.tints)
    return TableView(
        roll,
        state.view,
        state.settings,
        step.options if isinstance(step, Choice) and not pad else (),
        _offer(campaign),
        pad,
        picked=for_gm and tray.picked and entry is not None,
        is_last=bool(for_gm and roll.entry and state.last and state.last.roll == roll.entry.id),
        can_peek=audience is Audience.GM and not pad and (entry.hidden if entry else state.secret),
    )


def room_view(campaign: Campaign) -> RoomView | None:
    """The players' own screen. None while Secret is on: it then keeps what it last showed."""
    state, players = campaign.state, Audience.PLAYERS
    if state.secret and not campaign.tray.revealed:
        return None
    entry = (
        campaign.shown()
        if state.hand_over
        else campaign.entry(campaign.public_roll) or campaign.waiting()
    )
    roll = roll_view(state, entry, players) if entry else next_roll_view(state, players)
    newest = map(campaign.entry, reversed(campaign.store.ids))
    public = (one for one in newest if one and not (one.hidden or one.struck))
    recent = [roll_view(state, one, players) for one in islice(public, _RECENT)]
    return RoomView(TableView(roll, state.view, state.settings), turns(state, players), recent)


def throw_view(campaign: Campaign, audience: Audience, first: int) -> ThrowView:
    return throws_of(view(campaign, audience).roll, first)


def turns(state: State, audience: Audience) -> list[Turn] | None:
    """The actions to come. The players hear of a veiled foe's only when it is up."""
    if not (countdown := state.countdown):
        return None
    people = [state.characters[entrant.who] for entrant in countdown.entrants]
    colours = tints(state, [one.id for one in people])
    return [
        Turn(action.number, people[action.entrant].name, colours[action.entrant])
        for place, action in enumerate(countdown.remaining())
        if not (place and audience is Audience.PLAYERS and people[action.entrant].veiled)
    ]


def _offer(campaign: Campaign) -> Offer | None:
    state, hand_over = campaign.state, campaign.state.hand_over
    if not hand_over:
        return None
    name = state.characters[hand_over.who].name if hand_over.who else ""
    if campaign.hand_over_is_copy():
        return Offer(name, hand_over.stakes, False, COPIED_HAND_OVER, state.facing, None)
    may_roll = not (hand_over.roll or hand_over.backed_out)
    split = split_of(state, who) if (who := handed_side(state)) else None
    over = f"{'Backed out' if hand_over.backed_out else 'Done'}. Pass the screen back to the GM."
    if split and split.unspent and hand_over.roll:
        over = "Spend your successes, or leave them to the GM, and pass the screen back."
    return Offer(name, hand_over.stakes, may_roll, over, state.facing, split)
