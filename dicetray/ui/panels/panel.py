"""What the panels under the tray have in common."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import PickGame
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import State
from dicetray.campaign.view import RollView, ScreenView
from dicetray.mechanics.forecast import Bar
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import ItemsSheet
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.shelf import Item, Shelf

_ROOMY = 75  # ems of window, from which a fight too has room for what is seldom needed


class Rows(Struct, frozen=True):
    """A panel's three rows. The lower two stop short of Secret, Hand and Roll."""

    top: QRect
    middle: QRect
    bottom: QRect


class Panel(QWidget):
    """The controls for one kind of request."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link

    def display(self, view: ScreenView) -> None:
        """Show the request that is on the screen."""
        raise NotImplementedError

    def arrange(self, rows: Rows) -> None:
        """Place the controls. Called after `display`, and when the window's size changes."""
        raise NotImplementedError

    def keys(self) -> dict[str, Callable[[], object]]:
        """The keys that have no button of their own."""
        return {}

    def pick(self, bar: Bar, roll: RollView) -> None:
        """Called when a bar of this roll's chart is tapped."""

    def adopt(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.setParent(self)


def shelf(link: Link, title: str) -> Shelf:
    """A shelf whose More opens a sheet with all of its buttons."""

    def show_all(items: Sequence[Item]) -> None:
        ItemsSheet(link, title, items).open()

    return Shelf(show_all, name=f"More: {title}")


def back_button(link: Link) -> Button:
    """The way back from one of the tray's own rolls to the game's request, as it was."""
    return Button("Back", partial(link.send, PickGame()), key="Esc", name="Back to the game", ems=5)


def shows_extras(state: State, near: QWidget) -> bool:
    """Whether to show what is seldom needed. A fight puts that away, unless the window is large."""
    return not count_of(state) or near.window().width() >= _ROOMY * em(near)
