"""Commands that change the request on the screen, and how it is shown."""

from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.area_damage import as_area_dice, is_area_damage
from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result, SetUp
from dicetray.campaign.commands.following import request_to_follow
from dicetray.campaign.inputs import find_roll, how_many, inputs_of, who_rolls
from dicetray.campaign.new_requests import (
    action_for,
    change_people,
    pick_people,
    request_for,
    request_in_game,
)
from dicetray.campaign.request import DP, NO_GAME, TARGET_DP, TARGETS, Request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import Settings, State
from dicetray.mechanics import RuleError
from dicetray.mechanics.forecast import View
from dicetray.mechanics.games import Input, Sum, Value


class SetRequest(SetUp):
    """Put a request on the screen. One of the tray's own opens over the game, and Secret stays.

    While area damage is being set up, any loose dice are its dice.
    """

    request: Request

    def apply(self, state: State) -> State:
        request = replace(self.request, secret=self.request.secret or state.request.secret)
        now = state.request
        are_plain_dice = request.is_loose_dice and not (request.after or request.is_treasure)
        if is_area_damage(now) and are_plain_dice:
            request = as_area_dice(now, request)
        elif not request.game or request.after:
            request = request.over(state.request)
        return state.with_request(request)


class OpenOwnRoll(SetUp):
    """Open one of the tray's own rolls over the game, as it was last time."""

    roll: str

    def apply(self, state: State) -> State:
        last = state.habits.last_in(NO_GAME, self.roll)
        return SetRequest(last or Request(NO_GAME, self.roll)).apply(state)


class PickGame(SetUp):
    """Go to a game's tab, and show that tab. With no key, return to the game being played."""

    key: str = ""

    def apply(self, state: State) -> State:
        key = self.key or state.request.in_game.game
        if not state.game(key):
            raise RuleError(f"There is no game called {key}.")
        return show_tab(state, key).with_request(request_in_game(state, key))


class PickRoll(Command):
    """Set up another roll for the same people. If their last roll offers it, it follows that."""

    roll: str
    game: str = ""  # by default, the one being played

    def run(self, campaign: Campaign) -> Result:
        state, now = campaign.state, campaign.state.request.in_game
        game = self.game or now.game
        request = request_for(state, game, self.roll, now.rollers, now.targets)
        if (now.game, now.roll) == (game, self.roll):
            request = now
        _, roll = find_roll(state, request)
        if roll.rule == "door" and len(now.rollers) > 1:  # only one person can try a door
            who = state.habits.last_roller(game, self.roll, now.rollers)
            request = request_for(state, game, self.roll, (who,), now.targets)
        request = request_to_follow(campaign, request) or request
        if roll.during == ("encounter",) and state.expedition.hides_encounter(state.standing):
            request = replace(request, secret=True)
        return Result(SetRequest(request).apply(show_tab(state, game)), InTray(set_up=True))


class PickPeople(SetUp):
    """Put someone, or a whole side, in the request. A roll that takes nobody gives way."""

    people: tuple[int, ...]

    def apply(self, state: State) -> State:
        old = state.request.in_game
        game, roll = find_roll(state, old)
        takes_people = (one for one in game.rolls if who_rolls(state, old, one) == old.rollers)
        if not self.people:
            raise RuleError("Nobody is here.")
        if roll.by == "nobody" or roll.rule not in ("formula", "contest", "skill", "door"):
            first = next(takes_people, roll)
            old = request_for(state, old.game, first.name, old.rollers, old.targets)
        return state.with_request(pick_people(state, old, self.people))


class NameSide(SetUp):
    """Make whoever has this name the roller or the target. If they are the other, the two swap."""

    as_target: bool
    name: str

    def apply(self, state: State) -> State:
        characters, one = state.characters.find_or_add(self.name)
        state, old = replace(state, characters=characters), state.request.in_game
        if not state.is_in_play(one.id):
            raise RuleError(f"{one.name} is not in play: bring them in under People.")
        if one.id in (old.rollers if self.as_target else old.targets):
            return SwapSides().apply(state)
        sides = (old.rollers, (one.id,)) if self.as_target else ((one.id,), old.targets)
        return state.with_request(change_people(state, old, *sides))


class SwapSides(SetUp):
    """The target rolls against the roller."""

    def apply(self, state: State) -> State:
        old = state.request.in_game
        new = change_people(state, old, old.targets[:1], old.rollers[:1])
        # Someone with no numbers has only the DP that was tapped in, so it goes with them.
        moved = {
            key.removeprefix(TARGETS) if key.startswith(TARGETS) else TARGETS + key: value
            for key, value in old.choices.items()
            if key in (DP, TARGET_DP) and isinstance(value, Sum) and not value.names
        }
        return state.with_request(new.with_choices(moved))


class SplitOff(SetUp):
    """Turn one of several attackers on another target, from the target that has the most."""

    target: int

    def apply(self, state: State) -> State:
        old = state.request.in_game
        _, roll = find_roll(state, old)
        attackers = sum(how_many(state, old, roll, who) for who in who_rolls(state, old, roll))
        targets = [*old.targets, *old.targets[:1] * attackers][:attackers]
        if others := [who for who in targets if who != self.target]:
            most = max(others, key=others.count)
            targets[len(targets) - 1 - targets[::-1].index(most)] = self.target
        new = tuple(sorted(targets, key=targets.index))
        return state.with_request(change_people(state, old, old.rollers, new))


