"""Commands that say who fights, and that run the round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.commands.characters import MarkHere
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import begin_roll, store_roll
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.effects import numbers_drawn
from dicetray.campaign.fight import Entrant, Party, Round
from dicetray.campaign.inputs import members_of
from dicetray.campaign.new_requests import action_for, request_for
from dicetray.campaign.plan import MAX_PARTIES, Plan
from dicetray.campaign.request import Request
from dicetray.campaign.rounds import count_of, parties_of
from dicetray.campaign.state import State
from dicetray.mechanics import Initiative, Roll, RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.games import check_for
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import short_name


def initiative_request(state: State, like: Round | None = None) -> Request:
    """The request for initiative in the game that is being played, or as a round was drawn.

    A round that was drawn in secret is followed in secret.
    """
    now = state.request.in_game
    key = like.game if like and state.game(like.game) else now.game
    name = game.initiative_or_default.name if (game := state.game(key)) else ""
    request = request_for(state, key, name, now.rollers, now.targets)
    in_secret = like is not None and like.roll in state.standing.secret
    return replace(request, secret=request.secret or in_secret)


class NewRound(Command):
    """Roll initiative, whatever is set up."""

    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        return roll_initiative(campaign, campaign.state)


def roll_initiative(campaign: Campaign, state: State, like: Round | None = None) -> Result:
    return begin_roll(campaign, initiative_request(state, like), state)


class NextAction(Command):
    """Put the action that is up aside, and set up the next as that person last made it.

    After the last action it begins the next round, with new initiative if the game wants that.
    """

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        if not (count := count_of(state)):
            raise RuleError("There is no fight: roll initiative first.")
        old, new = count.round, count.after_next()
        if new.acting:
            return _set_up_action(
                campaign, replace(state, fight=state.fight.with_changed(old, new)), new
            )
        if old.rule != "order" or not count.places:
            return roll_initiative(campaign, state, like=old)
        new = replace(old, number=old.number + 1, taken=(), acting=None)
        new = replace(new, acting=new.actions_left(count.places)[0])
        return _set_up_action(
            campaign, replace(state, fight=state.fight.with_round(state.standing, new)), new
        )


class StepBack(Command):
    """Go back one action. Before a round's first, go back to the round before."""

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        if not (count := count_of(state)):
            return Result(state)
        old = count.round
        if new := count.after_back():
            return _set_up_action(
                campaign, replace(state, fight=state.fight.with_changed(old, new)), new
            )
        earlier = replace(state, fight=state.fight.with_changed(old, None))
        if not (previous := earlier.fight.round(state.standing)):
            return Result(state)
        if old.roll in (None, previous.roll):
            return _set_up_action(campaign, earlier, previous)
        struck = Strike(old.roll or 0).run(campaign)
        return replace(_set_up_action(campaign, struck.state, previous), entry=struck.entry)


def _set_up_action(campaign: Campaign, state: State, round_: Round) -> Result:
    marked = replace(round_, acting_after=campaign.store.ids.stop - 1)
    state = replace(state, fight=state.fight.with_changed(round_, marked))
    if not (round_.acting and state.is_in_play(who := round_.who(round_.acting))):
        return Result(state, InTray())
    return Result(state.with_request(action_for(state, who)), InTray(set_up=True))


class EndFight(Deletion):
    """Put the count away. The foes stay in the scene, and players who were out are back.

    Everyone's last action is forgotten, or the next fight could open with a death save.
    """

    def describe_loss(self, state: State) -> str:
        return "Ended the fight." if count_of(state) else ""

    def apply(self, state: State) -> State:
        state = replace(state, habits=replace(state.habits, actions=()))
        if not state.fight.rounds:
            return state
        out = tuple(who for who in state.fight.out if not state.characters[who].listed)
        return replace(state, fight=replace(state.fight, rounds=(), out=out))


