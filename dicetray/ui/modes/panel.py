"""What every mode's controls have in common."""

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.forecast import Bar
from dicetray.table.change import Part
from dicetray.table.view import RollView
from dicetray.ui.link import Link
from dicetray.ui.odds_source import OddsSource


class Page(QWidget):
    """What a mode shows in place of the tray, the odds and the log."""

    def refresh(self) -> None:
        """Show the table's state."""
        raise NotImplementedError


class Panel(QWidget):
    """A mode's controls, under the tray. `options` go on the left of the Roll button's row."""

    SHOWS = Part.SETUPS | Part.CHARACTERS

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self.options = QWidget()

    def refresh(self) -> None:
        """Show the table's state. Called when one of `SHOWS` changes."""
        raise NotImplementedError

    def page(self, source: OddsSource) -> Page | None:
        return None

    def roll_words(self) -> str:
        return "Roll"

    def hint(self) -> str:
        return f"Press {self.roll_words()}, or flick across the felt"

    def pick(self, bar: Bar, roll: RollView) -> None:
        """A bar of this roll's chart was tapped."""
