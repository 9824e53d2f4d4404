"""The log as a list, newest first: each roll beside its own small bars."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.log import Pick
from dicetray.campaign.view import RollView, ScreenView
from dicetray.ui.log.roll_row import paint_row, row_height
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.style.lettering import paint_text
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.scrolling import scroll_by_finger

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@guarded
class _Log(QAbstractListModel):
    """The rolls, newest first. It reads only those that are looked at, so length costs nothing."""

    def __init__(self, read: Callable[[int], RollView | None]) -> None:
        super().__init__()
        self.ids = range(0)
        self._read = read
        self._known: dict[int, RollView] = {}

    def refresh(self, ids: range) -> None:
        self._known = {}
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()

    def roll(self, row: int) -> RollView | None:
        number = self.ids[-1 - row]
        if number not in self._known and (roll := self._read(number)):
            if len(self._known) > 200:
                self._known.clear()
            self._known[number] = roll
        return self._known.get(number)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            roll = self.roll(index.row())
            return roll.entry.line() if roll and roll.entry else None
        return None


@guarded
class _Row(QStyledItemDelegate):
    """Paints one roll on its card."""

    def __init__(self, view: "RollList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        roll, theme, unit = view.log.roll(index.row()), theme_of(view), em(view)
        if not (roll and (entry := roll.entry)):
            return
        box = QRectF(option.rect).adjusted(0.5, 0.5 + unit / 8, -0.5, -0.5 - unit / 8)
        focused = view.hasFocus() and bool(option.state & QStyle.StateFlag.State_HasFocus)
        edge = theme.ink if focused else theme.accent if entry.id == view.picked else theme.line
        paint_plate(painter, box, 0.45 * unit, theme.card, edge)
        paint_row(painter, box, roll, view.source.when_free, view)


@guarded
class RollList(QTableView):
    """The list of rolls. A table view, because a list view measures every row of a long log."""

    def __init__(
        self,
        ids: Callable[[], range],
        read: Callable[[int], RollView | None],
        send: Callable[[Command], object],
        source: OddsSource,
    ) -> None:
        super().__init__()
        self.log, self.source, self._ids, self._send = _Log(read), source, ids, send
        self.picked: int | None = None
        self.setAccessibleName("Recent rolls")
        self.setModel(self.log)
        self.setItemDelegate(_Row(self))
        self.setShowGrid(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.viewport().setAutoFillBackground(False)
        scroll_by_finger(self)
        self.clicked.connect(self._pick)
        source.came.connect(self.viewport().update)

    def display(self, view: ScreenView, parts: Part) -> None:
        picked = view.roll.entry.id if view.picked and view.roll.entry else None
        if stale := parts & (Part.LOG | Part.CHARACTERS | Part.SETTINGS):
            self.log.refresh(self._ids())
        if stale or picked != self.picked:
            self.picked = picked
            self.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        self._send(Pick(self.log.ids[-1 - index.row()]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._pick(self.currentIndex())
        elif Qt.Key.Key_Home <= event.key() <= Qt.Key.Key_PageDown:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall = row_height(self)
        if tall != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setMinimumSectionSize(1)
            self.verticalHeader().setDefaultSectionSize(tall)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.log.ids:
            with QPainter(self.viewport()) as painter:
                box = QRectF(self.viewport().rect())
                paint_text(
                    painter, box, "Rolls will be listed here", 0.9 * em(self), theme_of(self).muted
                )
