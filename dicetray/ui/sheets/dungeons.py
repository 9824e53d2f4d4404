"""The dungeon's sheets: the way in and out, pay, the list of dungeons, and the rules of a turn."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.exploring import (
    GoToPlace,
    SetChecks,
    SetDungeons,
    SetEncounters,
    SetTurn,
    wandering_request,
)
from dicetray.campaign.commands.ledger import PayForMap, SetBounty
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import OpenOwnRoll
from dicetray.campaign.expedition import MAX_TURN, Dungeon
from dicetray.campaign.ledger import MAX_RATE, MAX_ROOMS
from dicetray.campaign.request import PORTAL
from dicetray.mechanics.dungeon.portal import read_dungeons
from dicetray.mechanics.words import clip, count, short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.ledger import LedgerSheet, ask_spending, ask_treasure
from dicetray.ui.sheets.paste import PasteSheet
from dicetray.ui.sheets.people import people_buttons
from dicetray.ui.sheets.sheet import ItemsSheet, Sheet, heading, note
from dicetray.ui.sheets.table_paste import TablePasteSheet
from dicetray.ui.widgets.button import Button, mark_as_menu
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row, spacer
from dicetray.ui.widgets.pickers import OneOf, Stepper
from dicetray.ui.widgets.shelf import Item


def open_dungeons(link: Link) -> None:
    """Open the list of dungeons, or the sheet to paste one if there is none."""
    (DungeonsSheet if link.state().expedition.portal else DungeonsPasteSheet)(link).open()


class DungeonSheet(Sheet):
    """Going in and coming home, the party's pay, and each character's purse."""

    SHOWS = Part.EXPEDITION | Part.BOUNTY | Part.LEDGER

    def __init__(self, link: Link) -> None:
        super().__init__(link, "The dungeon")

    def body(self) -> list[QWidget]:
        link, state = self.link, self.link.state()
        bounty, ledger, here = state.bounty, state.ledger, len(state.characters.present())

        def closing_button(words: str, command: Command) -> Button:
            return Button(words, self.then_close(partial(link.send, command)))

        going = Flow(
            closing_button("Open the portal", OpenOwnRoll(PORTAL)),
            Button("Dungeons", partial(open_dungeons, link)),
            *[closing_button("Go home", GoToPlace())] * state.visit.is_under_way,
            Button("Turns and checks", lambda: TurnRulesSheet(link).open()),
            closing_button("Secret check", RollRequest(wandering_request(secret=True))),
        )
        share = ledger.share(bounty.rooms * bounty.rate, here)
        due = f"{count(bounty.rooms, 'room')}: {share:,} sp each"
        pay = Flow(
            Button("Pay for the map", partial(link.send, PayForMap())).display(small=due),
            Button("Treasure", partial(ask_treasure, link)),
            Button("Ledger", lambda: LedgerSheet(link).open()),
        )
        roster = sorted(state.characters.roster(), key=lambda one: not one.here)
        purses = people_buttons(
            roster,
            partial(ask_spending, link),
            small=lambda one: f"{ledger.cash(one.id):,} sp · {ledger.xp(one.id):,} XP",
        )
        kept = f"{ledger.remainder:,} sp is kept for the next payout. " * bool(ledger.remainder)
        how = "Tap a name to spend, for XP." if roster else "Add the party under People."
        return [going, heading("Pay"), pay, note(kept + how), purses]


class DungeonsPasteSheet(PasteSheet):
    """The portal's list of dungeons."""

    def __init__(self, link: Link) -> None:
        self._text = "\n".join(link.state().expedition.portal)
        super().__init__(link, "The list of dungeons", "Salt Mine\nCrypt of Ash", self._text)

    def read(self, text: str) -> tuple[str, list[str]]:
        names = self._names(text)
        return f"{count(len(names), 'dungeon')}, each as likely", [
            f"{n}  ·  {clip(name)}" for n, name in enumerate(names, 1)
        ]

    def keep(self, text: str) -> bool:
        if kept := self.link.send(SetDungeons(self._names(text))):
            self.dismiss()
        return kept

    def _names(self, text: str) -> tuple[str, ...]:
        """A list that was not touched is not read again, which might take marks from its names."""
        return self.link.state().expedition.portal if text == self._text else read_dungeons(text)


