"""Commands that spend successes. A player who has the screen may spend their own."""

from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, Result, SetUp
from dicetray.campaign.state import State
from dicetray.campaign.winnings import Use
from dicetray.mechanics import RuleError


def handed_winner(state: State) -> int | None:
    """Whose successes the player with the screen may spend."""
    request, roll = state.request, state.roll_of(state.request)
    if not (state.hand_over and roll and roll.rule == "contest") or len(request.people) != 2:
        return None
    players = [who for who in request.people if state.characters[who].is_player]
    return state.hand_over.who if state.hand_over.who in players else next(iter(players), None)


def _require_own(state: State, who: int) -> None:
    if state.hand_over and who != handed_winner(state):
        raise RuleError("Those successes are someone else's.")


class Carry(SetUp):
    """Add all that someone has in hand to their next contest, or none of it."""

    for_players: ClassVar[bool] = True

    who: int
    carry: bool = True

    def apply(self, state: State) -> State:
        _require_own(state, self.who)
        return replace(
            state, winnings=state.winnings.with_carry(state.standing, self.who, self.carry)
        )


class SpendSuccess(Command):
    """Spend one success: on a fact, or on a DP for its winner or an ally."""

    for_players: ClassVar[bool] = True

    who: int
    use: Use
    ally: int | None = None

    def run(self, campaign: Campaign) -> Result:
        state, latest = campaign.state, campaign.store.ids.stop - 1
        _require_own(state, self.who)
        winnings = state.winnings.with_one_spent(
            state.standing, self.who, self.use, self.ally, latest
        )
        return Result(replace(state, winnings=winnings))


class SplitAgain(Edit):
    """Take back how someone has split their successes."""

    for_players: ClassVar[bool] = True

    who: int

    def apply(self, state: State) -> State:
        _require_own(state, self.who)
        return replace(state, winnings=state.winnings.with_split_undone(state.standing, self.who))
