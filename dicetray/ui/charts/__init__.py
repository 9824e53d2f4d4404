"""The charts. Those that use pyqtgraph are imported after the window is shown."""

import PySide6  # noqa: F401  (pyqtgraph takes whichever Qt is loaded first)
