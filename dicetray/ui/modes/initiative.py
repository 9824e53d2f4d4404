"""Initiative mode's controls."""

from dataclasses import replace
from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.commands.initiative import Join
from dicetray.campaign.commands.setting_up import GoTo, SetUp
from dicetray.campaign.modes.contest import CONTEST
from dicetray.campaign.modes.initiative import Fighter, InitiativeSetup
from dicetray.campaign.view import TableView, tints
from dicetray.mechanics.initiative.draw import DRAWS
from dicetray.mechanics.words import count
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import FollowUp, Panel
from dicetray.ui.sheets.parties import JoinSheet, PartySheet
from dicetray.ui.sheets.sheet import PickSheet
from dicetray.ui.style.side_colours import colour_of
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pager import Item, Pager


class InitiativePanel(Panel):
    """The parties, and how they draw."""

    SHOWS = Panel.SHOWS | Part.COUNTDOWN

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.parties = Pager(lines=2)
        self.draw = menu(Button("", self._choose_draw, ems=8.6))
        add = Button("Add a party", lambda: JoinSheet(link).open(), key="J")
        row(self.draw, add, into=self.options)
        row(self.parties, into=self)

    def refresh(self) -> None:
        state = self.link.state()
        setup = state.setup(InitiativeSetup)
        people = [fighter.who for fighter in setup.fighters]
        self.draw.dress(DRAWS[setup.draw])
        running = state.countdown if state.countdown and state.countdown.remaining() else None
        self.parties.hold(
            [
                Item(
                    fighter.who,
                    state.characters[fighter.who].label,
                    partial(self._tap, fighter),
                    colour_of(tint),
                    "tap to draw"
                    if running and not running.has(fighter.who)
                    else count(fighter.actions, "action"),
                    ems=8.4,
                )
                for fighter, tint in zip(setup.fighters, tints(state, people), strict=True)
            ]
        )

    def follow_up(self, view: TableView) -> FollowUp | None:
        state = self.link.state()
        if not (state.countdown and (up := state.countdown.actor())):
            return None
        act = partial(self.link.send, GoTo(CONTEST.key))
        return FollowUp("Act", state.characters[up].name, act, urgent=True)

    def roll_words(self) -> str:
        return "Draw again" if self.link.state().countdown else "Draw"

    def _tap(self, fighter: Fighter) -> None:
        state = self.link.state()
        if state.countdown and state.countdown.remaining() and not state.countdown.has(fighter.who):
            self.link.send(Join(state.characters[fighter.who].name, fighter.actions))
        else:
            PartySheet(self.link, fighter.who).open()

    def _choose_draw(self) -> None:
        setup = self.link.state().setup(InitiativeSetup)

        def pick(draw: str) -> None:
            self.link.send(SetUp(replace(setup, draw=draw)))

        PickSheet(self.link, "Draw from", DRAWS, setup.draw, pick).open()
