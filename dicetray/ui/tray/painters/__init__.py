"""The ways of drawing a scene, and what the tray asks of each."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from PySide6.QtGui import QPaintDevice, QPainter, QRegion

from dicetray.ui.tray.pose import Placed
from dicetray.ui.tray.scene import Scene


class Painter(Protocol):
    """Something that draws scenes for one tray. It may keep pictures between them."""

    def paint(self, device: QPaintDevice, scene: Scene, region: QRegion) -> None:
        """Draw the scene. Only what is inside the region will be seen."""

    def changed(self, before: Scene, after: Scene) -> QRegion:
        """The region in which the pictures of two scenes may differ."""


class DrawDice(Hashable, Protocol):
    """A way of drawing dice and their shadows: all that the two painters differ in."""

    def __call__(self, painter: QPainter, placed: Sequence[Placed], still: bool = False) -> None:
        """Draw these dice. `still` allows detail that is too slow for dice in motion."""


class CannotShade(Exception):
    """The shaded painter cannot run. The message is the reason, as a clause."""
