"""The ways of drawing a scene, and what the tray asks of each."""

from typing import Protocol

from PySide6.QtGui import QPaintDevice, QRegion

from dicetray.ui.tray.scene import Scene


class Painter(Protocol):
    """Something that draws scenes for one tray. It may keep pictures between them."""

    def paint(self, device: QPaintDevice, scene: Scene, region: QRegion) -> None:
        """Draw the scene. Only what is inside the region will be seen."""

    def changed(self, before: Scene, after: Scene) -> QRegion:
        """Everywhere that its pictures of two scenes may differ."""
