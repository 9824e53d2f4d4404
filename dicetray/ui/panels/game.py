"""The one panel for every game's rolls: who, what, and with what."""

from collections.abc import Callable
from functools import partial

from dicetray.campaign.commands.setting_up import PickRoll, SetChoice, SwapSides
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.request import DP, TARGET_DP
from dicetray.campaign.view import ScreenView
from dicetray.mechanics.games import Sum
from dicetray.ui.link import Link
from dicetray.ui.panels.controls import ChoiceControl
from dicetray.ui.panels.inputs import InputsRow
from dicetray.ui.panels.panel import Panel, Rows
from dicetray.ui.panels.people import PeopleRow, has_people
from dicetray.ui.panels.rolls import RollsRow
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.shelf import press_next


class GamePanel(Panel):
    """A row of people, a row of rolls, and the roll's inputs.

    With no characters there is no row of people, and the inputs have its room.
    """

    def __init__(self, link: Link, open_card: Callable[[str], object]) -> None:
        super().__init__(link)
        self.split = Button("Split", self._toggle_splitting, name="Split between targets", ems=4.4)
        self.people, self.rolls = PeopleRow(link), RollsRow(link)
        self.inputs = InputsRow(link, open_card, self.split)
        self._attackers: object = None
        self.adopt(self.people, self.rolls, self.inputs)

    def display(self, view: ScreenView) -> None:
        state = self.link.state()
        if (attackers := (state.request.roll, state.request.rollers)) != self._attackers:
            self._attackers, self.people.splitting = attackers, False
        self.split.display(lit=self.people.splitting, small="targets")
        self.people.setVisible(has_people(state) and not view.choice)
        self.inputs.setVisible(not view.choice)
        if has_people(state):
            self.people.display(view.with_secrets)
        self.rolls.display(view.with_secrets)
        self.inputs.display(strips=not has_people(state))

    def arrange(self, rows: Rows) -> None:
        if self.people.isHidden():
            spare = rows.top.height() - rows.middle.height()  # a second line, in a narrow window
            fits = self.rolls.rolls.natural_width() <= rows.top.width()
            self.rolls.setGeometry(rows.top.adjusted(0, spare * fits, 0, 0))
            self.inputs.setGeometry(rows.middle.united(rows.bottom))
        else:
            self.people.setGeometry(rows.top)
            self.rolls.setGeometry(rows.middle)
            self.inputs.setGeometry(rows.bottom)

    def keys(self) -> dict[str, Callable[[], object]]:
        return self.people.keys() | {
            "X": partial(self.link.send, SwapSides()),
            "8": self._next_roll,
            "9": self._next_option,
            "Shift+A": partial(self._next_number, DP),
            "Shift+D": partial(self._next_number, TARGET_DP),
        }

    def _toggle_splitting(self) -> None:
        self.people.splitting = not self.people.splitting
        self.split.display(lit=self.people.splitting, small="targets")

    def _next_roll(self) -> None:
        """Pick the game's next roll, whether or not the row shows it."""
        state = self.link.state()
        if game := state.game():
            names = [one.name for one in game.rolls]
            after = names.index(state.request.roll) + 1 if state.request.roll in names else 0
            self.link.send(PickRoll(names[after % len(names)]))

    def _next_option(self) -> None:
        choices = (one for one in self.inputs.controls.values() if isinstance(one, ChoiceControl))
        if control := next(choices, None):
            press_next([one for one in control.items() if not one.is_menu])

    def _next_number(self, key: str) -> None:
        """Change the last term of a side's sum to that person's next number."""
        state = self.link.state()
        picked = next(
            (one.value for one in inputs_of(state, state.request) if one.key == key), None
        )
        if isinstance(picked, Sum):
            numbers = state.characters[state.people_of(state.request, key)[0]].person.numbers
            kept, last = picked.names[:-1], picked.names[-1:]
            names = [name for name, value in numbers if isinstance(value, int) and name not in kept]
            if names:
                place = names.index(last[0]) + 1 if last and last[0] in names else 0
                self.link.send(SetChoice(key, Sum((*kept, names[place % len(names)]))))
