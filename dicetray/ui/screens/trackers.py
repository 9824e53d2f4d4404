"""The trackers, which stand above the felt in any game: the fight, an encounter, the dungeon."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.characters import DropFoe
from dicetray.campaign.commands.exploring import (
    LetGo,
    NextTurn,
    RollForEncounter,
    RollWhatComes,
    StartFight,
    wandering_request,
)
from dicetray.campaign.commands.fighting import EndFight, NextAction
from dicetray.campaign.commands.ledger import SetBounty
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.inputs import foes_in
from dicetray.campaign.ledger import MAX_ROOMS
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import State
from dicetray.campaign.view import ScreenView
from dicetray.mechanics.words import count, short_name
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import shelf
from dicetray.ui.screens.turns import Turns
from dicetray.ui.sheets.dungeons import DungeonSheet
from dicetray.ui.sheets.fight import FightSheet
from dicetray.ui.sheets.tables import TablesSheet
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button, mark_as_menu
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spacer
from dicetray.ui.widgets.pickers import Stepper
from dicetray.ui.widgets.shelf import Item

_BUTTON_EMS = 7.4


class FightStrip(QWidget):
    """The round, who is up and who is next, and the way to drop the foe who is in the request."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.round = mark_as_menu(
            Button("", lambda: FightSheet(link).open(), name="The fight", ems=_BUTTON_EMS)
        )
        self.next = Button(
            "Next", partial(link.send, NextAction()), key="N", look="main", ems=_BUTTON_EMS
        )
        self.turns = Turns()
        self.end = Button("End the fight", partial(link.send, EndFight()), look="main", ems=10)
        self.drop = Button("Drop", self._drop, key="Shift+K", name="Drop the foe", ems=6)
        row(self.round, self.next, self.turns, self.end, self.drop, into=self)

    def display(self, view: ScreenView) -> None:
        state = self._link.state()
        fight = count_of(state)
        self.setVisible(fight is not None)
        if fight:
            self.round.display(f"Round {fight.round.number}")
            action = fight.after_next().acting
            next_up = state.characters[fight.round.who(action)].name if action else "new round"
            draws = (fight.round.roll, *(one.roll for one in fight.round.entrants))
            is_secret = not view.with_secrets and state.standing.secret.intersection(draws)
            self.next.display(small="" if is_secret else next_up)
            self.turns.display(view.turns or ())
            had_foes = any(state.characters[one.who].foe for one in fight.round.entrants)
            self.end.setVisible(had_foes and not state.scene.bands)
            foe = _foe_in_request(state)
            self.drop.display(small=state.characters[foe].name if foe else "").set_enabled(
                bool(foe)
            )
            self.drop.setVisible(bool(state.characters.foes()))

    def _drop(self) -> None:
        if foe := _foe_in_request(self._link.state()):
            self._link.send(DropFoe(foe))


def _foe_in_request(state: State) -> int | None:
    foes = [who for who in foes_in(state, state.request.in_game) if state.scene.band(who)]
    return foes[0] if len(foes) == 1 else None


class EncounterStrip(QWidget):
    """An encounter, which waits here until the GM picks Fight or lets it go."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.words = Label("", 1.3, "display")
        self.what_comes = Button("What comes?", self._ask_table, look="main", ems=9)
        self.fight = Button("Fight", partial(link.send, StartFight()), look="main", ems=6)
        let_go = Button("Let it go", partial(link.send, LetGo()), ems=6)
        self.rolls = shelf(link, "The encounter's rolls")
        row(self.words, self.what_comes, self.rolls, self.fight, let_go, into=self)
        self.is_known = False  # whether a table has said what it is

    def display(self, view: ScreenView) -> None:
        state = self._link.state()
        encounter = state.expedition.encounter(state.standing, view.with_secrets)
        self.setVisible(encounter is not None)
        if encounter:
            self.is_known = encounter.foes is not None
            foes = (
                short_name(one.name) + f" ×{one.count}" * (one.count > 1)
                for one in encounter.foes or ()
            )
            self.words.setText(
                f"Encounter: {', '.join(foes)}" if self.is_known else "An encounter!"
            )
            rolls = game.rolls if (game := state.game()) else ()
            names = (one.name for one in rolls if one.is_about_encounter)
            self.rolls.display(
                [Item(one, one, partial(self._link.send, RollForEncounter(one))) for one in names]
            )
            self.rolls.setFixedWidth(min(self.rolls.natural_width(), 18 * em(self)))
            self.what_comes.display(small=self._table() or "pick a table")
            self.what_comes.setVisible(not self.is_known)

    def _table(self) -> str:
        state = self._link.state()
        kept = state.table(state.expedition.dungeon(state.visit.place).table)
        return kept.name if kept else ""

    def _ask_table(self) -> None:
        if name := self._table():
            self._link.send(RollWhatComes(name))
        else:
            TablesSheet(self._link, for_encounter=True).open()


class DungeonStrip(QWidget):
    """Where the party is, the turn, and the rooms that they have mapped."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.place = mark_as_menu(
            Button("", lambda: DungeonSheet(link).open(), name="The dungeon", ems=10)
        )
        self.next = Button("Next turn", partial(link.send, NextTurn()), look="main", ems=9)
        check = Button("Wandering check", self._check)
        self.rooms = Stepper("Rooms", (0, MAX_ROOMS), self._set_rooms, link.say)
        row(self.place, self.next, check, self.rooms, spacer(), into=self)

    def display(self, view: ScreenView, in_the_way: bool) -> None:
        """It gives way to a fight or an encounter. At home, only a game of dungeons has it."""
        state = self._link.state()
        game, visit, expedition = state.game(), state.visit, state.expedition
        self.setVisible(bool(visit.is_under_way or (game and game.dungeon)) and not in_the_way)
        if not state.standing.counts(visit.roll, view.with_secrets):
            self.place.display("A secret place")
        elif visit.place:
            self.place.display(
                visit.place, small=count(expedition.dungeon(visit.place).rooms, "room")
            )
        else:
            self.place.display("Dungeon", small="exploring" if visit.turn else "at home")
        due = " · check next" * expedition.check_falls_on(visit.turn + 1)
        self.next.display(small=f"turn {visit.turn}{due}")
        self.rooms.display(state.bounty.rooms)
        self.rooms.setVisible(visit.is_under_way or state.bounty.rooms > 0)

    def _check(self) -> None:
        self._link.send(RollRequest(wandering_request(self._link.state().expedition.secret)))

    def _set_rooms(self, rooms: int) -> bool:
        return self._link.send(SetBounty(rooms, self._link.state().bounty.rate))
