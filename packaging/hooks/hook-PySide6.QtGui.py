"""A PyInstaller hook that takes only the Qt plugins that we use.

Done here and not in the spec, so that what the others link (GTK, QML, PDF) is never gathered.
"""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# PNG is built into Qt, so no image format is here.
_WANTED = {
    "qxcb",
    "qwayland",
    "qoffscreen",
    "qwindows",
    "qcocoa",
    "xdg-shell",
    "qxcb-glx-integration",  # these three give shaded dice their OpenGL
    "qxcb-egl-integration",
    "qt-plugin-wayland-egl",
    "adwaita",  # these two draw the title bar on Wayland
    "bradient",
    "composeplatforminputcontextplugin",  # these two type accents and other scripts
    "ibusplatforminputcontextplugin",
}

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [one for one in _plugins if Path(one[0]).stem.removeprefix("lib") in _WANTED]
