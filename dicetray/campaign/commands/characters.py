"""Commands that change the characters, the foes and the scene."""

from dataclasses import replace

from dicetray.campaign.campaign import Campaign, Command, Edit, Result
from dicetray.campaign.character_text import MAX_COUNT, Written, require_workable
from dicetray.campaign.characters import COLOURS, Character, read_typed_name
from dicetray.campaign.commands.following import morale_roll
from dicetray.campaign.commands.undo import Deletion, offer_undo
from dicetray.campaign.habits import Habit, Habits
from dicetray.campaign.new_requests import change_people
from dicetray.campaign.request import DP, TARGET_DP, TARGETS, Request
from dicetray.campaign.scene import Band
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.games import Sum, Value
from dicetray.mechanics.words import count, short_name

_TAKEN = "That name is taken."


class AddCharacters(Deletion):
    """Add all of these or none. Someone who is there already has their numbers updated.

    One foe on its own comes into the scene. A list of them waits to be brought in.
    """

    written: tuple[Written, ...]
    foes: bool = False

    def describe_loss(self, state: State) -> str:
        changed = [
            old.name
            for one in self.written
            if (old := state.characters.find(one.name)) and not old.removed
            for number in old.numbers
            if dict(one.numbers).get(number.name, number.value) != number.value
        ]
        people = set(changed)
        whose = f"{short_name(changed[0])}'s" if len(people) == 1 else f"{len(people)} people's"
        return f"Changed {count(len(changed), 'number')} of {whose}." if changed else ""

    def apply(self, state: State) -> State:
        for one in self.written:
            characters, old = state.characters.find_or_add(one.name)
            if old.listed and old.foe != self.foes:
                kind = "foe" if old.foe else "character"
                raise RuleError(f"{short_name(old.name)} is already a {kind}.")
            if (one.count or 1) > 1 and not self.foes:
                raise RuleError(f"{short_name(one.name)} has a count, which only foes can have.")
            if old.removed and one.numbers:  # another of that name, who inherits no numbers
                old = replace(old, numbers=(), count=1)
            new = replace(old.with_numbers(one.numbers), count=one.count or old.count)
            if not old.listed:
                new = replace(new, name=one.name, foe=self.foes, here=True)
                # They may come from the other list, whose switches this one does not have.
                new = replace(new, own_dice=False) if self.foes else replace(new, count=1)
                characters = characters.with_listed(new)
                new = characters[new.id]
            state = _with_new_numbers(replace(state, characters=characters), new)
            if self.foes and not old.listed and len(self.written) == 1:
                state = MarkHere(new.id, True).apply(state)
        return state


class AddCharacter(Edit):
    """Put a bare name on a list. If it was there before, its purse and kept rolls return."""

    name: str
    foe: bool = False

    def apply(self, state: State) -> State:
        name = read_typed_name(self.name)
        if (found := state.characters.find(name)) and found.listed:
            raise RuleError(_TAKEN)
        return AddCharacters((Written(name, None, ()),), self.foe).apply(state)


class SetNumbers(Deletion):
    """Replace all of someone's numbers."""

    who: int
    numbers: tuple[tuple[str, int | str], ...]

    def describe_loss(self, state: State) -> str:
        old = state.characters[self.who]
        lost = [one.name for one in old.numbers if one.name not in dict(self.numbers)]
        return f"Forgot {count(len(lost), 'number')} of {short_name(old.name)}'s." if lost else ""

    def apply(self, state: State) -> State:
        new = replace(state.characters[self.who], numbers=()).with_numbers(self.numbers)
        return _with_new_numbers(state, new)


def _with_new_numbers(state: State, new: Character) -> State:
    """The state with someone's new numbers, and without the choices that those overtake."""
    require_workable(new.written().numbers)
    old = state.characters[new.id]
    state = state.with_character(new)
    if not (old.numbers or new.numbers):
        return state
    lost = {one.name for one in old.numbers} - {one.name for one in new.numbers}

    def refresh(request: Request) -> Request:
        if request.under:
            request = replace(request, under=refresh(request.under))
        theirs = {
            key: _still_valid(value, lost)
            for key, value in request.choices.items()
            if new.id in (request.targets if key.startswith(TARGETS) else request.rollers)
        }
        return request.with_choices(theirs) if request.game else request

    def refresh_habit(habit: Habit) -> Habit:
        choices = {key: _still_valid(value, lost) for key, value in habit.choices.items()}
        return replace(habit, choices={key: one for key, one in choices.items() if one is not None})

    each = (refresh_habit(one) if one.who == new.id else one for one in state.habits.each)
    actions, last = map(refresh, state.habits.actions), map(refresh, state.habits.last)
    return replace(
        state,
        habits=Habits(tuple(each), tuple(actions), tuple(last)),
        request=refresh(state.request),
        public_request=refresh(state.public_request),
    )


def _still_valid(choice: Value, lost: set[str]) -> Value | None:
    """What is left of a choice once its maker has a new sheet, which lacks the `lost` names."""
    if type(choice) is int:  # it was tapped in, and would overrule the sheet
        return None
    if isinstance(choice, Sum) and choice.names:
        names = tuple(name for name in choice.names if name not in lost)
        return replace(choice, names=names) if names else None
    return choice


