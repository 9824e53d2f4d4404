"""The tray widget: it shows a scene, plays a throw by the clock, and feels taps and flicks."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.mechanics.proof import Proof
from dicetray.physics.throw import Flick
from dicetray.ui.style.lettering import text_width
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.acts import Act
from dicetray.ui.tray.flourishes import GOLD, Fanfare, surprise
from dicetray.ui.tray.painters import Painter
from dicetray.ui.tray.painters.choice import PainterChoice
from dicetray.ui.tray.painters.plain.painter import PlainPainter
from dicetray.ui.tray.resting import Resting
from dicetray.ui.tray.scene import Backdrop, Item, Line, Plate, Scene
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.staging import Staging
from dicetray.ui.tray.surface import Box, Surface, felt_in
from dicetray.ui.tray.timeline import Moment, Timeline

_FRAME_MS = 16
_LONGEST_TOUCH = 0.7  # anything longer is a hand at rest
_FLASH_MS = 220
_EARLY, _LATE = 0.1, 0.5  # seconds; another tray may finish the same timeline first


@guarded
class Tray(QWidget):
    """The felt with its dice: at rest on a showing, or playing a timeline."""

    landed = Signal()
    tapped = Signal()  # anywhere but on a piece at rest
    piece_tapped = Signal(object)  # the `Piece` at rest under a tap
    flicked = Signal(Flick)
    clattered = Signal(object)  # the impacts of an act that starts now

    def __init__(self, clock: Callable[[], float], seed: int | None) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Dice tray")
        self.showing = Showing(Proof(()), {})
        self.act: Act | None = None
        self.brisk = False  # whether a roll reaches its verdict in about a second, as a fight needs
        self.painter: Painter = PlainPainter()
        self._margin = 0
        self._clock, self._luck = clock, Random(seed)
        self._badge = "" if seed is None else f"SEEDED {seed} · NOT RANDOM"
        self._staging = Staging(self._surface())
        self._shown: Scene | None = None  # on the screen, or about to be; None if not known
        self._timeline: Timeline | None = None
        self._number = 0  # of the act that is playing
        self._began = 0.0  # when the act began
        self._started = 0.0  # when the timeline began
        self._fanfare: Fanfare | None = None  # it counts from `_began`
        self._touch: tuple[QPointF, float] | None = None
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.advance)
        self._flash = QTimer(self, interval=_FLASH_MS, singleShot=True)
        self._flash.timeout.connect(self._redraw)

    @property
    def margin(self) -> int:
        """The width that buttons take in each lower corner."""
        return self._margin

    @margin.setter
    def margin(self, width: int) -> None:
        if width != self._margin:
            self._margin = width
            self._staging = Staging(self._surface())
            self._redraw()

    def paint_with(self, choice: PainterChoice) -> None:
        """Draw dice as this choice says, now and whenever it changes."""
        self.painter = PlainPainter(choice.draw)
        # Queued, since a lost context is found in the middle of a paint.
        choice.changed.connect(self._paint_anew, Qt.ConnectionType.QueuedConnection)

    @property
    def timeline(self) -> Timeline | None:
        return self._timeline

    @property
    def resting(self) -> Resting:
        """How the showing lies when nothing is being thrown."""
        return self._staging.resting(self.showing)

    @property
    def scene(self) -> Scene:
        """What is to be seen now."""
        if self.act:
            seconds = min(self._clock() - self._began, self.act.duration)
            items = self._staging.items(Moment(self.act, seconds), self.showing)
        elif fanfare := self._fanfare:
            seconds = min(self._clock() - self._began, fanfare.duration)
            surface, rest = self._staging.surface, self.resting
            rays = fanfare.rays(surface, *rest.winners_centre, seconds)
            items = (rays, *fanfare.sparks(surface, seconds), *rest.items)
        else:
            items = self.resting.items
        theme = theme_of(self)
        colours = theme.ground, theme.rim, theme.felt
        backdrop = Backdrop(self.width(), self.height(), em(self), *colours)
        return Scene(backdrop, (*items, *self._overlay()))

    def display(self, showing: Showing) -> None:
        """Show this at rest, ending any throw."""
        if showing == self.showing and not self._timeline:
            return
        self._frames.stop()
        self._fanfare = None
        if surprise(showing) and self._has_just_played_out():
            self._fanfare, self._began = Fanfare(showing), self._clock()
            self._frames.start()
            QTimer.singleShot(
                0, self, self._sound_fanfare
            )  # after the landing has hushed the speaker
        self.act, self._timeline, self.showing = None, None, showing
        proof = showing.proof
        self.setAccessibleDescription(f"{proof.verdict} {proof.reason}".strip() or showing.hint)
        self._redraw()

    def play(self, stages: Sequence[Stage], before: Showing | None, flick: Flick | None) -> None:
        """Throw these stages, one after another."""
        self.follow(Timeline(stages, before, self._staging.surface, self._luck, flick, self.brisk))

    def follow(self, timeline: Timeline) -> None:
        """Play a timeline from its start. Another tray may be playing it too."""
        self._timeline, self._fanfare = timeline, None
        self._frames.start()
        asked, first = self._clock(), timeline.act(0)
        # A brisk throw gives up as much of its start as its simulation took.
        self._begin(first, 0, self._clock() - asked if timeline.brisk else 0)
        self._started = self._began = asked if timeline.brisk else self._clock()
        self._redraw()

    def flash(self) -> None:
        """Light the rim briefly, so that an instant roll is seen even if its result repeats."""
        self._flash.start()
        self._redraw()

    def advance(self) -> None:
        """Catch up with the clock: a slow machine drops frames, not time."""
        while self._timeline and self.act and self._clock() - self._began >= self.act.duration:
            self._began += self.act.duration
            self._begin(self._timeline.act(self._number + 1), self._number + 1)
        if self._fanfare and self._clock() - self._began >= self._fanfare.duration:
            self._fanfare = None
            self._frames.stop()
        self._redraw()

    def _has_just_played_out(self) -> bool:
        """Whether the throw has only now run to its end, and was neither skipped nor stalled."""
        timeline, played = self._timeline, self._clock() - self._started
        return bool(timeline and not timeline.at(played + _EARLY) and timeline.at(played - _LATE))

    def _sound_fanfare(self) -> None:
        if self._fanfare:
            self.clattered.emit(self._fanfare.impacts)

    def _paint_anew(self) -> None:
        self.update()

    def _begin(self, act: Act | None, number: int, late: float = 0) -> None:
        """Start an act, `late` seconds into it. With no act, the roll is over."""
        self.act, self._number = act, number
        if not act:
            self._frames.stop()
            self.landed.emit()
        elif act.impacts:
            coming = [replace(one, time=one.time - late) for one in act.impacts if one.time >= late]
            self.clattered.emit(coming)

    def _surface(self) -> Surface:
        unit = em(self)
        return Surface(felt_in(self.width(), self.height(), unit), unit, text_width, self._margin)

    def _overlay(self) -> Iterator[Item]:
        unit = self._staging.surface.em
        if self._flash.isActive():
            yield Plate(self._staging.surface.felt, unit / 2, None, GOLD, unit / 2)
        if self._badge:
            width = text_width(self._badge, 0.7 * unit, "bold") + unit
            badge = Box(1.6 * unit, 0, width, 1.1 * unit)
            yield Plate(badge, unit / 4, GOLD)
            yield Line(badge, self._badge, 0.7 * unit, "black", "bold")

    def _redraw(self) -> None:
        """Ask for a repaint of what has changed. In a throw, that is everything."""
        before, self._shown = self._shown, None
        if before and not self.act and self.isVisible():
            self._shown = self.scene
            self.update(self.painter.changed(before, self._shown))
        else:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._shown or self.scene
        self._shown = None if self.act else scene
        self.painter.paint(self, scene, event.region())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_again()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._lay_again()

    def _lay_again(self) -> None:
        self._staging, self._shown = Staging(self._surface()), None
        self.update()
        if self.act:  # it was thrown against walls that are no longer there
            self._begin(None, 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._touch = event.position(), self._clock()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        touch, self._touch = self._touch, None
        if not touch or (seconds := self._clock() - touch[1]) > _LONGEST_TOUCH:
            return
        moved = event.position() - touch[0]
        distance = math.hypot(moved.x(), moved.y())
        if distance >= 2.5 * em(self):
            speed = distance / max(seconds, 0.02) / self.width()  # in trays a second
            direction = moved.x() / distance, -moved.y() / distance
            self.flicked.emit(Flick(direction, min(1.0, speed / 3)))
        elif not self.act and (piece := self.resting.piece_at(touch[0].x(), touch[0].y())):
            self.piece_tapped.emit(piece)
        else:
            self.tapped.emit()
