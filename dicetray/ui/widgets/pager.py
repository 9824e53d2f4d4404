"""A list of buttons of any length, in a fixed number of lines."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, width_for
from dicetray.ui.widgets.layouts import break_lines, discard


@dataclass(frozen=True)
class Item:
    """One of a pager's buttons. `ems` fixes its width."""

    key: Hashable
    text: str
    action: Callable[[], object]
    colour: str = ""
    small: str = ""
    lit: bool | None = None
    ems: float = 0


@guarded
class Pager(QWidget):
    """Shows a page of items, which More turns. Only that page has buttons, so length is free."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__()
        self.buttons: dict[Hashable, Button] = {}
        self._items: dict[Hashable, Item] = {}
        self._lines, self._page, self._ems = lines, 0, 0.0
        self._lit: Hashable = None  # the item that the page was last turned to
        self._more = Button("More", self._turn, look="quiet", ems=3.2)
        self._more.setParent(self)
        self._more.hide()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setSizePolicy(policy)

    def hold(self, items: Sequence[Item]) -> "Pager":
        emptiness_changed = bool(items) != bool(self._items)
        self._items = {item.key: item for item in items}
        if emptiness_changed:
            self.updateGeometry()
        self._arrange()
        return self

    def fit(self, ems: float) -> "Pager":
        """Take this width, up to half the window's, rather than whatever is spare."""
        if ems != self._ems:
            self._ems = ems
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
            self.updateGeometry()
        return self

    def press_next(self) -> None:
        """Press the item after the lit one, for a key."""
        if items := list(self._items.values()):
            lit = next((place for place, item in enumerate(items) if item.lit), -1)
            items[(lit + 1) % len(items)].action()

    def sizeHint(self) -> QSize:
        if self._ems:
            width = min(ceil(self._ems * em(self)) + target(self) // 2, self.window().width() // 2)
            return QSize(width, self._lines * target(self))
        return QSize(3 * target(self) if self._items else 0, self._lines * target(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self._arrange()
        return super().event(event)

    def _turn(self) -> None:
        self._page += 1
        self._arrange()

    def _widths(self) -> list[int]:
        unit, least = em(self), target(self)
        return [
            max(
                least,
                round(
                    one.ems * unit or width_for(one.text, one.small, bool(one.colour), unit, unit)
                ),
            )
            for one in self._items.values()
        ]

    def _arrange(self) -> None:
        if not self.isVisible():  # its width is not known yet
            return
        items, widths, room, tall = (
            list(self._items.values()),
            self._widths(),
            self.width(),
            target(self),
        )
        paged = len(break_lines(widths, room)) > self._lines
        room -= self._more.sizeHint().width() * paged
        lines = break_lines(widths, room)
        pages = max(1, -(-len(lines) // self._lines))
        lit = next((place for place, item in enumerate(items) if item.lit), None)
        if lit is not None and items[lit].key != self._lit:  # a new choice is brought into view
            self._lit = items[lit].key
            self._page = next(n for n, line in enumerate(lines) if lit in line) // self._lines
        self._page %= pages
        self._more.dress(small=f"{self._page + 1} of {pages}").setVisible(paged)
        self._more.setGeometry(room, 0, self.width() - room, self._lines * tall)
        old, self.buttons = self.buttons, {}
        for level, line in enumerate(lines[self._page * self._lines :][: self._lines]):
            x = 0
            for place in line:
                item = items[place]
                button = old.pop(item.key) if item.key in old else self._button(item.key)
                self.buttons[item.key] = button
                button.dress(item.text, lit=item.lit, colour=item.colour, small=item.small)
                button.setGeometry(x, level * tall, min(widths[place], room), tall)
                button.show()
                x += widths[place]
        for button in old.values():
            discard(button)

    def _button(self, key: Hashable) -> Button:
        button = Button("", lambda: self._items[key].action(), ems=1)
        button.setParent(self)
        return button
