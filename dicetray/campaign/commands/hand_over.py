"""Commands that lend the screen to a player, and take it back."""

from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.new_requests import pick_people
from dicetray.campaign.plan import plan_for
from dicetray.campaign.state import HandOver, State
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import tidy


class HandOverTo(Command):
    """Lend the screen for the request that is set up, or for the choice that is waiting."""

    name: str = ""
    stakes: str = ""
    facing: int | None = None  # by default, their seat

    def run(self, campaign: Campaign) -> Result:
        state, waiting, who = campaign.state, campaign.waiting(), None
        stakes = tidy(self.stakes, "The stakes")
        if tidy(self.name):
            state, who = _find_or_add_player(state, self.name)
            if not waiting and _takes_over(state, who):
                state = state.with_request(pick_people(state, state.request, (who,)))
        if not waiting:
            plan_for(state, state.request).check.next_step(())  # refuses what cannot be rolled
        seat = state.characters[who].seat if who else None
        facing = next(one for one in (self.facing, seat, state.facing) if one is not None)
        state = replace(state, hand_over=HandOver(who, stakes, waiting.id if waiting else None))
        return Result(TurnScreen(facing).apply(state), InTray(waiting.id if waiting else None))


class HandToPlayer(Command):
    """Lend the screen at once to the character who is in the request."""

    def run(self, campaign: Campaign) -> Result:
        who = usual_player(campaign.state)
        if not (who and campaign.state.characters[who].listed):
            raise RuleError("No player is in this roll.")
        return HandOverTo(campaign.state.characters[who].name).run(campaign)


def usual_player(state: State) -> int | None:
    """Who a hand-over is likeliest for: the one player who rolls, or whom a foe rolls against."""
    players = [who for who in state.request.people if state.characters[who].is_player]
    return players[0] if players and len(state.request.rollers) == 1 else None


class BackOut(Edit):
    """The player declines to roll."""

    for_players: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        if not state.hand_over:
            return state
        return replace(state, hand_over=replace(state.hand_over, backed_out=True))


class TurnScreen(Edit):
    """Turn the handed-over screen to a side of the table, in quarter turns from the GM's."""

    for_players: ClassVar[bool] = True

    side: int

    def apply(self, state: State) -> State:
        side = self.side % 4
        if state.hand_over and (who := state.hand_over.who):  # it is their seat from now on
            state = state.with_character(replace(state.characters[who], seat=side))
        return replace(state, facing=side)


class EndHandOver(Command):
    """The GM takes the screen back, with the player's last roll in the tray."""

    for_players: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        entry = campaign.shown() if campaign.state.hand_over else None
        tray = InTray(entry.id) if entry else InTray(set_up=True)
        return Result(replace(campaign.state, hand_over=None), tray)


def _find_or_add_player(state: State, name: str) -> tuple[State, int]:
    """The state and the id of whoever has this name. A new name is no foe's, so is not veiled."""
    if known := state.characters.find(tidy(name)):
        return state, known.id
    characters, new = state.characters.find_or_add(name)
    return replace(state, characters=characters.with_changed(replace(new, veiled=False))), new.id


def _takes_over(state: State, who: int) -> bool:
    """Whether someone who is handed the screen takes the player's place in the request."""
    character, request = state.characters[who], state.request
    is_here = character.listed and character.is_player and state.is_in_play(who)
    return is_here and bool(request.game) and not (request.after or who in request.people)
