"""The tray widget: it shows a scene, plays a throw by the clock, and feels taps and flicks."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.mechanics.proof import Proof
from dicetray.physics.throw import Flick
from dicetray.ui.style.lettering import text_width, write
from dicetray.ui.style.shapes import plate
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.felt import empty_tray, felt_in
from dicetray.ui.tray.playback import Act, Stage, acts
from dicetray.ui.tray.scene import GOLD, Scene, Showing

_FRAME_MS = 16
_LONGEST_TOUCH = 0.7  # anything longer is a hand at rest
_FLASH_MS = 220


@guarded
class Tray(QWidget):
    landed = Signal()
    tapped = Signal()
    flicked = Signal(Flick)
    clattered = Signal(object)  # the impacts of an act that starts now

    def __init__(self, clock: Callable[[], float], seed: int | None) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Dice tray")
        self.showing = Showing(Proof(()), {})
        self.act: Act | None = None
        self.margin = 0  # taken by buttons in each lower corner
        self._clock, self._luck = clock, Random(seed)
        self._badge = "" if seed is None else f"SEEDED {seed} · NOT RANDOM"
        self._scene: Scene | None = None
        self._empty: QPixmap | None = None
        self._acts: Iterator[Act] = iter(())
        self._began = 0.0
        self._touch: tuple[QPointF, float] | None = None
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.advance)
        self._flash = QTimer(self, interval=_FLASH_MS, singleShot=True)
        self._flash.timeout.connect(self.update)

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or self._lay(self.showing)
        return self._scene

    def display(self, showing: Showing) -> None:
        """Show this at rest, ending any throw."""
        self._frames.stop()
        self.act, self._acts, self._scene, self.showing = None, iter(()), None, showing
        proof = showing.proof
        self.setAccessibleDescription(f"{proof.verdict} {proof.reason}".strip() or showing.hint)
        QTimer.singleShot(1, self, self.update)  # after the bars, which are what a change is for

    def play(self, stages: Sequence[Stage], before: Showing | None, flick: Flick | None) -> None:
        self._acts = acts(
            stages, self._lay(before) if before else None, self._lay, self._luck, flick
        )
        self._frames.start()
        self._next_act()
        self._began = self._clock()
        self.update()

    def flash(self) -> None:
        """Without motion, this tells a repeated result from no roll at all."""
        self._flash.start()
        self.update()

    def advance(self) -> None:
        """Catch up with the clock: a slow machine drops frames, not time."""
        while self.act and self._clock() - self._began >= self.act.duration:
            self._began += self.act.duration
            self._next_act()
        self.update()

    def _next_act(self) -> None:
        self.act = next(self._acts, None)
        if not self.act:
            self._frames.stop()
            self.landed.emit()
        elif self.act.impacts:
            self.clattered.emit(self.act.impacts)

    def _lay(self, showing: Showing) -> Scene:
        return Scene(showing, felt_in(self.size(), em(self)), em(self), self.margin)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, ratio = em(self), self.devicePixelRatioF()
        if not self._empty or self._empty.devicePixelRatio() != ratio:
            self._empty = empty_tray(self.size(), ratio, unit, theme_of(self))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._empty)
            if self.act:
                self.act.draw(painter, min(self._clock() - self._began, self.act.duration))
            else:
                self.scene.draw(painter)
            if self._flash.isActive():
                plate(painter, felt_in(self.size(), unit), unit / 2, None, GOLD, unit / 2)
            if self._badge:
                width = text_width(self._badge, 0.7 * unit, "bold") + unit
                badge = QRectF(1.6 * unit, 0, width, 1.1 * unit)
                plate(painter, badge, unit / 4, GOLD)
                write(painter, badge, self._badge, 0.7 * unit, "black", "bold")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_again()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._lay_again()

    def _lay_again(self) -> None:
        self._empty = self._scene = None
        if self.act:  # it was thrown against walls that are no longer there
            self._acts = iter(())
            self._next_act()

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
        if distance < 2.5 * em(self):
            self.tapped.emit()
        else:
            speed = distance / max(seconds, 0.02) / self.width()  # in trays a second
            direction = moved.x() / distance, -moved.y() / distance
            self.flicked.emit(Flick(direction, min(1.0, speed / 3)))
