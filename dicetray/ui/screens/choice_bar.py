"""A waiting choice: large buttons, with the price on them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.rolling import Choose
from dicetray.mechanics import Option
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row


class ChoiceBar(QWidget):
    """The two answers to a choice. It hides while there is none."""

    def __init__(self, send: Callable[[Command], object]) -> None:
        super().__init__()
        self._send = send
        self._options: tuple[Option, ...] = ()
        self.buttons = (
            Button("", partial(self._choose, 0), key="L", look="huge", ems=10),
            Button("", partial(self._choose, 1), key="F", look="huge-primary", ems=22),
        )
        for button in self.buttons:
            button.growing()
        self.setSizePolicy(self.buttons[0].sizePolicy())
        row(*self.buttons, into=self)

    def display(self, options: tuple[Option, ...]) -> None:
        self._options = options
        for button, option in zip(self.buttons, options, strict=False):
            button.display(option.label)
        self.setVisible(bool(options))

    def _choose(self, place: int) -> None:
        self._send(Choose(self._options[place].key))
