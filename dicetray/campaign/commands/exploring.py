"""Commands for the dungeon's loop: where the party is, its turns, and what it meets."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Edit, Result
from dicetray.campaign.character_text import MAX_COUNT, Written
from dicetray.campaign.commands.characters import AddCharacters, MarkHere
from dicetray.campaign.commands.rolling import logged, rolled
from dicetray.campaign.commands.setting_up import in_mode
from dicetray.campaign.commands.tables import ENCOUNTER
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.modes import settled
from dicetray.campaign.modes.initiative import INITIATIVE, InitiativeSetup
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.tables import TableRoll, means_foe
from dicetray.mechanics.words import count, named


@dataclass(frozen=True)
class GoToPlace(Deletion):
    """Take the party to a dungeon, or home if the name is empty."""

    place: str = ""

    def said(self, state: State) -> str:
        old = state.expedition
        return f"Left {named(old.place)} after {count(old.turn, 'turn')}." if old.place else ""

    def apply(self, state: State) -> State:
        return replace(state, expedition=state.expedition.going_to(self.place))


@dataclass(frozen=True)
class SetEncounters(Edit):
    """Give a dungeon its encounter table, or none if the name is empty."""

    dungeon: str
    table: str

    def apply(self, state: State) -> State:
        dungeon = replace(state.expedition.dungeon(self.dungeon), table=self.table)
        return replace(state, expedition=state.expedition.with_dungeon(dungeon))


@dataclass(frozen=True)
class SetChecks(Edit):
    """Say how many turns there are to a wandering check, and whether it is hidden."""

    every: int
    secret: bool

    def apply(self, state: State) -> State:
        return replace(
            state, expedition=replace(state.expedition, every=self.every, secret=self.secret)
        )


@dataclass(frozen=True)
class SetTurn(Command):
    """Correct the turn, with no check."""

    turn: int

    def run(self, campaign: Campaign) -> Result:
        expedition = campaign.state.expedition.at_turn(self.turn, campaign.clock())
        return Result(replace(campaign.state, expedition=expedition))


@dataclass(frozen=True)
class NextTurn(Command):
    """Move on a turn, and make the wandering check if one is due."""

    throws: ClassVar[bool] = True

    def run(self, campaign: Campaign) -> Result:
        state = SetTurn(campaign.state.expedition.turn + 1).run(campaign).state
        expedition = state.expedition
        if not expedition.check_falls_on(expedition.turn):
            return Result(state)
        roll, hidden = Wandering().roll(campaign.source), expedition.secret or state.secret
        return logged(campaign, state, roll, {}, hidden=hidden, stakes=f"turn {expedition.turn}")


def who_comes(state: State, entry: Entry) -> tuple[tuple[str, int], ...]:
    """The foes that a roll on a table brings, by their known names, and how many of each."""
    if not (entry.roll and isinstance(entry.roll.check, TableRoll)):
        return ()
    found, known = [], False
    for name, many in entry.roll.check.encountered(entry.roll.answers):
        foe = next((one.name for one in state.characters.foes() if means_foe(name, one.name)), "")
        known |= bool(foe)
        found.append((foe or name[:1].upper() + name[1:], min(max(many, 1), MAX_COUNT)))
    for_encounters = any(one.table == entry.roll.check.name for one in state.expedition.dungeons)
    return tuple(found) if known or for_encounters or entry.stakes == ENCOUNTER else ()


@dataclass(frozen=True)
class Fight(Command):
    """Bring what a table rolled into the scene, and draw initiative.

    Unless a round is under way, the foes of the last fight leave the scene.
    """

    throws: ClassVar[bool] = True

    number: int

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.entry(self.number)
        if not (entry and (foes := who_comes(state, entry))):
            raise RuleError("That roll brings no foes.")
        if not (state.countdown and state.countdown.remaining()):
            for old in state.characters.scene():
                state = MarkHere(old.id, False).apply(state)
        for name, many in foes:
            state = AddCharacters((Written(name, many, ()),), foes=True).apply(state)
            _, foe = state.characters.called(name)
            state = MarkHere(foe.id, True).apply(state)
            # Any actions that were set for it belonged to its old count.
            state = state.with_setup(state.setup(InitiativeSetup).without(foe.id))
        state, said = in_mode(settled(state), INITIATIVE.key)
        return replace(rolled(campaign, state.setup(InitiativeSetup), state=state), said=said)
