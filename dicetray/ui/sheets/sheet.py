"""What all sheets have in common."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from dicetray.campaign.change import NOTHING
from dicetray.ui.link import Link
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.shapes import paint_plate, with_opacity
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.screen_reader import Role, set_role
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field, NumberField
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, discard, row
from dicetray.ui.widgets.scrolling import scroll_by_finger
from dicetray.ui.widgets.shelf import Item

T = TypeVar("T")


def heading(text: str) -> Label:
    return Label(f"\n{text}", 0.85, "bold", "muted", wrap=True)


def note(text: str) -> Label:
    return Label(text, 0.92, tone="muted", wrap=True)


def submit(words: str, action: Callable[[], object], *fields: Field) -> Button:
    """The button that Return presses, from these fields or from none."""
    button = Button(words, action, look="primary", key="Return")
    for field in fields:
        field.returnPressed.connect(button.click)
    return button


@guarded
class Sheet(QWidget):
    """A card over the dimmed window.

    `body` is built anew when one of `SHOWS` changes. `top` and `foot` keep their widgets, and so
    whatever is typed in them.
    """

    WIDTH = 44  # in ems
    TALL = False
    SHOWS = NOTHING
    PAGE = 10  # rows of a long list

    def __init__(self, link: Link, title: str) -> None:
        super().__init__()
        self.link, self._page = link, 0
        set_role(self, Role.Dialog)
        self.setAccessibleName(title)
        self.done = Button("Close", self.dismiss, key="Esc")
        self._title = row(Label(title, 1.4, "display"), self.done)
        self._card = QWidget(self)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll_by_finger(self._scroll)
        self._fixed: list[QWidget] = []
        self.beside: QWidget | None = None  # the button that opened it
        self._top: int | None = None

    def top(self) -> list[QWidget]:
        return []

    def body(self) -> list[QWidget]:
        return []

    def foot(self) -> list[QWidget]:
        return []

    def open(self) -> None:
        self.link.land()
        top, foot = self.top(), self.foot()
        self._fixed = [self._title, *top, *foot]
        column(self._title, *top, self._scroll, *foot, into=self._card)
        self.link.open(self)

    def rebuild(self) -> None:
        """The new body keeps the old one's place: how far it is scrolled, and which has focus."""
        position = self._scroll.verticalScrollBar().value()
        focus = [button.hasFocus() for button in self._scroll.findChildren(Button)]
        if any(focus):
            self.setFocus()
        if old := self._scroll.takeWidget():
            old.setParent(self)
            discard(old)
        body = self.body()
        self._scroll.setWidget(column(*body))
        self._scroll.setVisible(bool(body))
        self._place()
        self._scroll.verticalScrollBar().setValue(position)
        for button in compress(self._scroll.findChildren(Button), focus):
            button.setFocus()

    def scroll_to_top(self) -> None:
        self._scroll.verticalScrollBar().setValue(0)

    def start_typing(self) -> Field | None:
        """Give the focus to the first field for words, if there is one."""
        fields = (one for one in self.findChildren(Field) if not isinstance(one, NumberField))
        field = next((one for one in fields if one.isVisibleTo(self)), None)
        if field:
            field.setFocus()
            field.selectAll()
        return field

    def dismiss(self) -> None:
        self.window().setFocus()
        discard(self)

    def then_close(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action that closes the sheet unless it is refused."""

        def run() -> None:
            if action() is not False:
                self.dismiss()

        return run

    def paged(self, items: Sequence[T], make: Callable[[T], QWidget]) -> list[QWidget]:
        """Rows for one page of a list, so that a long one opens as fast as a short one."""
        pages = max(1, -(-len(items) // self.PAGE))
        self._page = min(self._page, pages - 1)
        rows = [make(item) for item in items[self._page * self.PAGE :][: self.PAGE]]
        if pages == 1:
            return rows
        where = Label(f"{self._page + 1} of {pages}", tone="muted", align=CENTRE)
        back, on = (
            Button(words, partial(self._turn_to, (self._page + way) % pages))
            for words, way in (("Previous", -1), ("Next page", 1))
        )
        return [row(back, where, on), *rows]

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.rebuild()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._top = None
            self._place()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if Field.finish_typing(self) and not self._face().contains(event.position()):
            self.done.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second tap on the button that opened it must not close it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = theme_of(self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), with_opacity("black", 0.6))
            paint_plate(painter, self._face(), 0.8 * em(self), theme.ground, theme.line, 1.5)

    def _face(self) -> QRectF:
        pad = 0.7 * em(self)
        return QRectF(self._card.geometry()).adjusted(-pad, -pad, pad, pad)

    def _place(self) -> None:
        unit = em(self)
        width, most = min(self.WIDTH * unit, self.width() - 2 * unit), self.height() - 2 * unit
        parts = [*self._fixed, *filter(None, [self._scroll.widget()])]
        needed = sum(max(part.heightForWidth(width), part.sizeHint().height()) for part in parts)
        height = most if self.TALL else min(most, needed + 2)
        centre, top = self.width() // 2, 2 * tap_size(self)
        if self.beside and isValid(self.beside) and self.beside.window() is self.window():
            button = QRect(self.beside.mapTo(self.window(), QPoint()), self.beside.size())
            above = button.center().y() > self.height() // 2
            centre, top = (
                button.center().x(),
                button.top() - height - unit if above else button.bottom() + unit,
            )
        if self._top is None and self._scroll.widget():  # after that it keeps its top as it grows
            self._top = top
        left = max(unit, min(centre - width // 2, self.width() - width - unit))
        top = max(unit, min(self._top or top, self.height() - height - unit))
        self._card.setGeometry(left, top, width, height)
        self.update()


class ItemsSheet(Sheet):
    """A button for each of some items. One tap picks and closes."""

    def __init__(self, link: Link, title: str, items: Sequence[Item]) -> None:
        super().__init__(link, title)
        self._items = items

    def body(self) -> list[QWidget]:
        return [Flow(*(item.button(partial(self._press, item)) for item in self._items))]

    def _press(self, item: Item) -> None:
        self.dismiss()
        item.action()
