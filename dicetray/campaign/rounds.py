"""The round in play, as it stands for those who are still in the fight."""

from dataclasses import replace

from msgspec import Struct

from dicetray.campaign.characters import MONSTERS, PLAYERS
from dicetray.campaign.fight import Action, Round
from dicetray.campaign.state import State


def parties_of(state: State) -> tuple[int, ...]:
    """Who takes part in initiative. A stand-in fills each side that has nobody on a list."""
    characters, fight = state.characters, state.fight
    guests = (
        one.who
        for one in fight.parties
        if not (characters[one.who].listed or characters[one.who].is_stand_in)
    )
    players, foes = characters.present_ids(), state.scene.ids()
    if not foes and not any(_has_listed_foes(state, one) for one in fight.rounds):
        foes = (MONSTERS,)
    everyone = dict.fromkeys((*(players or (PLAYERS,)), *foes, *guests))
    return tuple(who for who in everyone if who not in fight.out and state.is_in_play(who))


def _has_listed_foes(state: State, round_: Round) -> bool:
    return any(state.characters[one.who].foe for one in round_.entrants)


class Count(Struct, frozen=True):
    """A round, with what is left of it."""

    round: Round
    places: tuple[int, ...]  # of the entrants who are still in it
    left: tuple[Action, ...]  # the action that is set up, if any, and then those to come

    @property
    def up(self) -> int | None:
        """Whose action Next has set up, unless they have left since."""
        acting = self.round.acting
        return self.round.who(acting) if acting and acting in self.left else None

    def has(self, who: int) -> bool:
        return any(self.round.entrants[place].who == who for place in self.places)

    def after_next(self) -> Round:
        """The round with the action that was up put aside, and the next one up."""
        acting = self.round.acting
        following = next((one for one in self.left if one != acting), None)
        taken = (*self.round.taken, acting) if acting and self.up else self.round.taken
        return replace(self.round, taken=taken, acting=following)

    def after_back(self) -> Round | None:
        """The round with its last action up again; None if there has been none."""
        for action in reversed(self.round.taken):
            if action.entrant in self.places:
                taken = tuple(one for one in self.round.taken if one != action)
                return replace(self.round, taken=taken, acting=action)
        return None


def count_of(state: State, with_secrets: bool = True) -> Count | None:
    """The count of the round in play; None outside a fight."""
    if not (round_ := state.fight.round(state.standing, with_secrets)):
        return None
    parties = parties_of(state)
    # Someone whose late draw was struck may have drawn again. Their last entry is the one.
    last_places = {
        one.who: place
        for place, one in enumerate(round_.entrants)
        if one.who in parties and state.standing.counts(one.roll, with_secrets)
    }
    places = tuple(last_places.values())
    return Count(round_, places, tuple(round_.actions_left(places)))
