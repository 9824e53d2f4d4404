"""An earlier place of these names."""

from dicetray.ui.tray.painters.plain.engraving import ink_on

__all__ = ["ink_on"]
