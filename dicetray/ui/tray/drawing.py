"""An earlier place of these names."""

from dicetray.ui.tray.painters.plain.dice import draw_still

__all__ = ["draw_still"]
