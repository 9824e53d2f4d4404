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

from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.words import one_in
from dicetray.table.desk import forecast_job
from dicetray.table.entry import Entry
from dicetray.ui.cast import cast_for
from dicetray.ui.guard import guarded
from dicetray.ui.parts.scrolling import scroll_by_finger
from dicetray.ui.play import Play
from dicetray.ui.theme import (
    LEFT,
    RIGHT,
    em,
    faded,
    mix,
    plate,
    target,
    text_width,
    theme_of,
    write,
)

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@guarded
class _Log(QAbstractListModel):
    """Reads only the rows that are looked at, so a long log costs nothing."""

    def __init__(self, play: Play) -> None:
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
        painter.save()
        plate(painter, box, 0.45 * unit, theme.card, edge)
        painter.setOpacity(0.6 if entry.struck else 1)
        words = box.adjusted(0.6 * unit, 0, -0.6 * unit, 0)
        if not entry.hidden:
            bars = QRectF(
                words.right() - 4.6 * unit,
                box.top() + 0.25 * unit,
                4.6 * unit,
                box.height() - 0.4 * unit,
            )
            self._paint_odds(painter, bars, entry)
            words.setRight(bars.left() - 0.4 * unit)
        upper, lower = words.translated(0, -0.5 * unit), words.translated(0, 0.55 * unit)
        write(painter, upper, entry.verdict, 0.98 * unit, theme.ink, "bold", LEFT, 0.85)
        story = entry.reason if entry.roll.check.kind == "door" else ""
        heading = " · ".join(filter(None, (entry.heading(), story, "seeded" * entry.seeded)))
        write(painter, lower, heading, 0.8 * unit, theme.muted, align=LEFT, shrink=0.9)
        if entry.struck:
            painter.setOpacity(1)
            width = min(words.width(), text_width(entry.verdict, 0.98 * unit, "bold"))
            plate(
                painter, QRectF(words.left(), upper.center().y(), width, unit / 8), 0, theme.warning
            )
        painter.restore()

    def _paint_odds(self, painter: QPainter, box: QRectF, entry: Entry) -> None:
        play, theme, unit = self._view.play, theme_of(self._view), em(self._view)
        check, outcome = entry.roll.check, entry.roll.settled
        forecast = play.odds_when_free(forecast_job(check))
        if not isinstance(forecast, Forecast):
            return
        bars, cast = (
            [bar for bar in forecast.bars if bar.outcomes],
            cast_for(check, entry.who, play.state),
        )
        tallest, pitch = max(float(bar.chance) for bar in bars), box.width() / max(len(bars), 5)
        left, base = box.right() - pitch * len(bars), box.bottom() - 0.85 * unit
        for place, bar in enumerate(bars):
            tall = max(1.0, (base - box.top()) * float(bar.chance) / tallest)
            drawn = QRectF(left + place * pitch, base - tall, max(1.0, pitch * 0.8), tall)
            if outcome is not None and outcome in bar.outcomes:
                painter.fillRect(
                    QRectF(drawn.left(), box.top(), drawn.width(), base - box.top()),
                    faded(theme.accent, 0.35),
                )
                painter.fillRect(drawn, theme.accent)
            else:
                painter.fillRect(drawn, faded(mix(cast[bar.side], theme.muted, 0.5), 0.7))
        if outcome is not None:
            under = QRectF(box.left(), base, box.width(), 0.9 * unit)
            write(
                painter,
                under,
                one_in(forecast.odds[outcome]),
                0.76 * unit,
                theme.accent,
                "bold",
                RIGHT,
                0.7,
            )


@guarded
class RollList(QTableView):
    """A table view, because a list view measures every row of a long log."""

    def __init__(self, play: Play) -> None:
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
