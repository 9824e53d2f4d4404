"""Ways to pick a number or a setting by tapping."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.ui.style.theme import MIN_TAP_SIZE, em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.screen_reader import Role, announce, set_role, set_value
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import NumberField
from dicetray.ui.widgets.layouts import row

T = TypeVar("T")


class Stepper(QWidget):
    """Minus, a number that can be typed, and plus."""

    def __init__(
        self,
        name: str,
        limits: tuple[int, int],
        change: Callable[[int], object],
        say: Callable[[str], object],
        *,
        captioned: bool = True,
        keys: str = "",
    ) -> None:
        super().__init__()
        set_role(self, Role.SpinBox)
        self.setAccessibleName(name)
        self.field = field = NumberField(name, limits, change, say, name * captioned)
        self.less = Button("−", lambda: change(field.value - 1), name=f"{name} down", key=keys[:1])
        self.more = Button("+", lambda: change(field.value + 1), name=f"{name} up", key=keys[1:])
        for button in (self.less, self.more):
            button.ems = 1
            button.setAutoRepeat(True)
            button.clicked.connect(self._announce)
        row(self.less, field, self.more, into=self)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def display(self, value: int) -> None:
        self.field.display(value)
        set_value(self, str(value))
        self.less.set_enabled(value > self.field.limits[0])
        self.more.set_enabled(value < self.field.limits[1])

    def _announce(self) -> None:
        announce(self, f"{self.accessibleName()} {self.field.value}")


@guarded
class QuickNumbers(QWidget):
    """A button for each number from 1, for as many as there is room for."""

    MOST = 30

    def __init__(self, name: str, change: Callable[[int], object]) -> None:
        super().__init__()
        self.buttons = [
            Button(str(n), partial(change, n), name=f"{name} {n}", ems=1)
            for n in range(1, self.MOST + 1)
        ]
        for button in self.buttons:
            button.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def display(self, value: int) -> None:
        for number, button in enumerate(self.buttons, 1):
            button.display(lit=number == value)

    def sizeHint(self) -> QSize:
        return QSize(12 * self._least(), tap_size(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit = max(1, min(self.MOST, self.width() // self._least()))
        for place, button in enumerate(self.buttons):
            left, right = (self.width() * n // fit for n in (place, place + 1))
            button.setGeometry(left, 0, right - left, self.height())
            button.setVisible(place < fit)

    def _least(self) -> int:
        return max(MIN_TAP_SIZE, 2 * em(self))


class OneOf(QWidget, Generic[T]):
    """A row of buttons, of which one is lit."""

    def __init__(self, labels: Mapping[T, str], change: Callable[[T], object]) -> None:
        super().__init__()
        self.buttons = {key: Button(label, partial(change, key)) for key, label in labels.items()}
        row(*self.buttons.values(), into=self)

    def display(self, chosen: T) -> "OneOf[T]":
        for key, button in self.buttons.items():
            button.display(lit=key == chosen)
        return self
