"""The row of rolls: what is rolled."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.entering import EnterDice
from dicetray.campaign.commands.kept import RecallRoll
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import KeptRoll, State
from dicetray.mechanics.games import GameRoll
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import shows_extras
from dicetray.ui.panels.people import has_people
from dicetray.ui.sheets.house_rules import HouseRulesSheet, rule_in_force
from dicetray.ui.sheets.rolls import RollsSheet
from dicetray.ui.sheets.successes import SuccessesSheet
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.style.theme import tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, mark_as_menu
from dicetray.ui.widgets.shelf import Item, Shelf

_HAVE_HOUSE_RULES = ("contest", "skill", "door", "countdown")


@guarded
class RollsRow(QWidget):
    """The game's rolls that fit the moment, then kept rolls. Successes in hand are at its end."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.rolls = Shelf(lambda items: RollsSheet(link).open(), name="More rolls")
        self.rolls.always_more = True
        mark_as_menu(self.rolls.more).ems = 5.6
        self.carries = [
            Button("", partial(self._carry, side), key=key, ems=5.2)
            for side, key in enumerate("ED")
        ]
        self.split = Button("Split", lambda: SuccessesSheet(link).open(), key="Shift+E", ems=5)
        self.split.display(small="successes")
        self.enter = Button("Enter dice", partial(link.send, EnterDice()), look="quiet", ems=6)
        self.rules = mark_as_menu(
            Button(
                "", lambda: HouseRulesSheet(link).open(), name="House rules", look="quiet", ems=7.4
            )
        )
        self._needed: list[Button] = []
        self._handy: list[Button] = []
        for part in (self.rolls, *self.carries, self.split, self.enter, self.rules):
            part.setParent(self)

    def display(self, with_secrets: bool) -> None:
        state = self._link.state()
        request, game = state.request, state.game()
        waiting = bool(state.expedition.encounter(state.standing, with_secrets))
        fighting, every = bool(count_of(state)), game.rolls if game else ()
        rolls = [one for one in every if _fits_the_moment(state, one, fighting, waiting)]
        has_room, current = shows_extras(state, self), state.roll_of(request)
        if not has_room and any(one.action and one.then for one in rolls):
            # A hit offers its own damage on the felt.
            rolls = [one for one in rolls if one.action or not one.wounds]
        items = [
            Item(
                one.name, one.name, partial(self._link.send, PickRoll(one.name)), lit=one is current
            )
            for one in rolls
        ]
        self.rolls.display([*items, *(kept_item(self._link, one) for one in _kept_at_hand(state))])
        # More stands for a roll that has no place now, so that the others stay where they are.
        guest = current.name if current and current not in rolls else ""
        self.rolls.more.display(guest or "More", lit=bool(guest))
        self._needed = self._success_buttons(state, current)
        self._handy = [self.enter] * has_room
        is_new = not has_people(state)  # a table that has its sheets in has picked its rules
        if is_new and has_room and current and current.rule in _HAVE_HOUSE_RULES:
            self.rules.display(rule_in_force(state, current))
            self._handy.append(self.rules)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _success_buttons(self, state: State, roll: GameRoll | None) -> list[Button]:
        """Carry for each side that holds successes, and Split. A secret roll spends none."""
        request, winnings, shown = state.request, state.winnings, []
        people = (*request.rollers, *state.opponents_in(request))
        if not (roll and roll.rule == "contest" and len(people) == 2) or request.secret:
            return []
        for button, who in zip(self.carries, people, strict=True):
            carried = winnings.count_held(state.standing, who, "dp")
            if in_hand := carried or winnings.count_held(state.standing, who, "unspent"):
                name = state.characters[who].name
                shown.append(button.display(f"Carry +{in_hand}", lit=carried > 0, small=name))
        return [self.split] * any(winnings.to_split(state.standing, who) for who in people) + shown

    def _carry(self, side: int) -> None:
        state = self._link.state()
        who = (*state.request.rollers, *state.opponents_in(state.request))[side]
        self._link.send(Carry(who, not state.winnings.count_held(state.standing, who, "dp")))

    def _place(self) -> None:
        """The handy buttons are at the right, if there is room, so successes do not move them."""
        room = self.width() - self.rolls.natural_width()
        room -= sum(button.sizeHint().width() for button in self._needed)
        handy = []
        for button in self._handy:
            room -= button.sizeHint().width()
            if room >= 0:
                handy.append(button)
        right, shown = self.width(), (*handy, *self._needed)
        for button in shown:
            right -= button.sizeHint().width()
            button.setGeometry(right, 0, button.sizeHint().width(), tap_size(self))
        for button in (*self.carries, self.split, self.enter, self.rules):
            button.setVisible(button in shown)
        self.rolls.setGeometry(0, 0, right, self.height())


def _fits_the_moment(state: State, roll: GameRoll, fighting: bool, encounter: bool) -> bool:
    """Whether a roll is worth a place now. Those that name no moment always are."""
    if roll.rule in INITIATIVE_RULES:
        return not fighting  # in a fight, Next draws it
    if roll.is_about_encounter:
        return False  # it is thrown from the encounter's own strip
    if not roll.during or (encounter and "encounter" in roll.during):
        return True
    if fighting:
        return "fight" in roll.during
    if state.visit.place or encounter:
        return "dungeon" in roll.during and roll.rule != "portal" and not encounter
    return roll.during != ("encounter",)


def _kept_at_hand(state: State) -> list[KeptRoll]:
    """The kept rolls of those in the request. Outside a fight, also those that are nobody's."""
    listed = {who for who in state.request.people if state.characters[who].listed}
    others = not count_of(state)
    return [
        one for one in state.kept if one.owner in listed or (others and not (listed and one.owner))
    ]


def kept_item(link: Link, kept: KeptRoll) -> Item:
    owner = link.state().characters[kept.owner] if kept.owner else None
    recall = partial(link.send, RecallRoll(kept))
    colour, small = (own_colour(owner), owner.name) if owner else ("", "kept")
    return Item((kept.name, kept.owner), kept.name, recall, colour, small)
