"""A script that draws resources/icon.png with the program's own dice.

PyInstaller makes .ico and .icns of it.
"""

import os

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter

from dicetray.mechanics.proof import Piece
from dicetray.physics.rotation import about
from dicetray.ui.app.launch import application
from dicetray.ui.style.side_colours import GARNET, IVORY
from dicetray.ui.style.theme import THEMES
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.painters.plain.dice import draw_moving
from dicetray.ui.tray.painters.plain.felt import empty_tray
from dicetray.ui.tray.pose import Pose, upright
from dicetray.ui.tray.scene import Backdrop
from environment import ROOT

_DRAWN, _SAVED = 1024, 512
_EM = 72


def draw() -> QImage:
    image = QImage(_DRAWN, _DRAWN, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    theme = THEMES["dark"]
    tray = empty_tray(Backdrop(_DRAWN, _DRAWN, _EM, theme.rim, theme.rim, theme.felt), 1)
    cast = {"a": IVORY, "b": GARNET}
    d20, marker = body_of(Piece("d20", "b", 20), cast), body_of(Piece("d2", "a", 2), cast)
    tilt = about((0, 0, 1), 0.2) @ about((1, 0.8, 0), -0.2)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(tray))
        painter.drawRoundedRect(QRectF(image.rect()), 1.4 * _EM, 1.4 * _EM)
        draw_moving(
            painter, [(d20, Pose(700, 315, 235, about((0, 0, 1), -0.2) @ upright(d20)))], still=True
        )
        draw_moving(painter, [(marker, Pose(415, 620, 350, tilt @ upright(marker)))], still=True)
    return image.scaledToWidth(_SAVED, Qt.TransformationMode.SmoothTransformation)


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    if not draw().save(str(ROOT / "resources" / "icon.png")):
        raise SystemExit("Cannot write resources/icon.png.")
