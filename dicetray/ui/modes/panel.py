"""What every mode's controls have in common."""

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.forecast import Bar
from dicetray.ui.controller import Controller


class Panel(QWidget):
    """The controls under the tray. `options` go on the left of the Roll button's row."""

    def __init__(self, play: Controller) -> None:
        super().__init__()
        self.play = play
        self.options = QWidget()

    def refresh(self) -> None:
        """Show the table's state."""
        raise NotImplementedError

    def roll_words(self) -> str:
        return "Roll"

    def hint(self) -> str:
        return f"Press {self.roll_words()}, or flick across the felt"

    def pick(self, bar: Bar) -> None:
        """A bar of the chart was tapped."""
