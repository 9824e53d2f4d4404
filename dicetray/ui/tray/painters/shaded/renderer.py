"""An OpenGL context with no window, which lights dice and hands them back as a picture."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import (
    QColor,
    QImage,
    QMatrix3x3,
    QOffscreenSurface,
    QOpenGLContext,
    QSurfaceFormat,
)
from PySide6.QtOpenGL import (
    QOpenGLBuffer,
    QOpenGLFramebufferObject,
    QOpenGLFramebufferObjectFormat,
    QOpenGLShader,
    QOpenGLShaderProgram,
    QOpenGLTexture,
    QOpenGLVertexArrayObject,
)

from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.painters import CannotShade
from dicetray.ui.tray.painters.plain.engraving import ink_on
from dicetray.ui.tray.painters.plain.mesh import mesh_of
from dicetray.ui.tray.painters.plain.projection import Projected, emphasis
from dicetray.ui.tray.painters.shaded import shaders
from dicetray.ui.tray.painters.shaded.atlas import atlas, grid_for
from dicetray.ui.tray.painters.shaded.geometry import art_squares, skin
from dicetray.ui.tray.pose import VIEW

# OpenGL's own numbers, which PySide does not name.
_TRIANGLES, _FLOAT, _COLOUR_BUFFER, _RENDERER = 0x4, 0x1406, 0x4000, 0x1F01
_BLEND, _CULL_FACE, _ONE, _ONE_MINUS_ALPHA = 0xBE2, 0xB44, 0x1, 0x303

_FINISHES = ("resin", "metal", "wood")
_REACH = 1.24  # of any solid in perspective, in radii
_KEPT_ATLASES = 24
_LEAST_STRENGTH = 0.8  # of a numeral in flight


class Tile(NamedTuple):
    """Where one die is on the sheet, and where its corner goes on the device, in device pixels."""

    source: QRect
    corner: QPoint


class _Shape(NamedTuple):
    """Triangles that the GPU holds."""

    layout: QOpenGLVertexArrayObject
    buffer: QOpenGLBuffer  # never read, but the GPU frees the triangles if it is collected
    rows: int


class Renderer:
    """Draws each die on a tile of one sheet. Any number of trays may share it.

    Raises `CannotShade` if it cannot start, or if its context is lost.
    """

    def __init__(self) -> None:
        wanted = QSurfaceFormat()
        wanted.setVersion(3, 3)
        wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
        wanted.setOption(QSurfaceFormat.FormatOption.ResetNotification)
        self.context, self._surface = QOpenGLContext(), QOffscreenSurface()
        self.context.setFormat(wanted)
        if not self.context.create() or self.context.format().version() < (3, 3):
            raise CannotShade("this display offers no OpenGL 3.3")
        self._surface.setFormat(self.context.format())
        self._surface.create()
        self._enter()
        self._gl = self.context.functions()
        self.name = str(self._gl.glGetString(_RENDERER))
        self._shapes: dict[str, tuple[_Shape, _Shape]] = {}
        self._atlases: dict[object, QOpenGLTexture] = {}
        self._sheet: QOpenGLFramebufferObject | None = None

    def render(self, dice: Sequence[Projected], ratio: float) -> tuple[QImage, list[Tile]]:
        self._enter()
        gl, sides = self._gl, [ceil(2 * _REACH * die.size * ratio) + 2 for die in dice]
        pitch, (columns, rows) = 32 * ceil(max(sides) / 32), grid_for(len(dice))
        sheet = self._sheet_of(QSize(columns * pitch, rows * pitch))
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(_COLOUR_BUFFER)
        gl.glEnable(_CULL_FACE)  # a die is convex, so it needs no depth buffer
        gl.glEnable(_BLEND)
        gl.glBlendFunc(_ONE, _ONE_MINUS_ALPHA)
        tiles = []
        for number, (die, side) in enumerate(zip(dice, sides, strict=True)):
            left, top = number % columns * pitch, number // columns * pitch
            gl.glViewport(left, sheet.height() - top - side, side, side)
            half = side / 2
            x, y = (ratio * along - half for along in die.centre)
            self._draw(die, ((x - round(x)) / half, (round(y) - y) / half, ratio * die.size / half))
            tiles.append(Tile(QRect(left, top, side, side), QPoint(round(x), round(y))))
        image = sheet.toImage()
        if gl.glGetError() or image.isNull():
            raise CannotShade("the graphics driver failed to draw")
        return image, tiles

    def close(self) -> None:
        """Free the textures, which must be done while their context is current."""
        self.context.makeCurrent(self._surface)
        for texture in self._atlases.values():
            texture.destroy()
        self._atlases, self._shapes, self._sheet = {}, {}, None
        self.context.doneCurrent()

    @cached_property
    def _body(self) -> QOpenGLShaderProgram:
        return _program(*shaders.BODY)

    @cached_property
    def _art(self) -> QOpenGLShaderProgram:
        return _program(*shaders.ART)

    def _enter(self) -> None:
        if not (self.context.makeCurrent(self._surface) and self.context.isValid()):
            raise CannotShade("the OpenGL context was lost")

    def _sheet_of(self, size: QSize) -> QOpenGLFramebufferObject:
        if not self._sheet or self._sheet.size() != size:
            smooth = QOpenGLFramebufferObjectFormat()
            smooth.setSamples(4)
            self._sheet = QOpenGLFramebufferObject(size, smooth)
        if not self._sheet.bind():
            raise CannotShade("the graphics driver has no room for the picture")
        return self._sheet

    def _draw(self, die: Projected, framing: tuple[float, float, float]) -> None:
        gl, body = self._gl, die.body
        if body.solid not in self._shapes:
            self._shapes[body.solid] = (
                _upload(skin(body.solid), (3, 3, 1), self._body),
                _upload(art_squares(body.solid), (3, 3, 3, 2, 2), self._art),
            )
        turn, colour = QMatrix3x3((VIEW @ die.pose.rotation).ravel().tolist()), QColor(body.colour)
        for program, shape in zip((self._body, self._art), self._shapes[body.solid], strict=True):
            program.bind()
            where = program.uniformLocation
            program.setUniformValue(where("turn"), turn)
            gl.glUniform3f(where("framing"), *framing)
            gl.glUniform3f(where("colour"), colour.redF(), colour.greenF(), colour.blueF())
            gl.glUniform1i(where("finish"), _FINISHES.index(body.finish))
            gl.glUniform1f(where("calm"), min(1.0, max(0.0, 2.4 * (die.pose.bold - 1.12))))
            if program is self._art:
                self._atlas(body).bind()
                gl.glUniform2f(where("grid"), *grid_for(len(body.arts)))
                arts = [place for place, _ in mesh_of(body.solid).arts]
                numbers = [one for at in arts for one in emphasis(die, at, _LEAST_STRENGTH)]
                gl.glUniform2fv(where("emphasis"), len(arts), numbers)
            shape.layout.bind()
            gl.glDrawArrays(_TRIANGLES, 0, shape.rows)

    def _atlas(self, body: Body) -> QOpenGLTexture:
        key = body.arts, ink_on(body.colour)
        texture = self._atlases.pop(key, None)
        if texture is None:
            texture = QOpenGLTexture(atlas(body.arts, body.colour))
            texture.setMinMagFilters(
                QOpenGLTexture.Filter.LinearMipMapLinear, QOpenGLTexture.Filter.Linear
            )
            if len(self._atlases) >= _KEPT_ATLASES:
                self._atlases.pop(next(iter(self._atlases))).destroy()
        self._atlases[key] = texture  # last, as the most recently used
        return texture


def _program(vertex: str, fragment: str) -> QOpenGLShaderProgram:
    program, stages = QOpenGLShaderProgram(), QOpenGLShader.ShaderTypeBit
    if not (
        program.addShaderFromSourceCode(stages.Vertex, vertex)
        and program.addShaderFromSourceCode(stages.Fragment, fragment)
        and program.link()
    ):
        complaint = program.log().strip().partition("\n")[0]
        raise CannotShade(f"the graphics driver refused the shaders ({complaint})")
    return program


def _upload(
    rows: NDArray[np.float32], widths: Sequence[int], program: QOpenGLShaderProgram
) -> _Shape:
    layout, buffer = QOpenGLVertexArrayObject(), QOpenGLBuffer()
    layout.create()
    layout.bind()
    buffer.create()
    buffer.bind()
    buffer.allocate(rows.tobytes(), rows.nbytes)
    for location, width in enumerate(widths):
        program.enableAttributeArray(location)
        offset = rows.itemsize * sum(widths[:location])
        program.setAttributeBuffer(location, _FLOAT, offset, width, rows.strides[0])
    return _Shape(layout, buffer, len(rows))
