"""A waiting choice: large buttons, with the price on them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics import Choice, Option
from dicetray.ui.controller import Controller
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row


class ChoiceBar(QWidget):
    def __init__(self, play: Controller) -> None:
        super().__init__()
        self._play = play
        self._options: tuple[Option, ...] = ()
        self.buttons = (
            Button("", partial(self._choose, 0), key="L", look="huge", ems=10),
            Button("", partial(self._choose, 1), key="F", look="huge-primary", ems=22),
        )
        for button in self.buttons:
            button.growing()
        self.setSizePolicy(self.buttons[0].sizePolicy())
        row(*self.buttons, into=self)

    def refresh(self) -> bool:
        """Whether a choice is waiting."""
        waiting = self._play.table.waiting()
        step = waiting.roll.step if waiting else None
        self._options = step.options if isinstance(step, Choice) else ()
        for button, option in zip(self.buttons, self._options, strict=False):
            button.dress(option.label)
        self.setVisible(bool(self._options))
        return bool(self._options)

    def _choose(self, place: int) -> None:
        self._play.throw(self._play.table.choose, self._options[place].key)
