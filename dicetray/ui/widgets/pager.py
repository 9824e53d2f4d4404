"""A long list of buttons on a sheet, a page at a time. The main screen uses a `Shelf`."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.theme import target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import break_lines, discard
from dicetray.ui.widgets.shelf import Item


@guarded
class Pager(QWidget):
    """Shows a page of items, which More turns. Only that page has buttons, so length is free."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__()
        self.buttons: dict[Hashable, Button] = {}
        self._items: dict[Hashable, Item] = {}
        self._lines, self._page = lines, 0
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

    def sizeHint(self) -> QSize:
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

    def _arrange(self) -> None:
        if not self.isVisible():  # its width is not known yet
            return
        items, widths, room, tall = (
            list(self._items.values()),
            [item.width(self) for item in self._items.values()],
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
