"""Commands for the dungeon's tracker: where the party is, its turns, and what it meets."""

from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.character_text import MAX_COUNT, read_characters
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.fighting import EndFight, add_latecomers, roll_initiative
from dicetray.campaign.commands.rolling import begin_roll
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.expedition import Encounter, Visit
from dicetray.campaign.new_requests import keep_in_step
from dicetray.campaign.request import NO_GAME, WANDERING, Request, table_request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.scene import Scene
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import count, short_name


class SetDungeons(Deletion):
    """Replace the portal's list."""

    dungeons: tuple[str, ...]

    def describe_loss(self, state: State) -> str:
        lost = set(state.expedition.portal) - set(self.dungeons)
        return "Replaced the list of dungeons." if lost else ""

    def apply(self, state: State) -> State:
        return replace(state, expedition=replace(state.expedition, portal=self.dungeons))


class GoToPlace(Deletion):
    """Take the party to a dungeon, or home if the name is empty."""

    place: str = ""

    def describe_loss(self, state: State) -> str:
        old = state.visit
        return f"Left {short_name(old.place)} after {count(old.turn, 'turn')}." if old.place else ""

    def apply(self, state: State) -> State:
        if state.visit.place:  # what they had met stays behind
            state = LetGo().apply(state)
        expedition = state.expedition.with_visit(state.standing, Visit(self.place))
        return replace(state, expedition=expedition)

    def run(self, campaign: Campaign) -> Result:
        return replace(super().run(campaign), tray=replace(campaign.tray, set_up=False))


class SetEncounters(Edit):
    """Give a dungeon its encounter table, or none if the name is empty."""

    dungeon: str
    table: str

    def apply(self, state: State) -> State:
        dungeon = replace(state.expedition.dungeon(self.dungeon), table=self.table)
        return replace(state, expedition=state.expedition.with_dungeon(dungeon))


class SetChecks(Edit):
    """Say how many turns there are to a wandering check, its chance in 6, and if it is secret."""

    every: int
    secret: bool
    chance: int = 1

    def apply(self, state: State) -> State:
        new = replace(state.expedition, every=self.every, secret=self.secret, chance=self.chance)
        return replace(state, expedition=new)


class SetTurn(Command):
    """Correct the turn, with no check."""

    turn: int

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        expedition = state.expedition.with_turn(state.standing, self.turn, campaign.clock())
        return Result(replace(state, expedition=expedition))


class NextTurn(Command):
    """Move on a turn, and make the wandering check if one is due."""

    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        state = SetTurn(campaign.state.visit.turn + 1).run(campaign).state
        if not state.expedition.check_falls_on(state.visit.turn):
            return Result(state, replace(campaign.tray, set_up=False))
        request = wandering_request(state.expedition.secret)
        return begin_roll(
            campaign, request.with_choices({"stakes": f"turn {state.visit.turn}"}), state
        )


def wandering_request(secret: bool) -> Request:
    return Request(NO_GAME, WANDERING, secret=secret)


class RollWhatComes(Command):
    """Roll on a table for the waiting encounter. That table becomes the dungeon's own."""

    throws: ClassVar[bool] = True

    table: str
    secret: bool = False

    def run(self, campaign: Campaign) -> Result:
        state, encounter = campaign.state, _waiting_encounter(campaign.state)
        if state.visit.place:
            state = SetEncounters(state.visit.place, self.table).apply(state)
        request = table_request(
            self.table, self.secret or state.expedition.hides_encounter(state.standing)
        )
        request = replace(request.with_choices({"stakes": "Encounter"}), after=encounter.roll)
        return begin_roll(campaign, request, state)


class RollForEncounter(Command):
    """Make one of the game's rolls about the waiting encounter, such as surprise.

    It is secret if the encounter is.
    """

    throws: ClassVar[bool] = True

    roll: str

    def run(self, campaign: Campaign) -> Result:
        state, now = campaign.state, campaign.state.request.in_game
        request = Request(now.game, self.roll, now.rollers, now.targets)
        secret = state.expedition.hides_encounter(state.standing)
        return begin_roll(campaign, replace(request, secret=secret))


class LetGo(Deletion):
    """End the waiting encounter with no fight."""

    def describe_loss(self, state: State) -> str:
        return "Let the encounter go."

    def apply(self, state: State) -> State:
        return replace(state, expedition=replace(state.expedition, encounters=()))


class StartFight(Command):
    """Bring the waiting encounter into the scene, and roll initiative.

    In a fight that still has foes, they join it. Otherwise they replace the last scene's foes.
    """

    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        state, encounter = campaign.state, _waiting_encounter(campaign.state)
        if not (count_of(state) and state.scene.bands):
            state = replace(
                EndFight().apply(state), scene=Scene() if encounter.foes else state.scene
            )
        faults = []
        for arrival in encounter.foes or ():
            state, foe = _listed_foe(state, arrival.name)
            try:
                state = _with_statistics(state, foe.id, arrival.statistics)
            except RuleError as error:
                faults.append(f"{short_name(foe.name)} has no numbers from the table. {error}")
            band = state.scene.band(foe.id)
            more = min(arrival.count, MAX_COUNT - (band.standing if band else 0))
            state = replace(state, scene=state.scene.with_more(foe.id, more))
        state = keep_in_step(campaign.state, LetGo().apply(state))
        return replace(_bring_into_initiative(campaign, state), said=" ".join(faults))


def _bring_into_initiative(campaign: Campaign, state: State) -> Result:
    """Roll initiative or, if a round is on, give numbers to the foes who have none."""
    if not (fight := count_of(state)):
        return roll_initiative(campaign, state)
    late = [who for who in state.scene.ids() if not fight.has(who)]
    return add_latecomers(campaign, state, fight.round, late) if late else Result(state, InTray())


def _with_statistics(state: State, who: int, statistics: str) -> State:
    """The state with a row's statistics as a foe's numbers, unless the foe has some already."""
    foe = state.characters[who]
    if foe.numbers or not statistics:
        return state
    numbers = read_characters(f"Foe: {statistics}")[0].numbers
    return state.with_character(foe.with_numbers(numbers))


def _listed_foe(state: State, name: str) -> tuple[State, Character]:
    """The foe of this name, added to the list if they are new. A stored foe is not changed."""
    characters, one = state.characters.find_or_add(name)
    if one.listed and not one.foe:
        raise RuleError(f"{short_name(one.name)} is already a character.")
    if not one.listed:
        characters = characters.with_listed(replace(one, foe=True, own_dice=False))
    return replace(state, characters=characters), one


def _waiting_encounter(state: State) -> Encounter:
    if not (encounter := state.expedition.encounter(state.standing)):
        raise RuleError("No encounter is waiting.")
    return encounter