class DungeonsSheet(Sheet):
    """Each dungeon's rooms and encounter table, and where the party is."""

    SHOWS = Part.EXPEDITION
    PAGE = 7

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Dungeons")

    def body(self) -> list[QWidget]:
        return self.paged(self.link.state().expedition.portal, self._line)

    def foot(self) -> list[QWidget]:
        return [
            row(spacer(), Button("Change the list", lambda: DungeonsPasteSheet(self.link).open()))
        ]

    def _line(self, name: str) -> QWidget:
        state = self.link.state()
        dungeon, there = state.expedition.dungeon(name), state.visit.place == name
        table = mark_as_menu(
            Button(
                "", partial(self._ask_table, dungeon), name=f"Encounters in {clip(name)}", ems=11
            )
        )
        table.display(
            dungeon.table if state.table(dungeon.table) else "None", small="encounter table"
        )
        go = Button("", partial(self.link.send, GoToPlace("" if there else name)), ems=6)
        rooms = Label(count(dungeon.rooms, "room"), 0.95, tone="muted")
        return row(
            Label(clip(name), 1.1, "bold"),
            rooms,
            table,
            go.display("Here" if there else "Go there", lit=there),
        )

    def _ask_table(self, dungeon: Dungeon) -> None:
        link = self.link

        def pick(table: str) -> None:
            link.send(SetEncounters(dungeon.name, table))
            DungeonsSheet(link).open()

        if not (tables := link.state().tables):
            TablePasteSheet(link, then=lambda: pick(link.state().tables[0].name)).open()
            return
        labels = {"": "None"} | {one.name: one.name for one in tables}
        items = [
            Item(name, label, partial(pick, name), lit=name == dungeon.table)
            for name, label in labels.items()
        ]
        ItemsSheet(link, f"Encounters in {short_name(dungeon.name)}", items).open()


class TurnRulesSheet(Sheet):
    """What a mapped room pays, how often a wandering check falls, and the turn itself."""

    SHOWS = Part.EXPEDITION | Part.BOUNTY
    WIDTH = 36

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Turns and checks")
        self.rate = Stepper("sp a room", (1, MAX_RATE), self._set_rate, link.say)
        self.rooms = Stepper("Rooms", (0, MAX_ROOMS), self._set_rooms, link.say)
        self.turn = Stepper("Turn", (0, MAX_TURN), lambda turn: link.send(SetTurn(turn)), link.say)

    def top(self) -> list[QWidget]:
        return [
            row(note("What the map pays, shared among those who are here."), self.rate),
            row(note("The rooms that are mapped, and not yet paid for."), self.rooms),
            row(note("Correcting the turn here makes no check."), self.turn),
        ]

    def body(self) -> list[QWidget]:
        send, now = self.link.send, self.link.state().expedition
        self.rate.display(self.link.state().bounty.rate)
        self.rooms.display(self.link.state().bounty.rooms)
        self.turn.display(self.link.state().visit.turn)
        often = {0: "Never", 1: "Every turn", 2: "Every 2nd", 3: "Every 3rd", 6: "Every 6th"}
        every = OneOf(often, lambda turns: send(SetChecks(turns, now.secret, now.chance)))
        secret = OneOf(
            {False: "In the open", True: "In secret"},
            lambda hide: send(SetChecks(now.every, hide, now.chance)),
        )
        chance = OneOf(
            {n: f"{n} in 6" for n in range(1, 6)},
            lambda n: send(SetChecks(now.every, now.secret, n)),
        )
        return [
            heading("A wandering check falls"),
            every.display(now.every),
            heading("It hits"),
            chance.display(now.chance),
            heading("It is rolled"),
            secret.display(now.secret),
        ]

    def _set_rooms(self, rooms: int) -> bool:
        return self.link.send(SetBounty(rooms, self.link.state().bounty.rate))

    def _set_rate(self, rate: int) -> bool:
        return self.link.send(SetBounty(self.link.state().bounty.rooms, rate))
