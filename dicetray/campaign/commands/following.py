"""Commands for the rolls that follow from a stored one: its damage, its reroll, or morale."""

from dataclasses import replace
from itertools import islice
from typing import ClassVar

from dicetray.campaign.area_damage import area_request, is_area_damage, offers_area_damage
from dicetray.campaign.campaign import Campaign, Command, Entering, InTray, Result
from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.rolling import COPIED_HAND_OVER, ask_or_roll, begin_roll
from dicetray.campaign.effects import REROLL
from dicetray.campaign.inputs import inputs_of, sums_to_pick
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.new_requests import request_for
from dicetray.campaign.request import Request
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import GameRoll
from dicetray.mechanics.proof import Piece

_STILL_OFFERED = 100  # rolls back; `Standing` remembers what has been claimed for longer


def rolls_offered(campaign: Campaign, entry: Entry) -> list[str]:
    """The names of the rolls that a roll offers, and that nobody has made yet."""
    state, leads = campaign.state, entry.typed_facts.leads

    def is_for_the_gm(name: str) -> bool:
        return offers_area_damage(leads, name) or _is_action(state, entry, name)

    return [
        name
        for name in dict.fromkeys(lead.roll for lead in leads)
        if _is_open(campaign, entry, name) and not (state.hand_over and is_for_the_gm(name))
    ]


def _is_action(state: State, entry: Entry, name: str) -> bool:
    """Whether an offered roll is an action of its own, which is set up like any other."""
    asked = entry.typed_facts.request
    roll = state.roll_of(replace(asked, roll=name)) if asked else None
    return bool(roll and roll.action)


def can_reroll(campaign: Campaign, entry: Entry) -> bool:
    """Whether a roll may still be rerolled: nothing has followed from it, a reroll included.

    A player who has the screen cannot reroll a foe's dice.
    """
    state = campaign.state
    if state.hand_over and state.characters[entry.sides.get("a", PLAYER)].foe:
        return False
    uses = (REROLL, *(lead.roll for lead in entry.typed_facts.leads))
    return bool(entry.typed_facts.reroll) and all(_is_open(campaign, entry, use) for use in uses)


def _is_open(campaign: Campaign, entry: Entry, use: str) -> bool:
    standing = campaign.state.standing
    recent = entry.id >= campaign.store.ids.stop - _STILL_OFFERED
    used = standing.is_claimed(entry.id, use) or standing.is_claimed(entry.id, REROLL)
    return recent and not entry.struck and not used


def following_request(state: State, entry: Entry, name: str) -> Request:
    """The request for a roll that an earlier one offers, as its people last made it."""
    leads = tuple(lead for lead in entry.typed_facts.leads if lead.roll == name)
    if not (leads and (asked := entry.typed_facts.request)):
        raise RuleError(f"That roll offers no {name}.")
    if offers_area_damage(leads, name):
        request = area_request(state, asked)
    else:
        for lead in leads:
            if not state.is_in_play(lead.roller):
                raise RuleError(f"{state.characters[lead.roller].name} is no longer in play.")
        rollers = tuple(dict.fromkeys(lead.roller for lead in leads))
        targets = tuple(dict.fromkeys(lead.target for lead in leads if lead.target))
        request = request_for(state, asked.game, name, rollers, targets)
        request = request.with_choices({key: None for lead in leads for key in lead.choices})
    secret = state.request.secret or entry.hidden
    return replace(request, after=entry.id, leads=leads, secret=secret)


def request_to_follow(campaign: Campaign, request: Request) -> Request | None:
    """The same roll as one that follows from these people's last, if that still offers it."""
    recent = islice(campaign.newest_first(), _STILL_OFFERED)
    entry = next(
        (one for one in recent if one.hidden == request.secret and one.typed_facts.sentence), None
    )
    if not (entry and request.roll in rolls_offered(campaign, entry)):
        return None
    people = set(entry.sides.values())
    same = entry.typed_facts.request and entry.typed_facts.request.game == request.game
    if not (same and people <= {*request.people, GM}) or _is_action(
        campaign.state, entry, request.roll
    ):
        return None
    return following_request(campaign.state, entry, request.roll)


