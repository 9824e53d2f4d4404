"""Stand-ins for the parts of a turned screen, which neither Tab nor a screen reader can enter."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.screen_reader import Role, set_role
from dicetray.ui.widgets.button import Button


@guarded
class _StandInButton(Button):
    """Presses the real button, and paints only a ring while it has the focus."""

    def __init__(self, real: Button) -> None:
        # A screen reader cannot keep a button down, so its press is the whole of a hold.
        super().__init__("", real.press_by_key)
        self._real = real

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._real.keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                unit = em(self)
                paint_plate(painter, self.face(), 0.45 * unit, None, theme_of(self).ink, unit / 7)


class StandIns:
    """Unseen widgets in `holder`, one over each part of `face` that has words."""

    def __init__(self, holder: QWidget, face: QWidget, where: Callable[[QWidget], QRect]) -> None:
        self._holder, self._face, self._where = holder, face, where
        self._made: dict[QWidget, QWidget] = {}

    def refresh(self) -> None:
        for real in self._face.findChildren(QWidget):
            name = real.accessibleName() or (real.text() if isinstance(real, QLabel) else "")
            if name and real.isVisibleTo(self._face):
                stand_in = self._made.get(real) or self._make(real)
                stand_in.setAccessibleName(name)
                stand_in.setAccessibleDescription(real.accessibleDescription())
                stand_in.setGeometry(self._where(real))
                stand_in.show()
            elif real in self._made:
                if self._made[real].hasFocus():
                    self._holder.window().setFocus()
                self._made[real].hide()

    def _make(self, real: QWidget) -> QWidget:
        if isinstance(real, Button):
            made: QWidget = _StandInButton(real)
        else:
            made = QWidget()
            set_role(made, Role.StaticText)
        made.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        made.setParent(self._holder)
        self._made[real] = made
        return made
