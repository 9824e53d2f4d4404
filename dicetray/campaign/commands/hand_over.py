"""Commands that lend the screen to a player, and take it back."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.modes import mode_of, setup_of
from dicetray.campaign.modes.contest import CONTEST, ContestSetup
from dicetray.campaign.state import HandOver, State
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import tidy


@dataclass(frozen=True)
class HandOverTo(Command):
    """Lend the screen for the roll that is set up, or for the choice that is waiting."""

    name: str = ""
    stakes: str = ""
    facing: int | None = None  # by default, their seat

    def run(self, campaign: Campaign) -> Result:
        state, waiting, who = campaign.state, campaign.waiting(), None
        setup, stakes = setup_of(state), tidy(self.stakes, "The stakes")
        if not mode_of(state).hand_over:
            raise RuleError(f"{mode_of(state).label} cannot be handed over.")
        if not waiting:
            setup.check(state).next_step(())  # refuses a set-up that cannot be rolled
        if tidy(self.name):
            characters, player = state.characters.called(self.name)
            state, who = replace(state, characters=characters), player.id
            if player.listed and setup.sides():
                state = state.with_setup(setup.seated(who, state))
        seat = state.characters[who].seat if who else None
        facing = next(one for one in (self.facing, seat, state.facing) if one is not None)
        state = replace(state, hand_over=HandOver(who, stakes, waiting.id if waiting else None))
        return Result(Face(facing).apply(state), InTray())


@dataclass(frozen=True)
class HandToActor(Command):
    """Lend the screen for the contest of the action that is up, from whichever mode."""

    def run(self, campaign: Campaign) -> Result:
        state = replace(campaign.state, mode=CONTEST.key)
        if not (who := player_up(state)):
            raise RuleError("No player is up.")
        state = state.with_setup(state.setup(ContestSetup).seated(who, state))
        seat = state.characters[who].seat
        facing = state.facing if seat is None else seat
        return Result(replace(state, hand_over=HandOver(who), facing=facing), InTray())


@dataclass(frozen=True)
class BackOut(Edit):
    """The player declines to roll."""

    for_players: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        if state.hand_over and not state.hand_over.roll:
            return replace(state, hand_over=replace(state.hand_over, backed_out=True))
        return state


@dataclass(frozen=True)
class Face(Edit):
    """Turn the handed-over screen to a side of the table, in quarter turns from the GM's."""

    for_players: ClassVar[bool] = True

    side: int

    def apply(self, state: State) -> State:
        side = self.side % 4
        if state.hand_over and (who := state.hand_over.who):  # it is their seat from now on
            state = state.with_character(replace(state.characters[who], seat=side))
        return replace(state, facing=side)


@dataclass(frozen=True)
class EndHandOver(Command):
    """The GM takes the screen back, with the player's roll in the tray."""

    for_players: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        hand_over = campaign.state.hand_over
        tray = InTray(hand_over.roll) if hand_over else None
        return Result(replace(campaign.state, hand_over=None), tray)


def usual_player(state: State) -> int | None:
    """Who a hand-over is likeliest for: the roller, or the player whom a foe rolls against."""
    setup = setup_of(state)
    roller = setup.roller(state)
    people = [who for who in (roller, *setup.sides().values()) if who] if roller else []
    return next((who for who in people if state.characters[who].is_player), roller)


def player_up(state: State) -> int | None:
    """The character on the roster whose action is up, or whom the foe that is up rolls against."""
    if not (state.countdown and (up := state.countdown.actor())):
        return None
    sides = state.setup(ContestSetup).sides().values()
    people = (state.characters[who] for who in (up, *(sides if up in sides else ())))
    return next((one.id for one in people if one.listed and not one.foe), None)
