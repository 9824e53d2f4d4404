"""Which painter draws the dice, for every tray of one window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QPainter, QPixmapCache

from dicetray.ui.tray.painters import CannotShade
from dicetray.ui.tray.painters.plain.dice import draw_moving
from dicetray.ui.tray.pose import Placed

if TYPE_CHECKING:
    from dicetray.ui.tray.painters.shaded.renderer import Renderer

MARKER = "trying-shaded-dice"
_CRASHED = "the program stopped while trying them. Change the painter in Settings to try again"


class PainterChoice(QObject):
    """Plain until `start` finds that shaded dice work, and plain again if they stop working.

    A driver may crash the process, so a marker lies in `folder` while OpenGL is being tried.
    `flag` stands in for the stored setting, until that is changed.
    """

    changed = Signal()
    failed = Signal(str)  # a sentence, when shaded dice were asked for, were in use or crashed

    def __init__(self, folder: Path | None = None, flag: str | None = None) -> None:
        super().__init__()
        self.renderer: Renderer | None = None
        self.why_plain = ""  # empty if plain was asked for
        self._marker = folder / MARKER if folder else None
        self._flag = flag
        self._setting: str | None = None  # None until started

    @property
    def in_use(self) -> str:
        return "shaded" if self.renderer else "plain"

    def start(self, setting: str) -> None:
        """Take up a setting, which is auto, shaded or plain. Only the first call counts."""
        if self._setting is None:
            self._setting = setting
            self._choose(self._flag or setting, bool(self._marker and self._marker.exists()))

    def follow(self, setting: str) -> None:
        """Take up a change of the setting. That is also the way to try again after a crash."""
        if self._setting not in (None, setting):
            self._setting = setting
            self._choose(setting, crashed=False)

    def _choose(self, wanted: str, crashed: bool) -> None:
        self._use(None)
        if wanted == "plain":
            return
        try:
            if crashed:
                raise CannotShade(_CRASHED)
            with self._crash_marker():
                self._use(_tested_renderer(must_be_quick=wanted == "auto"))
        except CannotShade as reason:
            self._give_up(reason, aloud=crashed or wanted == "shaded")

    def _give_up(self, reason: CannotShade, aloud: bool) -> None:
        self._use(None)
        self.why_plain = f"Shaded dice are off: {reason}."
        if aloud:
            self.failed.emit(self.why_plain)

    def draw(self, painter: QPainter, placed: Sequence[Placed], still: bool = False) -> None:
        """Draw dice with the chosen painter. If OpenGL fails, this same frame is drawn plain."""
        if self.renderer:
            from dicetray.ui.tray.painters.shaded.dice import draw_shaded

            try:
                return draw_shaded(self.renderer, painter, placed)
            except CannotShade as reason:
                self._give_up(reason, aloud=True)
        return draw_moving(painter, placed, still)

    def close(self) -> None:
        self._use(None)

    def _use(self, renderer: "Renderer | None") -> None:
        old, self.renderer, self.why_plain = self.renderer, renderer, ""
        if old:
            old.close()
        if old or renderer:
            QPixmapCache.clear()  # of the other painter's dice at rest
            self.changed.emit()

    @contextmanager
    def _crash_marker(self) -> Iterator[None]:
        # A folder that cannot be written to is reported by the store.
        with suppress(OSError):
            if self._marker:
                self._marker.touch()
        try:
            yield
        finally:
            with suppress(OSError):
                if self._marker:
                    self._marker.unlink()


def _tested_renderer(must_be_quick: bool) -> "Renderer":
    # Imported here, so that the plain painter never pays for OpenGL.
    from dicetray.ui.tray.painters.shaded import probe
    from dicetray.ui.tray.painters.shaded.renderer import Renderer

    renderer = Renderer()
    try:
        if must_be_quick:
            probe.require_a_gpu(renderer)
        probe.require_a_right_picture(renderer)
        if must_be_quick:
            screens = QGuiApplication.screens()
            probe.require_speed(renderer, max(screen.devicePixelRatio() for screen in screens))
    except CannotShade:
        renderer.close()
        raise
    return renderer
