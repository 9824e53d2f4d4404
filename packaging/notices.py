"""The licence notices for a bundle, found by asking who owns each file in it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from environment import BUILD, PACKAGING, ROOT

FILE = BUILD / "NOTICES.txt"
Notices = dict[str, list[Path]]

_LICENCE = re.compile(r"(?i)^(licen[cs]es?|copying|notice)\b|-OFL\.txt$")
# Their wheels hold no licence text.
_QT = {"pyside6_essentials", "shiboken6"}
_QT_TEXTS = ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt", "Qt-third-party.txt", "ICU.txt")


def _files(package: metadata.Distribution) -> list[Path]:
    return [Path(str(file.locate())).resolve() for file in package.files or ()]


def _package(package: metadata.Distribution) -> Notices:
    title = f"{package.name} {package.version}"
    if package.name.lower().replace("-", "_") in _QT:
        qt = f"Qt, PySide6 and Shiboken {package.version}"
        return {qt: [PACKAGING / "licences" / name for name in _QT_TEXTS]}
    texts = [
        Path(str(file.locate()))
        for file in package.files or ()
        if any(map(_LICENCE.search, file.parts)) and file.suffix not in (".py", ".pyc")
    ]
    return {f"The fonts of {title}" if package.name == "dicetray" else title: texts}


def _python() -> Notices:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    names = "LICENSE.txt", "LICENSE_PYTHON.txt"  # the second is conda's, on Windows
    texts = [place / name for place in places for name in names]
    return {f"Python {platform.python_version()}": [text for text in texts if text.exists()][:1]}


def _debian(library: Path) -> Notices:
    # dpkg may know the file under /lib or under /usr/lib.
    pattern = f"*/{library.parent.name}/{library.name}"
    asked = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    if asked.returncode:
        return {library.name: []}
    name = asked.stdout.split(":")[0]
    text = Path("/usr/share/doc", name, "copyright")
    return {name: [text] if text.exists() else []}


def gather(sources: Iterable[Path]) -> Notices:
    """Each owner of these files, with its licence texts: none, if they cannot be found."""
    packages = {file: package for package in metadata.distributions() for file in _files(package)}
    pythons = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    paths = {source.resolve() for source in sources}
    notices = _python()
    for package in {packages[path] for path in paths if path in packages}:
        notices |= _package(package)
    for path in paths - packages.keys():
        # A system's Python shares its prefix with every other library.
        ours = (ROOT, *(place for place in pythons if place != Path("/usr")))
        if not any(map(path.is_relative_to, ours)):
            notices |= _debian(path) if shutil.which("dpkg-query") else {path.name: []}
    return notices


def compose(notices: Notices) -> str:
    sections = {
        title: "\n\n".join(text.read_text(encoding="utf-8", errors="replace") for text in texts)
        or "No licence text was found for this on the machine that built the bundle."
        for title, texts in sorted(notices.items(), key=lambda notice: notice[0].lower())
    }
    # Debian's notices point to shared texts, which the reader's machine may lack.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(sections.values()))
    sections |= {name: Path(name).read_text() for name in sorted(cited) if Path(name).exists()}
    rule = "=" * 79
    return "\n".join(
        ["Dice Tray includes the following, each under its own licence.\n"]
        + [f"  {title}" for title in sections]
        + [f"\n{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections.items()]
    )


def write(entries: Iterable[tuple[str, str | None, str]]) -> None:
    """From PyInstaller's entries. Its own bootloader is in every bundle, though in no entry."""
    sources = [Path(source) for _, source, _ in entries if source and Path(source).is_absolute()]
    notices = gather(sources) | _package(metadata.distribution("pyinstaller"))
    if unknown := sorted(title for title, texts in notices.items() if not texts):
        complaint = f"No licence text was found for: {', '.join(unknown)}."
        if shutil.which("dpkg-query"):  # elsewhere there is no finding a system library's
            sys.exit(complaint)
        print(complaint, "Add them before you pass this bundle on.", file=sys.stderr)
    FILE.parent.mkdir(exist_ok=True)
    FILE.write_text(compose(notices), encoding="utf-8")
