"""The release build: makes and tries the wheel, the bundle and its archive (`dev.py bundle`)."""

import argparse
import lzma
import platform
import re
import shutil
import sys
import tarfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import notices
import try_installs
from environment import BUILD, CONSTRAINTS, PACKAGING, ROOT, Environment, must

DIST = ROOT / "dist"
FOLDER = DIST / "dicetray"
UNPACKED_MB, ARCHIVE_MB = 190, 55
# The trial runs on xcb with this machine's libraries to fall back on, so it would not miss these.
_LINUX_NEEDS: tuple[str, ...] = (
    "libqwayland.so",
    "libxdg-shell.so",
    "libqoffscreen.so",
    "libxcb-cursor.so.0",
)
_LINUX_NEEDS += ("libqxcb-glx-integration.so", "libqt-plugin-wayland-egl.so")  # for shaded dice


def unpinned(installed: Iterable[str]) -> list[str]:
    """Those of these `name==version` lines that the constraints file lacks."""

    def plain(line: str) -> str:
        return re.sub(r"[-_.]+", "-", line.lower())

    pins = set(map(plain, CONSTRAINTS.read_text(encoding="utf-8").splitlines()))
    return sorted(line for line in installed if plain(line) not in pins)


def require_size(path: Path, limit: float) -> None:
    files = [path] if path.is_file() else [file for file in path.rglob("*") if not file.is_dir()]
    megabytes = sum(file.lstat().st_size for file in files) / 1e6
    print(f"{path.name}: {megabytes:.1f} MB, of {limit} allowed", flush=True)
    if megabytes > limit:
        sys.exit(f"{path} is too large.")


def build_wheel() -> Path:
    """`build` makes the sdist first and the wheel from that, so both are proved complete."""
    must(sys.executable, "-m", "build", "--quiet", "--no-isolation", "--outdir", DIST, ROOT)
    (wheel,) = DIST.glob("*.whl")
    return wheel


def freeze(wheel: Path) -> None:
    Environment(Path(sys.prefix)).install("--constraint", CONSTRAINTS, wheel)
    others = [one for one in metadata.distributions() if one.name not in ("pip", "dicetray")]
    if loose := unpinned(f"{one.name}=={one.version}" for one in others):
        sys.exit(f"Add these to {CONSTRAINTS}: {' '.join(loose)}")
    # -P keeps the checkout off the path, so that the wheel is what gets bundled.
    options = ["--clean", "--noconfirm", "--log-level=WARN", f"--distpath={DIST}"]
    spec = PACKAGING / "dicetray.spec"
    must(sys.executable, "-P", "-m", "PyInstaller", *options, f"--workpath={BUILD}", spec)


def finish() -> None:
    if sys.platform == "darwin":
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        shutil.move(DIST / "Dice Tray.app", FOLDER)
    elif sys.platform == "linux":
        shutil.copy(PACKAGING / "dicetray.desktop", FOLDER)
        shutil.copy(ROOT / "resources" / "icon.png", FOLDER / "dicetray.png")
        # Python's own files only: strip corrupts libraries that a wheel's builder has patched.
        own = [*FOLDER.rglob("libpython3*"), *FOLDER.rglob("lib-dynload/*.so")]
        must("strip", "--strip-unneeded", *own)
        if absent := [name for name in _LINUX_NEEDS if not any(FOLDER.rglob(name))]:
            sys.exit(f"The bundle lacks {', '.join(absent)}.")
    shutil.copy(notices.FILE, FOLDER)


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def pack(folder: Path, name: str) -> Path:
    """A zip for Windows; elsewhere a tar, which keeps symlinks and permissions."""
    base = folder.parent / name
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(base), "zip", folder.parent, folder.name))
    archive = Path(f"{base}.tar.xz")
    # The first filter makes x86 machine code more compressible.
    filters = [{"id": lzma.FILTER_X86}, {"id": lzma.FILTER_LZMA2, "preset": 6}]
    with lzma.open(archive, "wb", filters=filters) as xz, tarfile.open(fileobj=xz, mode="w") as tar:
        tar.add(folder, folder.name, filter=_unowned)
    return archive


def main() -> None:
    argparse.ArgumentParser(prog="dev.py bundle", description=__doc__).parse_args()
    shutil.rmtree(DIST, ignore_errors=True)
    print("== Building the wheel and the bundle", flush=True)
    wheel = build_wheel()
    freeze(wheel)
    finish()
    require_size(FOLDER, UNPACKED_MB)
    print("== Packing", flush=True)
    system = f"{platform.system()}-{platform.machine()}".lower().replace("darwin", "macos")
    archive = pack(FOLDER, f"dicetray-{metadata.version('dicetray')}-{system}")
    require_size(archive, ARCHIVE_MB)
    try_installs.try_all(archive, wheel)
    print(f"Built and tried {FOLDER} and {archive}")


if __name__ == "__main__":
    main()