class KeepNumber(Command):
    """Keep a side's tapped DP under a name, as a number of `owner`'s."""

    as_target: bool
    name: str
    owner: str

    def run(self, campaign: Campaign) -> Result:
        state, request = campaign.state, campaign.state.request.in_game
        key, name = TARGET_DP if self.as_target else DP, read_typed_name(self.name).lower()
        was = (request.targets if self.as_target else request.rollers)[0]
        tapped = request.choices.get(key)
        if not isinstance(tapped, Sum) or tapped.names:
            raise RuleError("That side's DP was not tapped in.")
        characters, owner = state.characters.find_or_add(self.owner)
        foe = owner.foe if owner.listed else not characters[was].is_player
        written = Written(owner.name, None, ((name, tapped.plus),))
        state = AddCharacters((written,), foe).apply(replace(state, characters=characters))
        # The number was veiled or secret when it was tapped in, so its new owner must be too.
        if foe and (campaign.state.is_veiled(was) or request.secret):
            state = Veil(owner.id, True).apply(state)
        if owner.id not in (request.rollers if self.as_target else request.targets):
            state = MarkHere(owner.id, True).apply(state)
            sides = (
                (request.rollers, (owner.id,)) if self.as_target else ((owner.id,), request.targets)
            )
            request = change_people(state, request, *sides).with_choices({key: Sum((name,))})
            state = state.with_request(request)
        said = f"{short_name(owner.name)} has {short_name(name)} {tapped.plus}"
        old = dict(owner.written().numbers).get(name, tapped.plus)
        said += "." if old == tapped.plus else f", in place of {old}."
        return offer_undo(campaign, Result(state), said)


class SetCount(Edit):
    """Say how many of a foe come when they are brought into the scene.

    If they have just been brought in, and none has fallen, it is how many are there too.
    """

    who: int
    count: int

    def apply(self, state: State) -> State:
        require_range("The count", self.count, 1, MAX_COUNT)
        foe, band = state.characters[self.who], state.scene.band(self.who)
        if band and (band.standing, band.fallen) == (foe.count, 0):
            state = SetStanding(self.who, self.count).apply(state)
        return state.with_character(replace(foe, count=self.count))


class SetStanding(Edit):
    """Say how many of a foe are in the scene now. Their entry on the list stays as it is."""

    who: int
    count: int

    def apply(self, state: State) -> State:
        require_range("The count", self.count, 1, MAX_COUNT)
        band = replace(state.scene.band(self.who) or Band(self.who), standing=self.count)
        return replace(state, scene=state.scene.with_band(band))


class DropFoe(Command):
    """A foe falls, or one of its group does.

    Morale is offered at a group's first loss, and at half strength.
    """

    who: int

    def run(self, campaign: Campaign) -> Result:
        state, name = campaign.state, short_name(campaign.state.characters[self.who].name)
        if not (old := state.scene.band(self.who)):
            raise RuleError(f"{name} is not in the scene.")
        new = old.with_one_fallen()
        shaken = self.who if new.is_shaken() and morale_roll(state) else None
        result = Result(
            replace(state, scene=state.scene.with_band(new)),
            replace(campaign.tray, shaken=shaken, entering=None),
        )
        of_a_group = f"{name}: one down, {new.standing or 'none'} left."
        alone = (new.standing, new.fallen) == (0, 1)
        return offer_undo(campaign, result, f"{name} drops." if alone else of_a_group)


class RemoveCharacter(Deletion):
    """Take someone off their list, and so out of play."""

    who: int

    def describe_loss(self, state: State) -> str:
        return f"Removed {short_name(state.characters[self.who].name)}."

    def apply(self, state: State) -> State:
        gone = replace(state.characters[self.who], listed=False, removed=True)
        return MarkHere(self.who, False).apply(state).with_character(gone)


class Rename(Edit):
    """Give someone a new name. Past rolls stay theirs, and still show the old one."""

    who: int
    name: str

    def apply(self, state: State) -> State:
        name = read_typed_name(self.name)
        others = (one for one in state.characters if one.listed and one.id != self.who)
        if any(one.name.casefold() == name.casefold() for one in others):
            raise RuleError(_TAKEN)
        return state.with_character(replace(state.characters[self.who], name=name))


class NextColour(Edit):
    """Give someone the next of the colours."""

    who: int

    def apply(self, state: State) -> State:
        old = state.characters[self.who]
        return state.with_character(replace(old, colour=(old.colour + 1) % COLOURS))


class VeilAll(Edit):
    """Make the campaign's standing choice, for every foe now and to come. It ends exceptions."""

    veiled: bool

    def apply(self, state: State) -> State:
        everyone = tuple(replace(one, veiled=None) for one in state.characters)
        return replace(
            state, veil=self.veiled, characters=replace(state.characters, everyone=everyone)
        )


class Veil(Edit):
    """Veil one foe, or unveil them, whatever the standing choice is."""

    who: int
    veiled: bool

    def apply(self, state: State) -> State:
        exception = None if self.veiled == state.veil else self.veiled
        return state.with_character(replace(state.characters[self.who], veiled=exception))


class UseOwnDice(Edit):
    """Say whether someone always throws real dice."""

    who: int
    own_dice: bool

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.who], own_dice=self.own_dice))


class MarkHere(Edit):
    """Say whether a character is here tonight, or a foe is in the scene."""

    who: int
    here: bool

    def apply(self, state: State) -> State:
        one, scene = state.characters[self.who], state.scene
        if not self.here:
            state = replace(state, fight=state.fight.without(self.who))
        if not one.foe:
            return state.with_character(replace(one, here=self.here))
        if not self.here:
            return replace(state, scene=scene.without(self.who))
        if scene.band(self.who):
            return state
        return replace(state, scene=scene.with_more(one.id, one.count))
