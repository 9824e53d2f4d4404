"""Typed dice that could mean two things: a large button on the felt for each."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.request import Request
from dicetray.campaign.view import ScreenView
from dicetray.mechanics import Dice, NotationError
from dicetray.mechanics.notation import Reading
from dicetray.mechanics.notation.meanings import MAX_READINGS
from dicetray.ui.link import Link
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.widgets.button import Button


def readings_of(request: Request) -> tuple[Reading, ...]:
    """What a request's typed dice could mean, if they are unclear."""
    if request.is_loose_dice:
        try:
            Dice(request.text("text"))
        except NotationError as error:
            return error.readings
    return ()


class Readings:
    """The buttons, along the bottom of the felt. A tap writes the dice so that they are clear."""

    def __init__(self, link: Link, felt: QWidget) -> None:
        self._link, self._felt = link, felt
        self.offered: tuple[Reading, ...] = ()
        self.buttons = [
            Button("", partial(self._pick, place), look="large") for place in range(MAX_READINGS)
        ]
        for button in self.buttons:
            button.setParent(felt)

    def display(self, view: ScreenView) -> None:
        self.offered = () if view.roll.entry else readings_of(self._link.state().request)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self.offered))
        for button, reading in zip(self.buttons, self.offered, strict=False):
            button.display(reading.text, small=reading.words)
        self.place()

    def place(self) -> None:
        inset = round(1.2 * em(self._felt))
        room = self._felt.rect().adjusted(inset, inset, -inset, -inset)
        lines = -(-len(self.offered) // 2)
        tall = max(
            tap_size(self._felt), min(2 * tap_size(self._felt), room.height() // (2 + lines))
        )
        wide, top = room.width() // 2, room.bottom() - lines * tall
        for place, button in enumerate(self.buttons):
            line, column = divmod(place, 2)
            button.setGeometry(room.left() + column * wide, top + line * tall, wide, tall)

    def _pick(self, place: int) -> None:
        choices = {"text": self.offered[place].text, "target": None}
        self._link.send(SetRequest(self._link.state().request.with_choices(choices)))
        self._felt.window().setFocus()  # so that Space rolls it
