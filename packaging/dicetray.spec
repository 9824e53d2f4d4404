"""The PyInstaller spec for Linux, Windows and macOS. `dev.py bundle` runs it."""

import sys
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files

import dicetray
from dicetray.files import resource

sys.path.insert(0, SPECPATH)  # noqa: F821
import notices
from environment import PACKAGING

NAME, VERSION = "Dice Tray", dicetray.__version__
ICON = None if sys.platform == "linux" else str(resource("icon.png"))

UNUSED_MODULES = [
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtSvg", "PySide6.QtTest"),
    *("mujoco._render", "mujoco.rendering"),
    # Build tools that share the environment, and that optional imports would pull in.
    *("PIL", "packaging", "setuptools", "pycparser", "cffi"),
    # OpenSSL: there is no network, and hashlib has its own digests.
    *("ssl", "_ssl", "_hashlib"),
    *("curses", "readline", "tkinter", "pydoc_data", "numpy.f2py", "numpy.testing"),
]
UNUSED_FILES = [
    "PySide6/*translations/*",
    "PySide6/*plugins/styles/*",  # Fusion is built in
    "PySide6/opengl32sw.dll",
    "pyqtgraph/colors/maps/*",
    "pyqtgraph/icons/peegee/*",
    "lark/*",
    "dicetray/resources/*.gif",  # for the README; the window shows only PNG
]
# Every Linux desktop has these. An older copy would quarrel with its sound libraries and font
# settings.
LEFT_TO_THE_DESKTOP = [
    *("stdc++", "gcc_s", "mvec"),
    *("X11", "X11-xcb", "xcb-glx", "Xau", "Xdmcp", "bsd", "md"),
    *("dbus-1", "systemd", "cap", "gcrypt", "gpg-error", "lz4"),
    *("glib-2.0", "gthread-2.0", "pcre", "pcre2-8"),
    *("fontconfig", "freetype", "png16", "brotli*"),
]
UNUSED_FILES += [f"lib{name}.so*" for name in LEFT_TO_THE_DESKTOP]


def trimmed(entries: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    return [
        entry
        for entry in entries
        if not any(fnmatch(Path(entry[0]).as_posix(), unused) for unused in UNUSED_FILES)
    ]


def windows_version(file_name: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    details = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{file_name}.exe",
    }
    strings = [info.StringStruct(*detail) for detail in details.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[  # 0409 and 04B0 mean US English and Unicode
            info.StringFileInfo([info.StringTable("040904B0", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )


found = Analysis(
    [str(PACKAGING / "start.py")],
    datas=collect_data_files("dicetray"),
    # miniaudio imports the first from C, and pyqtgraph the others by name.
    hiddenimports=["_cffi_backend", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"],
    hookspath=[str(PACKAGING / "hooks")],
    excludes=UNUSED_MODULES,
)
binaries, datas = trimmed(found.binaries), trimmed(found.datas)
notices.write([*found.pure, *binaries, *datas])
if sys.platform == "darwin":  # the .app is moved on its own
    datas.append((notices.FILE.name, str(notices.FILE), "DATA"))

# Whether each has a console. On Windows a program either opens one or cannot print, so it has two.
consoles = {"dicetray": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles[NAME] = False
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=ICON,
        version=windows_version(name) if sys.platform == "win32" else None,
        upx=False,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="dicetray", upx=False)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="app.dicetray",
        info_plist={"CFBundleVersion": VERSION, "NSHighResolutionCapable": True},
    )
