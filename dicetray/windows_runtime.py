"""A check for Microsoft's Visual C++ runtime, which Windows' wheels need and Python lacks."""

import ctypes
import sys

_LIBRARIES = ("vcruntime140_1.dll", "msvcp140.dll", "msvcp140_atomic_wait.dll")


def runtime_advice() -> str:
    """What to install, if that may be why a library would not load. Otherwise empty."""
    if sys.platform == "win32":
        try:
            for library in _LIBRARIES:
                ctypes.CDLL(library)
        except OSError:
            return "Install Microsoft's latest Visual C++ Redistributable."
    return ""
