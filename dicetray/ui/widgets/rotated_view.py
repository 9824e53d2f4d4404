"""A screen that can face any side of the table."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QTouchEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from dicetray.ui.style.lettering import font
from dicetray.ui.style.theme import em_for
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button

_PALM = 70  # a wider touch, in pixels, is no fingertip
_LONGEST_PRESS = 1.5  # seconds; anything longer is a hand at rest


@guarded
class RotatedView(QGraphicsView):
    """Shows a widget turned by quarters. Qt turns the input with it."""

    def __init__(self, face: QWidget, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock, self._facing = clock, 0
        self._pressed_at = 0.0
        self.face = face
        self.setScene(QGraphicsScene(self))
        self.scene().addWidget(self.face)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def turn_to(self, facing: int) -> None:
        self._facing = facing
        self._turn()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn()

    def viewportEvent(self, event: QEvent) -> bool:
        """A palm or a second tap is swallowed here. A finger comes again as a mouse press."""
        if isinstance(event, QTouchEvent):
            widest = max((point.ellipseDiameters().width() for point in event.points()), default=0)
            palm = event.pointCount() > 2 or widest > _PALM
            event.setAccepted(palm)
            return palm
        if event.type() == QEvent.Type.MouseButtonDblClick:
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self._pressed_at = self._clock()
        elif event.type() == QEvent.Type.MouseButtonRelease and self._rested():
            for button in self.face.findChildren(Button):
                button.let_go()
        return super().viewportEvent(event)

    def _rested(self) -> bool:
        return self._clock() - self._pressed_at > _LONGEST_PRESS

    def _turn(self) -> None:
        facing = self._facing
        size = self.size().transposed() if facing % 2 else self.size()
        self.face.setFont(font(em_for(size.width(), size.height())))
        self.face.resize(size)
        self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
        self.setTransform(QTransform().rotate(90 * facing))
