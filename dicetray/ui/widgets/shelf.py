"""A row of buttons that shows as many as fit, and puts the rest behind one more."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, width_for
from dicetray.ui.widgets.layouts import break_lines, discard

_TIGHTEST = 0.78  # of a button's natural width, at which its words can still be read


@dataclass(frozen=True)
class Item:
    """One button of a list. `ems` fixes its width, so that a change of words does not move it."""

    key: Hashable
    text: str
    action: Callable[[], object] = field(compare=False)
    colour: str = ""
    small: str = ""
    lit: bool | None = None
    ems: float = 0
    is_menu: bool = False  # whether it opens a sheet
    preferred: bool = False  # whether it keeps its place when others must go behind More

    def button(self, action: Callable[[], object]) -> Button:
        """A button for this item, to stand elsewhere than on a shelf."""
        return Button(self.text, action).display(lit=self.lit, colour=self.colour, small=self.small)

    def width(self, near: QWidget) -> int:
        unit = em(near)
        natural = self.ems * unit or width_for(self.text, self.small, bool(self.colour), unit, unit)
        return max(tap_size(near), round(natural))


@guarded
class Shelf(QWidget):
    """Buttons in a fixed order, on as many lines as its height gives.

    More calls `show_rest` with all of the items, and the lit one is always among those shown.
    A shelf on a sheet cannot open another sheet. It has no `show_rest`, and More moves along it.
    """

    def __init__(
        self,
        show_rest: Callable[[Sequence[Item]], object] | None = None,
        name: str = "More",
        lines: int = 1,
    ) -> None:
        super().__init__()
        self.buttons: dict[Hashable, Button] = {}
        self.always_more = False  # whether More leads to more than the items that do not fit
        self._items: dict[Hashable, Item] = {}
        self._show_rest, self._lines = show_rest, lines
        self._first = 0  # the place that More has moved along to
        self.more = Button("More", self._show_more, name=name, look="quiet", ems=3.6)
        self.more.setParent(self)
        self.more.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    @property
    def items(self) -> list[Item]:
        return list(self._items.values())

    def display(self, items: Sequence[Item]) -> "Shelf":
        old, self._items = self.items, {item.key: item for item in items}
        if self.items != old:
            self._arrange()
        return self

    def natural_width(self) -> int:
        more = self.more.sizeHint().width() * self.always_more
        return sum(item.width(self) for item in self._items.values()) + more

    def sizeHint(self) -> QSize:
        return QSize(3 * tap_size(self), self._lines * tap_size(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self._arrange()
        return super().event(event)

    def _show_more(self) -> None:
        if self._show_rest:
            self._show_rest(self.items)
        else:
            self._first += len(self.buttons)
            self._arrange()

    def _arrange(self) -> None:
        if self._first >= len(self._items):
            self._first = 0
        if not self.isVisible():  # its width is not known yet
            return
        tall, room, more = tap_size(self), self.width(), self.more.sizeHint().width()
        most_lines = max(1, self.height() // tall)
        items = self.items[self._first :]
        # The first of these is the last to be left out.
        wanted = sorted(
            items, key=lambda item: (not (item.lit and self._show_rest), not item.preferred)
        )
        natural = {item.key: item.width(self) for item in items}
        for many in range(min(len(items), most_lines * room // tall), -1, -1):
            keys = {item.key for item in wanted[:many]}
            items = [item for item in items if item.key in keys]
            has_more = self.always_more or many < len(self._items)
            widths = self._squeezed_widths(
                [natural[item.key] for item in items], more * has_more, most_lines
            )
            if widths is not None:
                break
        order, old, self.buttons = list(self.buttons), self.buttons, {}
        widths = [*(widths or ()), *[more] * has_more]
        for level, line in enumerate(break_lines(widths, room)):
            x = 0
            for place in line:
                button = self._button_for(items[place], old) if place < len(items) else self.more
                button.setGeometry(x, level * tall, min(widths[place], room), tall)
                button.show()
                x += widths[place]
        if not self._show_rest:  # it is tapped again and again, so it must not move
            self.more.move(room - more, (most_lines - 1) * tall)
        self.more.setVisible(has_more)
        if list(self.buttons) != order:
            for first, second in pairwise((*self.buttons.values(), self.more)):
                QWidget.setTabOrder(first, second)
        for button in old.values():
            discard(button)

    def _squeezed_widths(self, natural: list[int], more: int, lines: int) -> list[int] | None:
        """The widths, squeezed as little as will fit them; None if no squeeze will."""
        least, room = tap_size(self), self.width()
        if _TIGHTEST * sum(natural) - len(natural) > lines * room:
            return None
        for percent in range(100, round(100 * _TIGHTEST) - 1, -2):
            widths = [max(least, width * percent // 100) for width in natural]
            if len(break_lines([*widths, more], room)) <= lines and max(widths, default=0) <= room:
                return widths
        return None

    def _button_for(self, item: Item, old: dict[Hashable, Button]) -> Button:
        if not (button := old.pop(item.key, None)):
            button = Button("", lambda: self._items[item.key].action(), ems=1)
            button.setParent(self)
        self.buttons[item.key], button.menu_mark = button, item.is_menu
        return button.display(item.text, lit=item.lit, colour=item.colour, small=item.small)


def press_next(items: Sequence[Item]) -> None:
    """Press the item after the lit one, for a key."""
    if items:
        lit = next((place for place, item in enumerate(items) if item.lit), -1)
        items[(lit + 1) % len(items)].action()
