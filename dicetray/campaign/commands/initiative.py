"""Commands that say who fights, and that run the round."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.characters import ACTIONS, MONSTERS
from dicetray.campaign.commands.rolling import logged, rolled
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.modes.initiative import Fighter, InitiativeSetup, with_round
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.steps import values
from dicetray.mechanics.words import named


@dataclass(frozen=True)
class Join(Command):
    """Add a party. In mid-round it draws at once, and the others keep their numbers."""

    name: str
    actions: int

    def run(self, campaign: Campaign) -> Result:
        state, countdown = campaign.state, campaign.state.countdown
        characters, character = state.characters.called(self.name)
        setup, who = state.setup(InitiativeSetup), character.id
        draws = countdown and countdown.remaining() and not countdown.has(who)
        if who in setup.sides().values() and not draws:
            raise RuleError("That name is taken.")
        fighters = (*setup.without(who).fighters, Fighter(who, self.actions))
        setup = replace(setup, fighters=fighters, out=tuple(one for one in setup.out if one != who))
        state = replace(state, characters=characters.changed(replace(character, here=True)))
        setup = setup.settled(state)
        setup.require_few()
        if not (new := next((one for one in setup.fighters if one.who == who), None)):
            raise RuleError(f"{character.name} only stands in for an empty side: use another name.")
        if not (countdown and draws):
            return Result(state.with_setup(setup), InTray())
        roll = Latecomer(new.party(state), countdown.draw, countdown.out()).roll(campaign.source)
        equals = len(countdown.equals(new.actions))
        after = campaign.source.choice(range(equals + 1)) if equals else 0
        countdown = countdown.join(who, values(roll.answers[0]), after)
        if character.foe:
            countdown = countdown.drop(MONSTERS)
        return logged(campaign, with_round(state.with_setup(setup), countdown), roll, {"1": who})


@dataclass(frozen=True)
class SetActions(Edit):
    """Change how many actions a party has, from the next draw, in its number if it has one."""

    who: int
    actions: int

    def apply(self, state: State) -> State:
        setup, new = state.setup(InitiativeSetup), Fighter(self.who, self.actions)
        if (character := state.characters[self.who]).number(ACTIONS) is not None:
            character = character.knowing([(ACTIONS, self.actions)])
            return state.with_character(character)
        fighters = tuple(new if one.who == self.who else one for one in setup.fighters)
        return state.with_setup(replace(setup, fighters=fighters))


@dataclass(frozen=True)
class DropOut(Deletion):
    """A party leaves the round, if one is on, and the next. A foe leaves the scene."""

    who: int

    def said(self, state: State) -> str:
        return f"Dropped {named(state.characters[self.who].name)}."

    def apply(self, state: State) -> State:
        character = state.characters[self.who]
        setup = state.setup(InitiativeSetup).without(self.who)
        if character.foe:
            state = state.with_character(replace(character, here=False))
        elif character.listed:
            setup = replace(setup, out=(*setup.out, self.who))
        countdown = state.countdown.drop(self.who) if state.countdown else None
        was_up = state.countdown and state.countdown.actor() == self.who
        state = replace(state, countdown=countdown).with_setup(setup)
        return with_round(state, countdown) if was_up else state


@dataclass(frozen=True)
class NewRound(Command):
    """Draw initiative again, from whichever mode."""

    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        return rolled(campaign, campaign.state.setup(InitiativeSetup))


@dataclass(frozen=True)
class NextAction(Command):
    """Put the action that is up aside, and set the contest up for whoever is next."""

    def run(self, campaign: Campaign) -> Result:
        countdown = campaign.state.countdown
        return Result(with_round(campaign.state, countdown and countdown.put_aside()), InTray())


@dataclass(frozen=True)
class StepBack(Command):
    """Undo the last Next; before the first, undo the redraw."""

    def run(self, campaign: Campaign) -> Result:
        countdown = campaign.state.countdown
        return Result(with_round(campaign.state, countdown and countdown.step_back()), InTray())


@dataclass(frozen=True)
class EndRound(Deletion):
    """Put the countdown away."""

    def said(self, state: State) -> str:
        return "Ended the round." if state.countdown and state.countdown.remaining() else ""

    def apply(self, state: State) -> State:
        return replace(state, countdown=None)
