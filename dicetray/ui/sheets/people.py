"""The buttons with which a sheet lets someone be chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import Character
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.widgets.layouts import Flow
from dicetray.ui.widgets.shelf import Item, Shelf

_FEW = 12  # more than these are shown a page at a time


def people_buttons(
    characters: Sequence[Character],
    pick: Callable[[Character], object],
    chosen: int | None = None,
    small: Callable[[Character], str] = lambda one: "",
) -> QWidget:
    """A button for each character, in their colour."""
    items = [
        Item(one.id, one.name, partial(pick, one), own_colour(one), small(one), one.id == chosen)
        for one in characters
    ]
    if len(items) > _FEW:
        return Shelf(lines=3).display(items)
    return Flow(*(one.button(one.action) for one in items))
