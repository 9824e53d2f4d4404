"""The log as a list, newest first: each roll beside its own small bars."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from dicetray.table.log.entry import Entry
from dicetray.ui.controller import Controller
from dicetray.ui.log.roll_row import paint_row
from dicetray.ui.style.lettering import write
from dicetray.ui.style.shapes import plate
from dicetray.ui.style.theme import em, target, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.scrolling import scroll_by_finger

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@guarded
class _Log(QAbstractListModel):
    """Reads only the rows that are looked at, so a long log costs nothing."""

    def __init__(self, play: Controller) -> None:
        super().__init__()
        self._play = play
        self.ids = range(0)
        self._read: dict[int, Entry | None] = {}

    def refresh(self) -> None:
        ids, self._read = self._play.table.store.ids, {}
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()

    def entry(self, row: int) -> Entry | None:
        number = self.ids[-1 - row]
        if number not in self._read:
            # A door that is being forced is already further on in the log than in the tray.
            if self._play.in_air and (flying := self._play.table.shown()) and flying.id == number:
                return None
            if len(self._read) > 200:
                self._read.clear()
            self._read[number] = self._play.table.entry(number)
        return self._read[number]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            entry = self.entry(index.row())
            return entry.line() if entry else None
        return None


@guarded
class _Row(QStyledItemDelegate):
    def __init__(self, view: "RollList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        entry, theme, unit = view.log.entry(index.row()), theme_of(view), em(view)
        if not entry:
            return
        box = QRectF(option.rect).adjusted(0.5, 0.5 + unit / 8, -0.5, -0.5 - unit / 8)
        focused = view.hasFocus() and bool(option.state & QStyle.StateFlag.State_HasFocus)
        edge = theme.ink if focused else theme.accent if entry.id == view.picked else theme.line
        plate(painter, box, 0.45 * unit, theme.card, edge)
        paint_row(painter, box, entry, view.play, view)


@guarded
class RollList(QTableView):
    """A table view, because a list view measures every row of a long log."""

    def __init__(self, play: Controller) -> None:
        super().__init__()
        self.play, self.log = play, _Log(play)
        self.picked: int | None = None
        self._seen: object = None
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
        play.odds_came.connect(self.viewport().update)
        play.landed.connect(self.scrollToTop)

    def refresh(self) -> None:
        shown = self.play.table.shown()
        if not shown or shown.id != self.picked:
            self.picked = None
        # Only the roll in the tray can change, so most refreshes have nothing to repaint.
        seen = self.play.table.store.ids, shown, self.picked, self.play.state.roster
        if seen != self._seen:
            self._seen = seen
            self.log.refresh()
            self.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        if entry := self.log.entry(index.row()):  # before the dice land, and the rows shift
            self.play.land()
            self.picked = None if entry.id == self.picked else entry.id
            self.play.act(self.play.table.show, self.picked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._pick(self.currentIndex())
        elif Qt.Key.Key_Home <= event.key() <= Qt.Key.Key_PageDown:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall = max(target(self), round(2.9 * em(self)))
        if tall != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setMinimumSectionSize(1)
            self.verticalHeader().setDefaultSectionSize(tall)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.log.ids:
            with QPainter(self.viewport()) as painter:
                box = QRectF(self.viewport().rect())
                write(
                    painter, box, "Rolls will be listed here", 0.9 * em(self), theme_of(self).muted
                )
