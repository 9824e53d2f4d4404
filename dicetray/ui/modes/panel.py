"""What every mode's controls have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.view import RollView, TableView
from dicetray.mechanics.forecast import Bar
from dicetray.ui.link import Link
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.widgets.pager import Item


@dataclass(frozen=True)
class FollowUp:
    """What the roll in the tray leads on to, as a button on the felt."""

    words: str
    small: str
    action: Callable[[], object]
    urgent: bool = False


class Page(QWidget):
    """What a mode shows in place of the tray, the odds and the log."""

    def refresh(self) -> None:
        """Show the table's state."""
        raise NotImplementedError


class Panel(QWidget):
    """A mode's controls, under the tray.

    `options` go on the left of the Roll button's row. `extras`, which may come and go, take their
    room from the end of the saved rolls, so that nothing else moves.
    """

    SHOWS = Part.SETUPS | Part.CHARACTERS
    SAVES = True  # whether its set-ups are worth saving by name

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self.options, self.extras = QWidget(), QWidget()

    def refresh(self) -> None:
        """Show the table's state. Called when one of `SHOWS` changes."""
        raise NotImplementedError

    def page(self, source: OddsSource) -> Page | None:
        return None

    def shortcuts(self) -> list[Item]:
        """Set-ups to offer before the saved rolls."""
        return []

    def follow_up(self, view: TableView) -> FollowUp | None:
        return None

    def keys(self) -> dict[str, Callable[[], object]]:
        """Keys that have no button of their own."""
        return {}

    def roll_words(self) -> str:
        return "Roll"

    def hint(self) -> str:
        return f"Press {self.roll_words()}, or flick across the felt"

    def pick(self, bar: Bar, roll: RollView) -> None:
        """A bar of this roll's chart was tapped."""
