"""A row of buttons that shows as many as fit, and puts the rest behind one more."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, width_for
from dicetray.ui.widgets.layouts import break_lines, discard

_TIGHTEST = 0.78  # of a button's natural width, at which its words can still be read
_MORE_EMS = 3.6


@dataclass(frozen=True)
class Item:
    """One button of a list. `ems` fixes its width, so that a change of words does not move it."""

    key: Hashable
    text: str
    action: Callable[[], object]
    colour: str = ""
    small: str = ""
    lit: bool | None = None
    ems: float = 0

    def width(self, near: QWidget) -> int:
        unit = em(near)
        natural = self.ems * unit or width_for(self.text, self.small, bool(self.colour), unit, unit)
        return max(target(near), round(natural))


@guarded
class Shelf(QWidget):
    """Buttons in a fixed order, on as many lines as its height gives. The lit one is always shown.

    `show_rest` is called with all of the items, when More is tapped.
    """

    def __init__(self, show_rest: Callable[[Sequence[Item]], object], name: str = "More") -> None:
        super().__init__()
        self.buttons: dict[Hashable, Button] = {}
        self.always_more = False  # whether More leads to more than the items that do not fit
        self._items: dict[Hashable, Item] = {}
        self.more = Button("More", lambda: show_rest(self.items), name=name, look="quiet", ems=1)
        self.more.setParent(self)
        self.more.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    @property
    def items(self) -> list[Item]:
        return list(self._items.values())

    def hold(self, items: Sequence[Item]) -> "Shelf":
        self._items = {item.key: item for item in items}
        self._arrange()
        return self

    def natural_width(self) -> int:
        more = round(_MORE_EMS * em(self)) * self.always_more
        return sum(item.width(self) for item in self._items.values()) + more

    def sizeHint(self) -> QSize:
        return QSize(target(self), target(self))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        if not self.isVisible():  # its width is not known yet
            return
        tall, room = target(self), self.width()
        most_lines, more = max(1, self.height() // tall), max(tall, round(_MORE_EMS * em(self)))
        items = self.items
        while True:
            has_more = self.always_more or len(items) < len(self._items)
            widths = self._fitted([item.width(self) for item in items], more * has_more, most_lines)
            if widths is not None or not items:
                break
            last = max((n for n, item in enumerate(items) if not item.lit), default=len(items) - 1)
            del items[last]
        old, self.buttons = self.buttons, {}
        widths = [*(widths or ()), *[more] * has_more]
        for level, line in enumerate(break_lines(widths, room)):
            x = 0
            for place in line:
                button = self._dress(items[place], old) if place < len(items) else self.more
                button.setGeometry(x, level * tall, min(widths[place], room), tall)
                button.show()
                x += widths[place]
        self.more.setVisible(has_more)
        for button in old.values():
            discard(button)

    def _fitted(self, natural: list[int], more: int, lines: int) -> list[int] | None:
        """The widths, squeezed as little as will fit them; None if no squeeze will."""
        least, room = target(self), self.width()
        for percent in range(100, round(100 * _TIGHTEST) - 1, -2):
            widths = [max(least, width * percent // 100) for width in natural]
            if len(break_lines([*widths, more], room)) <= lines and max(widths, default=0) <= room:
                return widths
        return None

    def _dress(self, item: Item, old: dict[Hashable, Button]) -> Button:
        if not (button := old.pop(item.key, None)):
            button = Button("", lambda: self._items[item.key].action(), ems=1)
            button.setParent(self)
        self.buttons[item.key] = button
        return button.dress(item.text, lit=item.lit, colour=item.colour, small=item.small)


def press_next(items: Sequence[Item]) -> None:
    """Press the item after the lit one, for a key."""
    if items:
        lit = next((place for place, item in enumerate(items) if item.lit), -1)
        items[(lit + 1) % len(items)].action()
