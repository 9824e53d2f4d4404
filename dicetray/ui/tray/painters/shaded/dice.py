"""Dice lit by a renderer, laid on a QPainter's picture over their shadows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from dicetray.ui.tray.painters.plain.projection import project
from dicetray.ui.tray.painters.plain.shadows import cast_shadows, in_tiers
from dicetray.ui.tray.painters.shaded.renderer import Renderer
from dicetray.ui.tray.pose import Placed


def draw_shaded(renderer: Renderer, painter: QPainter, placed: Sequence[Placed]) -> None:
    """Draw dice through the renderer. If it fails, nothing has been drawn."""
    if not placed:
        return
    ratio, tiers = painter.device().devicePixelRatio(), in_tiers(project(placed))
    sheet, tiles = renderer.render([die for tier in tiers for die in tier], ratio)
    sheet.setDevicePixelRatio(ratio)
    for tier in tiers:
        cast_shadows(painter, tier)
        for tile in tiles[: len(tier)]:
            painter.drawImage(QPointF(tile.corner) / ratio, sheet, tile.source)
        del tiles[: len(tier)]
