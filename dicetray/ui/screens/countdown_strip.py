"""Who acts now and who is next. It stays in view in every mode until the round is closed."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.mechanics.initiative.countdown import Countdown
from dicetray.mechanics.words import named
from dicetray.table.change import Part
from dicetray.table.commands.initiative import EndRound, NewRound, NextAction, StepBack
from dicetray.table.table import Command
from dicetray.table.view import tints
from dicetray.ui.link import Link
from dicetray.ui.style.lettering import LEFT, text_width, write
from dicetray.ui.style.shapes import plate
from dicetray.ui.style.side_colours import colour_of
from dicetray.ui.style.theme import em, target, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.painters.plain.engraving import ink_on
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.layouts import row

Turn = tuple[int, str, str]  # the number, whose it is, and their colour


@guarded
class _Turns(QWidget):
    """The actions that are left, the one that is up first."""

    def __init__(self) -> None:
        super().__init__()
        self.turns: list[Turn] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(0, target(self) + em(self) // 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = theme_of(self), em(self)
        rest = QRectF(self.rect()).adjusted(unit / 7, unit / 4, 0, -unit / 4)
        with QPainter(self) as painter:
            if not self.turns:
                write(painter, rest, "The round is over", 1.2 * unit, theme.muted, "display")
            for place, (number, name, colour) in enumerate(self.turns):
                size, style = (1.45 * unit, "display") if place == 0 else (unit, "bold")
                side = rest.height() * (0.84 if place == 0 else 0.72)
                width = side + min(text_width(name, size, style), 6.5 * size) + 1.1 * unit
                if place and width + 2.2 * unit * (place + 1 < len(self.turns)) > rest.width():
                    write(
                        painter,
                        rest,
                        f"+{len(self.turns) - place}",
                        unit,
                        theme.muted,
                        "bold",
                        LEFT,
                    )
                    break
                cell = QRectF(rest.left(), rest.top(), min(width, rest.width()), rest.height())
                if place == 0:
                    plate(painter, cell, cell.height() / 2, theme.card, theme.accent, unit / 8)
                disc = QRectF(cell.left() + unit / 5, cell.center().y() - side / 2, side, side)
                plate(painter, disc, side, colour, theme.muted)
                write(painter, disc, str(number), 0.6 * side, ink_on(colour), "display", shrink=0.5)
                cell.setLeft(disc.right() + 0.35 * unit)
                write(
                    painter,
                    cell,
                    name,
                    size,
                    theme.accent if place == 0 else theme.ink,
                    style,
                    LEFT,
                )
                rest.setLeft(cell.right() + 0.4 * unit * (place == 0))


class CountdownStrip(QWidget):
    """The round's actions, and the buttons that run it."""

    SHOWS = Part.COUNTDOWN | Part.CHARACTERS

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._seen: Countdown | None = None
        self.turns = _Turns()
        self.turns.setAccessibleName("Countdown")
        self.back = Button("Back", partial(self._send, StepBack()), key="B")
        self.next = Button(
            "Next", partial(self._send, NextAction()), key="N", look="primary", ems=5.5
        )
        again = Button("New round", partial(link.send, NewRound()), key="Ctrl+N")
        close = partial(self._send, EndRound())
        self.end = HoldButton("End", close, key="Ctrl+E").dress(small="hold")
        self.put_away = Button("Close", close, key="Ctrl+E", name="Close the countdown")
        row(self.back, self.next, self.turns, again, self.end, self.put_away, into=self)

    def refresh(self) -> None:
        state = self._link.state()
        self._seen = countdown = state.countdown
        self.setVisible(countdown is not None)
        if countdown:
            people = [entrant.who for entrant in countdown.entrants]
            names = [state.characters[who].name for who in people]
            colours = list(map(colour_of, tints(state, people)))
            self.turns.turns = turns = [
                (action.number, names[action.entrant], colours[action.entrant])
                for action in countdown.remaining()
            ]
            words = ", then ".join(f"{named(name)} at {number}" for number, name, _ in turns[:3])
            self.turns.setAccessibleDescription(words or "The round is over")
            self.turns.update()
            self.end.setVisible(bool(turns))
            self.put_away.setVisible(not turns)
            self.next.allow(bool(turns))
            self.back.allow(countdown.step_back() != countdown)

    def _send(self, command: Command) -> None:
        # While a draw is in the air, the strip still shows the round before it.
        if self._link.state().countdown == self._seen:
            self._link.send(command)
        else:
            self._link.land()
