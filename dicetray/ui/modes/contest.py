"""Contest mode's controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.contest import EveryoneContests, SwapSides
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.state import State
from dicetray.campaign.view import TableView, side_tints
from dicetray.mechanics.contest.contest import METHODS, SIDES
from dicetray.ui.link import Link
from dicetray.ui.modes.contest_side import SideRow
from dicetray.ui.modes.panel import FollowUp, Panel
from dicetray.ui.sheets.keep import KeepSheet
from dicetray.ui.sheets.method import MethodSheet
from dicetray.ui.sheets.successes import SuccessesSheet
from dicetray.ui.style.side_colours import own_colour, side_colours
from dicetray.ui.widgets.button import Button, menu, width_for
from dicetray.ui.widgets.layouts import column, row

_WHAT_DP_IS = "DP is a side's dice pool: more is stronger. Tap one for each side, then Roll"


class ContestPanel(Panel):
    """The two sides, the method, and the successes that they have in hand."""

    SHOWS = Panel.SHOWS | Part.WINNINGS | Part.HABITS | Part.SETTINGS

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.sides = SideRow(link, 0), SideRow(link, 1)
        self.method = menu(Button("", lambda: MethodSheet(link).open(), ems=7.4))
        self.carries = [
            Button("", partial(self._carry, place), key=key, ems=5.2)
            for place, key in enumerate("ED")
        ]
        self.split = Button("Split", lambda: SuccessesSheet(link).open(), key="Shift+E", ems=3.6)
        self.veil = Button("Veil", self._veil, key="Shift+V")
        row(self.method, self.veil, into=self.options)
        row(*self.carries, self.split, into=self.extras)
        column(*self.sides, into=self)

    @property
    def setup(self) -> ContestSetup:
        return self.link.state().setup(ContestSetup)

    def refresh(self) -> None:
        state, setup = self.link.state(), self.setup
        notes = [f"marker {setup.marker}"] if setup.method == "bonus-dice" else []
        notes += [f"tie: {setup.tie}"] if setup.tie != "stand" else []
        self.method.dress(METHODS[setup.method].label, small=", ".join(notes))
        colours, people = (
            side_colours(side_tints(state, replace(setup, people=()).sides())),
            _people(state, setup),
        )
        # As wide as the longer list, so that the two rows line up.
        ems = (
            max(
                sum(
                    width_for(one.label, "", bool(own_colour(one)), 100, 100) / 100 + 0.1
                    for one in side
                )
                for side in people
            )
            if people
            else 0
        )
        ems += 5.6 * (len(state.characters.present()) > 1)  # for Everyone
        for place, side in enumerate(setup.pair):
            self.sides[place].display(
                side, colours[SIDES[place]], people[place] if people else None, ems
            )
            in_hand, carried = state.winnings.in_hand(side.who), state.winnings.held(side.who, "dp")
            name = state.characters[side.who].name
            self.carries[place].dress(f"Carry +{carried or in_hand}", lit=carried > 0, small=name)
            self.carries[place].setVisible(in_hand > 0 and not setup.people)
        foe = state.characters[setup.pair[1 - setup.players_place(state)].who]
        has_a_use = foe.veiled or state.characters.scene() or state.settings.players_screen
        self.veil.dress(lit=foe.veiled).setVisible(bool(has_a_use))
        self.split.setVisible(
            not setup.people and any(state.winnings.won_by(side.who) for side in setup.pair)
        )

    def hint(self) -> str:
        return super().hint() if self.link.state().habits.each else _WHAT_DP_IS

    def follow_up(self, view: TableView) -> FollowUp | None:
        tapped = not self.setup.people and not all(side.number for side in self.setup.pair)
        if not (
            view.is_last
            and tapped
            and view.roll.entry
            and view.roll.entry.sides == self.setup.sides()
        ):
            return None
        return FollowUp("Keep", "this DP", lambda: KeepSheet(self.link).open())

    def keys(self) -> dict[str, Callable[[], object]]:
        first, second = self.sides
        pagers = first.people, first.numbers, second.people, second.numbers
        commands = {"G": EveryoneContests(), "X": SwapSides()}
        return {key: partial(self.link.send, command) for key, command in commands.items()} | {
            key: pager.press_next
            for key, pager in zip(("Shift+Q", "Shift+A", "Shift+W", "Shift+D"), pagers, strict=True)
        }

    def _veil(self) -> None:
        state, setup = self.link.state(), self.setup
        foe = state.characters[setup.pair[1 - setup.players_place(state)].who]
        self.link.send(Veil((foe.id,), not foe.veiled))

    def _carry(self, place: int) -> None:
        who = self.setup.pair[place].who
        self.link.send(Carry(who, not self.link.state().winnings.held(who, "dp")))


def _people(state: State, setup: ContestSetup) -> list[list[Character]]:
    """Who is offered for each side; nothing if the table has nobody."""
    offered = [state.characters.present(), state.characters.scene()]
    if not any(offered):
        return []
    if setup.players_place(state):
        offered.reverse()
    for people, side in zip(offered, setup.pair, strict=True):
        if all(one.id != side.who for one in people):
            people.append(state.characters[side.who])
    return offered
