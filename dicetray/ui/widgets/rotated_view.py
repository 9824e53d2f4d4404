"""A screen that can face any side of the table."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from dicetray.ui.style.lettering import font
from dicetray.ui.style.theme import em_for
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.screen_reader import Role, set_role
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.stand_ins import StandIns

LONGEST_PRESS = 1.5  # seconds; anything longer is a hand at rest


@guarded
class RotatedView(QGraphicsView):
    """Shows a widget turned by quarters. Qt turns the input with it."""

    def __init__(self, face: QWidget, clock: Callable[[], float]) -> None:
        super().__init__()
        set_role(self, Role.Pane)
        self._clock, self._facing = clock, 0
        self._pressed_at = 0.0
        self.face = face
        self.stand_ins = StandIns(self, face, self._where)
        self._soon = QTimer(self, singleShot=True, interval=250)  # after the face is repainted
        self._soon.timeout.connect(self.stand_ins.refresh)
        self.setScene(QGraphicsScene(self))
        self.scene().addWidget(self.face)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(face.accessibleName())

    def to_face(self, at: QPointF) -> QPointF:
        return self.mapToScene(at.toPoint())

    def turn_to(self, facing: int) -> None:
        self._facing = facing
        self._turn()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn()

    def viewportEvent(self, event: QEvent) -> bool:
        """Some touch screens pass for a mouse, so a second or a long press does nothing."""
        if event.type() == QEvent.Type.Paint and not self._soon.isActive():
            self._soon.start()
        if event.type() == QEvent.Type.MouseButtonDblClick:
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self._pressed_at = self._clock()
        elif event.type() == QEvent.Type.MouseButtonRelease and self._rested():
            for button in self.face.findChildren(Button):
                button.let_go()
        return super().viewportEvent(event)

    def _where(self, part: QWidget) -> QRect:
        box = QRect(part.mapTo(self.face, QPoint()), part.size())
        return self.mapFromScene(box).boundingRect()

    def _rested(self) -> bool:
        return self._clock() - self._pressed_at > LONGEST_PRESS

    def _turn(self) -> None:
        facing = self._facing
        size = self.size().transposed() if facing % 2 else self.size()
        self.face.setFont(font(em_for(size.width(), size.height())))
        self.face.resize(size)
        self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
        self.setTransform(QTransform().rotate(90 * facing))