class SetHowMany(SetUp):
    """Say how many of a group of foes roll."""

    how_many: int

    def apply(self, state: State) -> State:
        band = state.scene.band(state.request.rollers[0]) if state.request.rollers else None
        roll = state.roll_of(state.request)
        everyone = band and roll and roll.action and self.how_many >= band.standing
        return state.with_request(
            replace(state.request, how_many=None if everyone else max(1, self.how_many))
        )


class SetChoice(SetUp):
    """Answer one of the roll's inputs. None takes the answer back.

    A player who has the screen may pick their own abilities and weapon, and nothing else.
    """

    for_players: ClassVar[bool] = True

    key: str
    value: Value | None

    def apply(self, state: State) -> State:
        if state.hand_over:
            self._require_players_own(state)
        return state.with_request(state.request.with_choices({self.key: self.value}))

    def _require_players_own(self, state: State) -> None:
        own = next((one for one in players_inputs(state) if one.key == self.key), None)
        if own and isinstance(own.value, Sum) and isinstance(self.value, Sum):
            least = 0 if self.value.names else 1  # a DP cannot be nothing
            allowed = self.value.plus <= max(own.value.plus, least)
        else:
            offered = [option.key for option in own.options] if own else []
            allowed = self.value in [(key,) for key in offered]
        if not allowed:
            raise RuleError("That is for the GM to set.")


class ToggleNumber(SetUp):
    """Switch one of someone's numbers on or off in their sum. With none left, the sum is 1 DP."""

    for_players: ClassVar[bool] = True

    key: str
    name: str

    def apply(self, state: State) -> State:
        inputs, game = inputs_of(state, state.request), state.game()
        old = next((one.value for one in inputs if one.key == self.key), None)
        if not (game and isinstance(old, Sum)):
            raise RuleError("This roll has no such sum.")
        person = state.characters[state.people_of(state.request, self.key)[0]].person
        if self.name in old.names:
            names = tuple(one for one in old.names if one != self.name)
        elif rivals := game.rivals_of(self.name, person):
            names = (self.name, *(one for one in old.names if one not in rivals))
        else:
            names = (*old.names, self.name)
        new = Sum(names, old.plus if old.names else 0) if names else Sum((), 1)
        return SetChoice(self.key, new).apply(state)


def players_inputs(state: State) -> list[Input]:
    """The inputs that the player who has the screen may answer: their own sum or weapon."""
    hand_over, request = state.hand_over, state.request
    if not hand_over or hand_over.backed_out or request.secret:
        return []
    if hand_over.roll and request.after != hand_over.roll:
        return []
    who, as_target = hand_over.who, state.opponents_in(request) == (hand_over.who,)
    if not (who and state.characters[who].is_player and state.characters[who].numbers):
        return []
    return [
        one
        for one in (inputs_of(state, request) if as_target or request.rollers == (who,) else [])
        if one.kind in ("sum", "dice") and one.key.startswith(TARGETS) == as_target
    ]


class SetHouseRule(SetUp):
    """Set one of a game's house rules, for every roll from now on."""

    game: str
    key: str
    value: Value

    def apply(self, state: State) -> State:
        rules = {**state.house_rules.get(self.game, {}), self.key: self.value}
        state = replace(state, house_rules={**state.house_rules, self.game: rules})
        # A kept roll may have brought its own.
        return state.with_request(state.request.with_choices({self.key: None}))


class HideGame(Edit):
    """Take a game's tab away. Nothing else about it is lost."""

    key: str

    def apply(self, state: State) -> State:
        tabs = tuple(key for key in state.tabs if key != self.key and state.game(key))
        if not tabs:
            raise RuleError("That is the only game left: pick another first.")
        if state.request.in_game.game == self.key:
            state = PickGame(tabs[0]).apply(state)
        return replace(state, tabs=tabs)


def show_tab(state: State, key: str) -> State:
    return state if key in state.tabs else replace(state, tabs=(*state.tabs, key))


class SetSecret(SetUp):
    """Make the request secret, or return to the last open one. A secret set-up is never shown."""

    secret: bool

    def apply(self, state: State) -> State:
        if self.secret or not state.request.secret:
            return state.with_request(replace(state.request, secret=self.secret))
        # Nothing of the secret set-up may decide what the players see next.
        public = state.public_request
        state, roll = state.with_request(public), state.roll_of(public)
        count = count_of(state, with_secrets=False)
        if count and count.up and roll and roll.action and public.rollers != (count.up,):
            return state.with_request(action_for(state, count.up))  # the round has moved on
        return state


class PutBack(Command):
    """Return to the request and the tray of before some typing, which was then refused."""

    request: Request
    tray: InTray

    def run(self, campaign: Campaign) -> Result:
        return Result(campaign.state.with_request(self.request), self.tray)


class SetView(Command):
    """Change what the bars show. The roll in the tray stays, unless this changes its target."""

    view: View

    def run(self, campaign: Campaign) -> Result:
        state, request = campaign.state, campaign.state.request
        aimed = request.is_loose_dice and "target" in request.choices
        tray = InTray(set_up=True) if aimed and self.view != state.view else None
        return Result(replace(state, view=self.view), tray)


class ChangeSettings(Edit):
    """Replace the settings."""

    settings: Settings

    def apply(self, state: State) -> State:
        return replace(state, settings=self.settings)