class Join(Command):
    """Add a party to initiative. In mid-round it gets its numbers at once."""

    name: str
    actions: int | None = None

    def run(self, campaign: Campaign) -> Result:
        characters, one = campaign.state.characters.find_or_add(self.name)
        state = replace(campaign.state, characters=characters)
        if one.listed:
            state = MarkHere(one.id, True).apply(state)
        elif one.removed:
            raise RuleError(f"{short_name(one.name)} was removed: add them again under People.")
        party = Party(one.id, self.actions or state.fight.actions_of(one.id))
        state = replace(state, fight=state.fight.with_party(party))
        if one.id not in (parties := parties_of(state)):
            raise RuleError(f"{one.name} only stands in for an empty side: use another name.")
        if len(parties) > MAX_PARTIES:
            raise RuleError(f"A round holds at most {MAX_PARTIES} parties.")
        count = count_of(state)
        if not count or count.has(one.id):
            return Result(state, InTray(set_up=True))
        return add_latecomers(campaign, state, count.round, [one.id])


def add_latecomers(campaign: Campaign, state: State, old: Round, people: Sequence[int]) -> Result:
    """Give people numbers in a round that has begun: their side's, or those of one new roll."""
    new = old
    if old.rule == "sides":
        for who in people:
            new = new.with_latecomer(
                Entrant(who, _sides_number(state, old, who)), len(new.entrants)
            )
        return Result(replace(state, fight=state.fight.with_changed(old, new)))
    request, number = initiative_request(state, like=old), campaign.store.ids.stop
    made = _draw_late(campaign, state, old, request, people)
    for who, numbers in zip(people, numbers_drawn(made), strict=True):
        equals = len(new.equals(len(numbers)))
        after = campaign.source.choice(range(equals + 1)) if equals else 0
        new = new.with_latecomer(Entrant(who, numbers, roll=number), after)
    state = replace(state, fight=state.fight.with_changed(old, new))
    if request.secret:
        state = replace(state, standing=state.standing.with_secret(number, True))
    sides = {str(place): who for place, who in enumerate(people, 1)}
    return store_roll(campaign, state, Plan(request, made.check, made.check, sides), made)


def _sides_number(state: State, round_: Round, who: int) -> tuple[int, ...]:
    """What someone's side rolled for this round. A side that did not roll acts last."""
    is_player = state.characters[who].is_player
    friends = (one for one in round_.entrants if state.characters[one.who].is_player == is_player)
    return next((one.numbers for one in friends), (0,))


def _draw_late(
    campaign: Campaign, state: State, round_: Round, request: Request, people: Sequence[int]
) -> Roll:
    """The latecomers' roll for their numbers."""
    game, roll = state.game(request.game), state.roll_of(request)
    if not (game and roll and roll.rule == round_.rule):
        raise RuleError("The game's initiative has changed: they join at the next draw.")
    attempts = {one.roller: one.attempt for one in members_of(state, request)}
    check = check_for(game, roll, [attempts[who] for who in people], assume=True)
    if isinstance(check, Initiative):  # they draw from what is left
        first, *others = check.parties
        check = Latecomer(first, round_.draw, round_.numbers_drawn(state.standing), tuple(others))
    return check.roll(campaign.source)


class SetActions(Edit):
    """Change how many actions a party has, from the next draw."""

    who: int
    actions: int

    def apply(self, state: State) -> State:
        require_range("A party's actions", self.actions, 1, MAX_DICE)
        character = state.characters[self.who]
        if any(one.name == "initiative" for one in character.numbers):
            state = state.with_character(character.with_numbers([("initiative", self.actions)]))
            return replace(state, fight=state.fight.without(self.who))
        return replace(state, fight=state.fight.with_party(Party(self.who, self.actions)))


class DropOut(Deletion):
    """A party leaves the round, if one is on, and the next. A foe leaves the scene."""

    who: int

    def describe_loss(self, state: State) -> str:
        return f"{short_name(state.characters[self.who].name)} is out."

    def apply(self, state: State) -> State:
        character, fight = state.characters[self.who], state.fight.without(self.who)
        if character.foe:
            return MarkHere(self.who, False).apply(state)
        if character.listed or character.is_stand_in:
            fight = replace(fight, out=(*fight.out, self.who))
        return replace(state, fight=fight)
