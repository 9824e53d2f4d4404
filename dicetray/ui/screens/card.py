"""A person's card, over the felt: all their numbers at once, each a switch in their sum."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.commands.characters import Veil
from dicetray.campaign.commands.setting_up import SetChoice, SetRequest, ToggleNumber
from dicetray.campaign.inputs import inputs_of, sums_to_pick
from dicetray.campaign.request import TARGETS, dice_request
from dicetray.campaign.state import State
from dicetray.mechanics.games import Input, Sum
from dicetray.ui.link import Link
from dicetray.ui.panels.controls import sum_in_words
from dicetray.ui.sheets.side import SideSheet
from dicetray.ui.style.shapes import paint_card
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.number_card import NumberCard

_PLAIN_DPS = 30


@guarded
class Card(QWidget):
    """The card of one side of the request. The rest of the screen works while it is open."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # the dice under it are not drawn
        self._link, self.key = link, ""
        self._sentence: object = None  # the roll and its people, when it was last shown
        self._unseen: list[str] = []  # the keys of the sums that nobody has picked or looked at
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
        self._next = Button("", self._show_next, name="The next card", ems=8)
        close = Button("Close", self.put_away, key="Esc")
        head = row(self.title, self.veil, other, self._next, close)
        head.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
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
            self._sentence, self._unseen = sentence, sums_to_pick(state, request) if set_up else []
            self.key = next(iter(self._unseen), "")
        self._show(state)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme_of(self).ground))
            paint_card(painter, self)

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
        people = state.people_of(state.request, self.key)
        sheets = [state.characters[who].person.numbers for who in people]
        numbers: list[tuple[str, int | str]] = list(sheets[0])
        words = sum_in_words(state, people, shown.value, shown.total)
        if len(people) > 1:
            have = Counter(name for own in sheets for name, value in own if isinstance(value, int))
            shared = {name: n for name, n in have.items() if n > 1 or name in shown.value.names}
            numbers = [
                (name, "" if many == len(people) else f"{many} of {len(people)}")
                for name, many in (shared or have).items()
            ]
            self.title.setText(f"Each: {words}")
        else:
            self.title.setText(f"{shown.label}: {shown.total} DP  ·  {words}".rstrip(" ·"))
        self.numbers.display(numbers, shown.value.names)
        self.numbers.setVisible(bool(numbers))
        self._plain.setVisible(not numbers)
        for dp, button in enumerate(self._dps if not numbers else (), 1):
            button.display(lit=dp == shown.value.plus)
        is_foe = len(people) == 1 and not state.characters[people[0]].is_player
        self.veil.display(lit=state.is_veiled(people[0])).setVisible(is_foe)
        self._unseen = [key for key in self._unseen if key != self.key]
        if self._unseen:
            who = state.people_of(state.request, self._unseen[0])[0]
            self._next.display(state.characters[who].name, small="has not picked")
        self._next.setVisible(bool(self._unseen))
        self.show()
        self.raise_()

    def _show_next(self) -> None:
        self.open_or_close(self._unseen[0])

    def _toggle(self, name: str) -> None:
        state = self._link.state()
        people = state.people_of(state.request, self.key)
        value = dict(state.characters[people[0]].person.numbers).get(name)
        if isinstance(value, str) and len(people) == 1:
            self._link.send(SetRequest(dice_request(value, people[0])))
        else:
            self._link.send(ToggleNumber(self.key, name))

    def _choose(self, picked: Sum) -> None:
        self._link.send(SetChoice(self.key, picked))

    def _toggle_veil(self) -> None:
        state = self._link.state()
        who = state.people_of(state.request, self.key)[0]
        self._link.send(Veil(who, not state.is_veiled(who)))

    def _ask_who(self) -> None:
        SideSheet(self._link, as_target=self.key.startswith(TARGETS)).open()
