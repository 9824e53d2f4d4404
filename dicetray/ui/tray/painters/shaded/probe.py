"""A test picture, which tells whether a renderer draws dice rightly and quickly."""

import time
from functools import partial
from math import pi

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage, QPainter

from dicetray.mechanics.proof import Piece
from dicetray.physics.rotation import about
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.painters import CannotShade
from dicetray.ui.tray.painters.shaded.dice import draw_shaded
from dicetray.ui.tray.painters.shaded.renderer import Renderer
from dicetray.ui.tray.pose import VIEW, Placed, Pose, upright

_CAST = {"a": "#c01020"}
_SLOWEST = 0.016  # seconds for a frame of fifteen dice
_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")


def require_a_right_picture(renderer: Renderer) -> None:
    """Raise unless a test die is drawn rightly. It shows a three, so that mirroring fails too."""
    body = body_of(Piece("d6", "a", 3), _CAST)
    face_on = Pose(64, 64, 50, VIEW.T @ upright(body))
    pixels = _picture(renderer, [(body, face_on)], 128, 128)

    def patch(x: int, y: int) -> list[float]:
        return list(pixels[y - 1 : y + 2, x - 1 : x + 2, :3].mean(axis=(0, 1)))

    pips = all(min(patch(x, y)) > 150 for x, y in ((81, 46), (64, 64), (47, 82)))
    face = all(red > 1.3 * max(rest) for red, *rest in (patch(47, 46), patch(81, 82)))
    if not (pips and face and patch(4, 4) == [0, 0, 255]):
        raise CannotShade("the test picture came out wrong")


def require_a_gpu(renderer: Renderer) -> None:
    """Raise if the renderer's name says that it is software, without waiting for a slow test."""
    if any(word in renderer.name.lower() for word in _SOFTWARE):
        raise CannotShade(f"OpenGL runs in software here, on {renderer.name}")


def require_speed(renderer: Renderer, ratio: float) -> None:
    body = body_of(Piece("d20", "a", 20), _CAST)
    size = round(70 * ratio)
    placed = [
        (body, Pose((n % 5 * 2.4 + 1.2) * size, (n // 5 * 2.4 + 1.2) * size, size, turn))
        for n, turn in enumerate(about((1, 2, 3), pi * n / 7) for n in range(15))
    ]
    frame = partial(_picture, renderer, placed, 12 * size, 8 * size)
    for _ in range(4):  # the first also pays for the mesh and the atlas
        began = time.perf_counter()
        frame()
        if (took := time.perf_counter() - began) <= _SLOWEST:
            return
    raise CannotShade(f"a test frame took {1000 * took:.0f} ms")


def _picture(
    renderer: Renderer, placed: list[Placed], width: int, height: int
) -> NDArray[np.uint8]:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill("blue")
    with QPainter(image) as painter:
        draw_shaded(renderer, painter, placed)
    image.convertTo(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits(), np.uint8).reshape(height, width, 4)
