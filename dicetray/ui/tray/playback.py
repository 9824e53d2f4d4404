"""An earlier place of these names."""

from dicetray.ui.tray.showing import Stage

__all__ = ["Stage"]
