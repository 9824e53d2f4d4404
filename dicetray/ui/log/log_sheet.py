"""The whole log, by night, with a search."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.commands.log import Pick
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.search import Search
from dicetray.campaign.nights.night import Night
from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.view import RollView
from dicetray.mechanics.words import MAX_TEXT
from dicetray.ui.link import Link
from dicetray.ui.log.recap_sheet import RecapSheet
from dicetray.ui.log.roll_row import paint_row, row_height
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.style.lettering import paint_text
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spacer
from dicetray.ui.widgets.shelf import Item, Shelf


class LogSource(Struct, frozen=True):
    """What the log's sheets need of the stored rolls and of the players' screen."""

    found: Callable[[Search, int], Iterator[Entry]]
    seen: Callable[[int], RollView | None]
    night_of: Callable[[int], Night | None]
    odds: OddsSource
    show_players: Callable[[Recap | None], object] | None  # None if they have no screen


@guarded
class _RollButton(Button):
    """One roll, as the list beside the tray shows it."""

    def __init__(self, roll: RollView, odds: OddsSource, action: Callable[[], object]) -> None:
        super().__init__("", action, name=roll.entry.line() if roll.entry else "")
        self._roll, self._odds = roll, odds

    def sizeHint(self) -> QSize:
        return QSize(tap_size(self), row_height(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        unit, time = em(self), self._roll.entry.time[11:16] if self._roll.entry else ""
        paint_text(
            painter,
            box.adjusted(0, 0, 3.4 * unit - box.width(), 0),
            time,
            0.95 * unit,
            theme_of(self).muted,
        )
        paint_row(painter, box.adjusted(3 * unit, 0, 0, 0), self._roll, self._odds.when_free, self)


class LogSheet(Sheet):
    """Rolls under the names of their nights, a page at a time. A tap lays one in the tray."""

    TALL = True
    PAGE = 15

    def __init__(self, link: Link, source: LogSource) -> None:
        super().__init__(link, "The log")
        self._source = source
        self._who: int | None = None
        self._starts = [sys.maxsize]  # what each page so far came before
        self._night: Night | None = None
        self.text, self.people = Field("Search", "Search"), Shelf()
        self.text.setMaxLength(MAX_TEXT)
        # A word that is not there means reading the whole log, so it waits for a pause.
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._search)
        self.text.textChanged.connect(lambda: self._typing.start())
        source.odds.came.connect(self.update)

    def top(self) -> list[QWidget]:
        self.text.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        return [row(self.text, self.people)]

    def body(self) -> list[QWidget]:
        characters = self.link.state().characters
        self.people.display(
            [
                Item(
                    one.id,
                    one.name,
                    partial(self._filter, one.id),
                    own_colour(one),
                    lit=one.id == self._who,
                )
                for one in (*characters.roster(), *characters.foes())
            ]
        )
        search = Search(self.text.text(), self._who)
        entries = list(islice(self._source.found(search, self._starts[-1]), self.PAGE + 1))
        parts: list[QWidget] = []
        night = None
        for entry in entries[: self.PAGE]:
            if not night or entry.id < night.entries[0].id:
                night = self._night_of(entry.id)
                parts += [self._heading(night)] if night else []
            if roll := self._source.seen(entry.id):
                parts.append(
                    _RollButton(
                        roll,
                        self._source.odds,
                        self.then_close(partial(self.link.send, Pick(entry.id))),
                    )
                )
        ways = [Button("Newer", self._newer)] * (len(self._starts) > 1)
        if len(entries) > self.PAGE:
            ways.append(Button("Older", partial(self._older, entries[self.PAGE - 1].id)))
        if ways:
            parts.append(row(spacer(), *ways))
        return (
            [*parts, _spacer()]
            if parts
            else [note("No roll matches." if search else "Nothing has been rolled yet.")]
        )

    def _night_of(self, number: int) -> Night | None:
        if not (self._night and self._night.entries[0].id <= number <= self._night.entries[-1].id):
            self._night = self._source.night_of(number)
        return self._night

    def _heading(self, night: Night) -> QWidget:
        recap = Button(
            "Recap",
            lambda: RecapSheet(
                self.link, night, self._source.night_of, self._source.show_players
            ).open(),
            name=f"Recap of {night.name}",
        )
        return row(Label(night.name, 1.15, "display", "accent"), recap)

    def _filter(self, who: int) -> None:
        self._who = None if who == self._who else who
        self._search()

    def _search(self) -> None:
        del self._starts[1:]
        self._show_page()

    def _older(self, before: int) -> None:
        self._starts.append(before)
        self._show_page()

    def _newer(self) -> None:
        self._starts.pop()
        self._show_page()

    def _show_page(self) -> None:
        self.rebuild()
        self.scroll_to_top()


def _spacer() -> QWidget:
    """An empty widget that takes the spare height, so that a few rows keep their size."""
    widget = QWidget()
    widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
    return widget