class Follow(Command):
    """Make a roll that the one in the tray offers.

    It is thrown at once, unless it must be set up: it is someone's first and their card must be
    seen, or it is area damage, or an action of its own, as a spell is after its gathering.
    """

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    roll: str

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, _roll_in_tray(campaign)
        if self.roll not in rolls_offered(campaign, entry):
            raise RuleError(f"That roll no longer offers {self.roll}.")
        request = following_request(state, entry, self.roll)
        if _is_action(state, entry, self.roll):
            foes = tuple(who for who in state.request.in_game.people if who not in request.rollers)
            request = request_for(state, request.game, self.roll, request.rollers, foes[:1])
            request = replace(request, secret=request.secret or entry.hidden)
            return Result(state.with_request(request), InTray(set_up=True))
        if is_area_damage(request) or sums_to_pick(state, request):
            return Result(state.with_request(request.over(state.request)), InTray(set_up=True))
        own_dice = any(state.characters[who].own_dice for who in entry.sides.values())
        if entry.entered and not (own_dice or state.hand_over):  # the GM has real dice in hand
            return ask_or_roll(campaign, Entering(request))
        return begin_roll(campaign, request)


class KeepDie(Command):
    """Keep one die of the roll in the tray through its reroll, or stop keeping it."""

    for_players: ClassVar[bool] = True

    die: Piece

    def run(self, campaign: Campaign) -> Result:
        entry = _roll_in_tray(campaign)
        if not can_reroll(campaign, entry) or self.die.place is None:
            return Result(campaign.state)
        keep = tuple(sorted({*dice_kept(entry, campaign.tray)} ^ {self.die.place}))
        return Result(campaign.state, replace(campaign.tray, roll=entry.id, keep=keep))


class Reroll(Command):
    """Throw again those dice of the roll in the tray that are not kept."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        return begin_roll(campaign, reroll_request(campaign))


def reroll_request(campaign: Campaign) -> Request:
    """The request for the reroll of the roll in the tray, with the dice that are kept so far."""
    entry = _roll_in_tray(campaign)
    if not (can_reroll(campaign, entry) and (request := request_to_reroll(entry, campaign.tray))):
        raise RuleError("That roll cannot be rerolled.")
    return request


def request_to_reroll(entry: Entry, tray: InTray) -> Request | None:
    if not (entry.roll and (asked := entry.typed_facts.request)):
        return None
    keep = dice_kept(entry, tray)
    return replace(
        asked, after=entry.id, earlier=entry.roll.answers, keep=keep, secret=entry.hidden
    )


def dice_kept(entry: Entry, tray: InTray) -> tuple[int, ...]:
    """The places of the dice that a reroll would keep. At first they are those that score."""
    if tray.keep is not None:
        return tray.keep
    pieces = (piece for row in entry.shown.proof.rows for piece in row.pieces)
    return tuple(sorted(one.place for one in pieces if one.mark == "lit" and one.place is not None))


def morale_roll(state: State) -> GameRoll | None:
    game = state.game()
    return next((roll for roll in game.rolls if roll.morale), None) if game else None


class RollMorale(Command):
    """Roll the game's morale for some foes. If they have no number for it, set it up to ask."""

    throws: ClassVar[bool] = True

    who: int

    def run(self, campaign: Campaign) -> Result:
        state, now = campaign.state, campaign.state.request.in_game
        if not (roll := morale_roll(state)):
            raise RuleError("This game has no morale.")
        players = tuple(who for who in now.people if state.characters[who].is_player)
        request = request_for(state, now.game, roll.name, players, (self.who,))
        asked = {ask.name for ask in roll.asks} | set(request.choices)
        if any(one.key not in asked for one in inputs_of(state, request)):
            return Result(state.with_request(request), InTray(set_up=True))
        return begin_roll(campaign, request)


def _roll_in_tray(campaign: Campaign) -> Entry:
    if campaign.hand_over_is_copy():
        raise RuleError(COPIED_HAND_OVER)
    if not (entry := campaign.shown()):
        raise RuleError("There is no roll in the tray.")
    return entry
