"""Commands that spend successes. A player who has the screen may spend their own."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.modes import setup_of
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.state import State
from dicetray.campaign.winnings import Use
from dicetray.mechanics import RuleError


def handed_side(state: State) -> int | None:
    """Whose successes the player with the screen may spend."""
    setup = setup_of(state)
    if not (state.hand_over and isinstance(setup, ContestSetup)) or setup.people:
        return None
    who = state.hand_over.who
    return who if who in setup.sides().values() else setup.pair[setup.players_place(state)].who


def _require_own(state: State, who: int) -> None:
    if state.hand_over and who != handed_side(state):
        raise RuleError("Those successes are someone else's.")


@dataclass(frozen=True)
class Carry(Command):
    """Add all that someone has in hand to their next contest, or none of it."""

    for_players: ClassVar[bool] = True

    who: int
    carry: bool = True

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        _require_own(state, self.who)
        return Result(
            replace(state, winnings=state.winnings.carrying(self.who, self.carry)), InTray()
        )


@dataclass(frozen=True)
class SpendSuccess(Edit):
    """Spend one success: on a fact, or on a DP for its winner or an ally."""

    for_players: ClassVar[bool] = True

    who: int
    use: Use
    ally: int | None = None

    def apply(self, state: State) -> State:
        _require_own(state, self.who)
        return replace(state, winnings=state.winnings.spending(self.who, self.use, self.ally))


@dataclass(frozen=True)
class SplitAgain(Edit):
    """Take back how someone has split their successes."""

    for_players: ClassVar[bool] = True

    who: int

    def apply(self, state: State) -> State:
        _require_own(state, self.who)
        return replace(state, winnings=state.winnings.unsplit(self.who))
