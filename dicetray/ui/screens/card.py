"""A person's card, over the felt: all their numbers at once, each a switch in their sum."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.setting_up import SetChoice, SetRequest
from dicetray.campaign.inputs import inputs_of, needs_card
from dicetray.campaign.request import TARGETS, dice_request
from dicetray.campaign.state import State
from dicetray.mechanics.games import Input, Sum
from dicetray.ui.link import Link
from dicetray.ui.panels.controls import people_of, sum_in_words
from dicetray.ui.sheets.side import SideSheet
from dicetray.ui.style.shapes import card
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.number_card import NumberCard

_PLAIN_DPS = 30


def toggle_in_sum(picked: Sum, name: str) -> Sum:
    """The sum with a number switched on or off. A sum with no names is only a plain DP."""
    names = (
        tuple(one for one in picked.names if one != name)
        if name in picked.names
        else (*picked.names, name)
    )
    return Sum(names, picked.plus if picked.names else 0) if names else Sum((), 1)


@guarded
class Card(QWidget):
    """The card of one side of the request. The rest of the screen works while it is open."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # the dice under it are not drawn
        self._link, self.key = link, ""
        self._sentence: object = None  # the roll and its people, when it was last shown
        self.title = Label("", 1.15, "bold")
        self.veil = Button("Veil", self._toggle_veil, look="quiet")
        other = Button("Someone else", self._ask_who, look="quiet")
        self.numbers = NumberCard()
        self.numbers.tapped.connect(self._toggle)
        self._dps = [
            Button(str(dp), partial(self._choose, Sum((), dp)), name=f"DP {dp}", ems=3.4)
            for dp in range(1, _PLAIN_DPS + 1)
        ]
        self._plain = Flow(*self._dps)
        head = row(self.title, self.veil, other, Button("Close", self.put_away, key="Esc"))
        column(head, self.numbers, self._plain, into=self)
        if layout := self.layout():
            layout.setContentsMargins(6, 4, 6, 4)
        self.hide()

    def open_or_close(self, key: str) -> None:
        self._link.land()
        self.key = "" if key == self.key else key
        self._show(self._link.state())

    def put_away(self) -> None:
        self.key = ""
        self.hide()

    def display(self, set_up: bool) -> None:
        """It opens by itself for someone's first such roll, and closes when the roll changes."""
        state = self._link.state()
        request = state.request
        sentence = request.game, request.roll, request.rollers, request.targets, request.after
        if sentence != self._sentence:
            self._sentence, self.key = sentence, needs_card(state, request) if set_up else ""
        self._show(state)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme_of(self).ground))
            card(painter, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A tap between its buttons must not reach the felt."""

    def _input(self, state: State) -> Input | None:
        inputs = inputs_of(state, state.request) if self.key else ()
        return next((one for one in inputs if one.key == self.key), None)

    def _show(self, state: State) -> None:
        shown = self._input(state)
        if not (shown and isinstance(shown.value, Sum)):
            self.put_away()
            return
        people = people_of(state, self.key)
        sheets = [state.characters[who].person.numbers for who in people]
        numbers: list[tuple[str, int | str]] = list(sheets[0])
        words = sum_in_words(state, people, shown.value, shown.total)
        if len(people) > 1:
            have = Counter(name for own in sheets for name, value in own if isinstance(value, int))
            numbers = [(name, f"{many} of {len(people)}") for name, many in have.items()]
            self.title.setText(f"Each: {words}")
        else:
            self.title.setText(f"{shown.label}: {shown.total} DP  ·  {words}".rstrip(" ·"))
        self.numbers.display(numbers, shown.value.names)
        self.numbers.setVisible(bool(numbers))
        self._plain.setVisible(not numbers)
        for dp, button in enumerate(self._dps if not numbers else (), 1):
            button.dress(lit=dp == shown.value.plus)
        is_foe = len(people) == 1 and not state.characters[people[0]].is_player
        self.veil.dress(lit=state.is_veiled(people[0])).setVisible(is_foe)
        self.show()
        self.raise_()

    def _toggle(self, name: str) -> None:
        state = self._link.state()
        people, shown = people_of(state, self.key), self._input(state)
        value = dict(state.characters[people[0]].person.numbers).get(name)
        if isinstance(value, str) and len(people) == 1:
            self._link.send(SetRequest(dice_request(value, people[0])))
        elif shown and isinstance(shown.value, Sum):
            self._choose(toggle_in_sum(shown.value, name))

    def _choose(self, picked: Sum) -> None:
        self._link.send(SetChoice(self.key, picked))

    def _toggle_veil(self) -> None:
        state = self._link.state()
        who = people_of(state, self.key)[0]
        self._link.send(Veil(who, not state.is_veiled(who)))

    def _ask_who(self) -> None:
        SideSheet(self._link, as_target=self.key.startswith(TARGETS)).open()
