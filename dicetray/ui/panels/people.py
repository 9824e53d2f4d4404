"""The row of people: who rolls, and against whom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.setting_up import PickPeople, SplitOff, SwapSides
from dicetray.campaign.inputs import foes_in, who_rolls
from dicetray.campaign.state import State
from dicetray.campaign.view import tint_of
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import shelf
from dicetray.ui.style.side_colours import colour_of
from dicetray.ui.style.theme import tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import ArrowButton, width_for
from dicetray.ui.widgets.shelf import Item, press_next


def has_people(state: State) -> bool:
    return bool(state.characters.present() or state.scene.bands)


@guarded
class PeopleRow(QWidget):
    """The players, an arrow, and the foes. The arrow points from who rolls to their target."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.splitting = False  # whether a tap on a target takes just one attacker
        self.players, self.foes = shelf(link, "Players"), shelf(link, "Foes")
        self.arrow = ArrowButton(partial(link.send, SwapSides()), key="X", name="Swap sides")
        for part in (self.players, self.arrow, self.foes):
            part.setParent(self)

    def display(self, with_secrets: bool) -> None:
        state = self._link.state()
        request = state.request.in_game
        roll = state.roll_of(request)
        takes_people = roll and roll.rule not in INITIATIVE_RULES
        rollers = who_rolls(state, request, roll) if roll and takes_people else ()
        targets = request.targets if roll and roll.has_target else ()
        foes = foes_in(state, request)
        players = tuple(who for who in request.people if who not in foes)
        # The GM can always take a side in a contest. A side shows whoever is on it, listed or not.
        plain_dp = (GM,) if roll and roll.rule == "contest" and roll.keeps else ()
        for side, listed, others, all_of_them in (
            (self.players, state.characters.present_ids(), players or (PLAYER,), "Everyone"),
            (self.foes, state.scene.ids(), (*plain_dp, *foes), "All foes"),
        ):
            together = len(listed) > 1 and set(rollers) == set(listed) - set(targets)
            together &= len(rollers) > 1
            chosen = () if together else (*rollers, *targets)
            people = dict.fromkeys((*listed, *others))
            items = [self._person(state, who, chosen, with_secrets) for who in people]
            if len(listed) > 1:
                pick_all = partial(self._link.send, PickPeople(listed))
                items.insert(len(listed), Item("all", all_of_them, pick_all, lit=together))
            side.display(items)
        self.arrow.point(right=request.rollers != foes)
        self.arrow.set_enabled(bool(targets))
        self._place()

    def keys(self) -> dict[str, Callable[[], object]]:
        everyone = PickPeople(self._link.state().characters.present_ids())
        return {
            "G": partial(self._link.send, everyone),
            "Shift+Q": lambda: press_next([one for one in self.players.items if one.key != "all"]),
            "Shift+W": lambda: press_next([one for one in self.foes.items if one.key != "all"]),
        }

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _person(self, state: State, who: int, chosen: tuple[int, ...], secrets: bool) -> Item:
        one, band, game = state.characters[who], state.scene.band(who), state.game()
        small, widest = "", ""
        if band:
            taken, most = band.taken(state.standing, secrets), game and game.hit_points(one.person)
            small = f"taken {taken} of {most}" if most else f"taken {taken}" * bool(taken)
            widest = "taken 00 of 00"
        targets = state.request.in_game.targets
        if len(set(targets)) > 1 and who in targets:
            small = f"faces {targets.count(who)}"
        name = one.name + " ×0" * bool(band and band.standing + band.fallen > 1)
        ems = width_for(name, widest, 1, 100, 100) / 100
        colour = "" if one.is_stand_in else colour_of(tint_of(one))
        return Item(
            who, state.label(who), partial(self._tap, who), colour, small, who in chosen, ems
        )

    def _tap(self, who: int) -> None:
        state = self._link.state()
        request = state.request.in_game
        is_target = (
            state.characters[who].is_player != state.characters[request.rollers[0]].is_player
        )
        self._link.send(SplitOff(who) if self.splitting and is_target else PickPeople((who,)))

    def _place(self) -> None:
        side, room = tap_size(self), self.width() - tap_size(self)
        ours, theirs = self.players.natural_width(), self.foes.natural_width()
        if self.height() >= 2 * side:
            self.players.setGeometry(0, 0, self.width(), side)
            self.arrow.setGeometry(0, side, side, side)
            self.foes.setGeometry(side, side, room, side)
            return
        if (
            ours + theirs > room
        ):  # neither side takes more than its share, unless the other is small
            ours = min(
                max(room * ours // (ours + theirs), min(ours, room // 3)),
                room - min(theirs, room // 3),
            )
        self.players.setGeometry(0, 0, ours, side)
        self.arrow.setGeometry(ours, 0, side, side)
        self.foes.setGeometry(ours + side, 0, room - ours, side)
