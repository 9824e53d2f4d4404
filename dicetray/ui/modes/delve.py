"""Delve mode's controls."""

from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.exploring import GoToPlace
from dicetray.campaign.commands.ledger import PayForMap, SetBounty
from dicetray.campaign.ledger import MAX_ROOMS, Ledger
from dicetray.campaign.modes.delve import DelveSetup
from dicetray.mechanics.words import count, named
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.turn_button import TurnButton
from dicetray.ui.sheets.dungeons import DelveRulesSheet, DungeonsPasteSheet, DungeonsSheet
from dicetray.ui.sheets.ledger import LedgerSheet, ask_spending, ask_treasure
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.pager import Item, Pager
from dicetray.ui.widgets.pickers import Stepper


class DelvePanel(Panel):
    """The portal's dungeons, the map bounty, and each character's purse."""

    SHOWS = Part.CHARACTERS | Part.BOUNTY | Part.LEDGER | Part.EXPEDITION
    SAVES = False

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.rooms = Stepper("Rooms", (0, MAX_ROOMS), self._set_rooms, link.say)
        self.pay = Button("Pay for the map", partial(link.send, PayForMap()), ems=11)
        self.kept = Label(size=0.92, tone="muted")
        self.purses = Pager()
        ledger = Button("Ledger", lambda: LedgerSheet(link).open())
        self.turn = TurnButton(link)
        rules = menu(Button("Rules", lambda: DelveRulesSheet(link).open(), ems=5.5))
        self.home = Button("Go home", partial(link.send, GoToPlace()), ems=11)
        treasure = Button("Treasure", partial(ask_treasure, link))
        row(self.turn, Button("Dungeons", self._dungeons), rules, into=self.options)
        column(
            Flow(self.rooms, self.pay, treasure, self.home, self.kept, end=ledger),
            self.purses,
            into=self,
        )

    def refresh(self) -> None:
        state = self.link.state()
        bounty, ledger, roster = state.bounty, state.ledger, state.characters.roster()
        here = len(state.characters.present())
        expedition = state.expedition
        self.turn.display(expedition)
        mapped = count(expedition.dungeon(expedition.place).rooms, "room")
        self.home.dress(small=f"{named(expedition.place)} · {mapped}").setVisible(
            bool(expedition.place)
        )
        self.rooms.display(bounty.rooms)
        due = f"{ledger.share(bounty.rooms * bounty.rate, here):,} sp each to {here} here"
        self.pay.dress(small=due if here and bounty.rooms else f"{bounty.rate:,} sp a room")
        kept = f"{ledger.remainder:,} sp kept for the next payout. " if ledger.remainder else ""
        self.kept.setText(
            kept + ("Tap a name to spend." if roster else "Add the party under Players.")
        )
        self.purses.hold(
            [self._purse(one, ledger) for one in sorted(roster, key=lambda one: not one.here)]
        )

    def roll_words(self) -> str:
        return "Open portal"

    def hint(self) -> str:
        return "The portal picks where the party goes"

    def _dungeons(self) -> None:
        listed = self.link.state().setup(DelveSetup).dungeons
        (DungeonsSheet if listed else DungeonsPasteSheet)(self.link).open()

    def _purse(self, one: Character, ledger: Ledger) -> Item:
        purse = f"{ledger.cash(one.id):,} sp · {ledger.xp(one.id):,} XP"
        small = purse if one.here else f"away · {purse}"
        return Item(
            one.id,
            one.name,
            partial(ask_spending, self.link, one),
            own_colour(one),
            small,
            ems=10,
        )

    def _set_rooms(self, rooms: int) -> bool:
        return self.link.send(SetBounty(rooms, self.link.state().bounty.rate))
