"""An earlier place of these names."""

from dicetray.ui.tray.pose import Pose, upright

__all__ = ["Pose", "upright"]
