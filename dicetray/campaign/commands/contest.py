"""Commands that set up a contest's sides."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.character_text import Written
from dicetray.campaign.characters import typed_name
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.setting_up import in_mode
from dicetray.campaign.commands.undo import undoable
from dicetray.campaign.habits import Side
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.modes.dice import DICE, DiceSetup
from dicetray.campaign.state import State
from dicetray.mechanics.words import named


@dataclass(frozen=True)
class SetDp(Command):
    """Give a side a DP that is none of its numbers."""

    place: int
    dp: int

    def run(self, campaign: Campaign) -> Result:
        setup = campaign.state.setup(ContestSetup)
        old = setup.pair[self.place]
        side = old if old.dp == self.dp else Side(old.who, self.dp)
        return Result(campaign.state.with_setup(setup.with_side(self.place, side)), InTray())


@dataclass(frozen=True)
class TakeSide(Command):
    """Put someone on a side, with what they used last."""

    place: int
    who: int

    def run(self, campaign: Campaign) -> Result:
        setup = campaign.state.setup(ContestSetup).placing(self.place, self.who, campaign.state)
        return Result(campaign.state.with_setup(setup), InTray())


@dataclass(frozen=True)
class EveryoneContests(Command):
    """Everyone here takes the players' side."""

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        return Result(state.with_setup(state.setup(ContestSetup).everyone(state)), InTray())


@dataclass(frozen=True)
class NameSide(Edit):
    """Put whoever has this name on a side."""

    place: int
    name: str

    def apply(self, state: State) -> State:
        characters, character = state.characters.called(self.name)
        state = replace(state, characters=characters)
        return state.with_setup(state.setup(ContestSetup).placing(self.place, character.id, state))


@dataclass(frozen=True)
class UseNumber(Command):
    """Give a side one of its own numbers as its DP."""

    place: int
    name: str

    def run(self, campaign: Campaign) -> Result:
        setup = campaign.state.setup(ContestSetup)
        if setup.people and self.place == 0:
            return Result(campaign.state.with_setup(replace(setup, number=self.name)), InTray())
        side = replace(setup.pair[self.place], number=self.name)  # its DP follows as it settles
        return Result(campaign.state.with_setup(setup.with_side(self.place, side)), InTray())


@dataclass(frozen=True)
class OpenDice(Command):
    """Go to Dice, with someone's dice set up."""

    who: int
    text: str

    def run(self, campaign: Campaign) -> Result:
        state, said = in_mode(
            campaign.state.with_setup(DiceSetup(self.text, who=self.who)), DICE.key
        )
        return Result(state, InTray(), said=said)


@dataclass(frozen=True)
class KeepNumber(Command):
    """Keep a side's tapped DP under a name. With `owner`, that is whose it becomes."""

    place: int
    name: str
    owner: str = ""

    def run(self, campaign: Campaign) -> Result:
        state, setup = campaign.state, campaign.state.setup(ContestSetup)
        side, name = setup.pair[self.place], typed_name(self.name).lower()
        characters, character = state.characters.called(
            self.owner or state.characters[side.who].name
        )
        foe = character.foe if character.listed else self.place != setup.players_place(state)
        written = Written(character.name, None, ((name, side.dp),))
        state = AddCharacters((written,), foe).apply(replace(state, characters=characters))
        kept = Side(character.id, side.dp, name)
        if character.id != setup.pair[1 - self.place].who:
            setup = setup.with_side(self.place, kept)
            state = replace(
                state, habits=state.habits.after_contest(setup.pair, setup.acting_side(state))
            )
        said = f"{named(character.name)} has {named(name)} {side.dp}."
        return undoable(campaign, Result(state.with_setup(setup)), said)


@dataclass(frozen=True)
class SwapSides(Edit):
    """The sides change places."""

    def apply(self, state: State) -> State:
        setup = state.setup(ContestSetup)
        return state.with_setup(
            replace(setup, pair=(setup.pair[1], setup.pair[0]), actor=0, people=())
        )
