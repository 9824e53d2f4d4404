"""The Linux packages that no wheel supplies, and how to get them installed."""

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from environment import must


@dataclass(frozen=True)
class Package:
    """One system package, as each family of distributions names it."""

    apt: str
    rpm: str
    pacman: str


# What Qt and its xcb, wayland and offscreen plugins link. A test holds this to the installed Qt.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "gcc-libs"),
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libwayland-egl.so.1": ("libwayland-egl1", "wayland"),
    "libxcb-glx.so.0": ("libxcb-glx0", "libxcb"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libz.so.1": ("zlib1g", "zlib"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
_FOR_TESTING = {
    "Xvfb": Package("xvfb", "/usr/bin/Xvfb", "xorg-server-xvfb"),
    "xauth": Package("xauth", "/usr/bin/xauth", "xorg-xauth"),
    "xdotool": Package("xdotool", "xdotool", "xdotool"),
    "objdump": Package("binutils", "binutils", "binutils"),
}
_FOR_BUNDLING = {"git": Package("git", "git", "git"), "xz": Package("xz-utils", "xz", "xz")}
# For the signs and scripts that the program's own fonts lack.
_FONT = Package("fonts-dejavu-core", "font(dejavusans)", "ttf-dejavu")
# Software OpenGL, under which the shaded painter is tested.
_MESA = Package("libgl1-mesa-dri", "mesa-dri-drivers", "mesa")
_VERSION = sysconfig.get_python_version()
# Debian leaves these two out of its Python.
_VENV = Package(f"python{_VERSION}-venv", "python3", "python")
_LIBPYTHON = Package(f"libpython{_VERSION}", "python3-libs", "python")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(job: str) -> list[Package]:
    lacking = [
        Package(apt, f"{library}()(64bit)", pacman)
        for library, (apt, pacman) in LIBRARIES.items()
        if not _loads(library)
    ]
    tools = {} if job == "run" else _FOR_TESTING | (_FOR_BUNDLING if job == "bundle" else {})
    lacking += [package for tool, package in tools.items() if not shutil.which(tool)]
    drivers = ("lib*/dri/swrast_dri.so", "lib/*/dri/swrast_dri.so", "lib*/libgallium*.so")
    if job != "run" and not any(any(Path("/usr").glob(driver)) for driver in drivers):
        lacking.append(_MESA)
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        lacking.append(_FONT)
    if not importlib.util.find_spec("ensurepip"):
        lacking.append(_VENV)
    system_python = sys.base_prefix == "/usr"
    if job == "bundle" and system_python and not _loads(f"libpython{_VERSION}.so.1.0"):
        lacking.append(_LIBPYTHON)
    return lacking


def advice(packages: list[Package]) -> str:
    """How to install these by hand on this distribution."""
    for manager, names in (
        ("apt-get install", {package.apt for package in packages}),
        ("dnf install", {package.rpm for package in packages}),
        ("zypper install", {package.rpm for package in packages}),
        ("pacman -S --needed", {package.pacman for package in packages}),
    ):
        if shutil.which(manager.split()[0]):
            return f"sudo {manager} {shlex.join(sorted(names))}"
    return f"what Debian calls {', '.join(sorted({package.apt for package in packages}))}"


def provide(job: str) -> None:
    """Install with apt, through sudo unless this is root. Elsewhere, stop and give the command."""
    if sys.platform != "linux":
        return
    if not (packages := missing(job)):
        return
    root = os.geteuid() == 0
    if not shutil.which("apt-get") or not (root or shutil.which("sudo")):
        sys.exit(f"Some system packages are missing. Install them first:\n  {advice(packages)}")
    names = sorted({package.apt for package in packages})
    how = "Installing them." if root else "Installing them with sudo; Ctrl+C declines."
    print(f"These system packages are missing: {' '.join(names)}\n{how}", file=sys.stderr)
    apt = [*([] if root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])  # one stale source fails this, yet the install may work
    must(*apt, "install", "--yes", "--no-install-recommends", *names)
