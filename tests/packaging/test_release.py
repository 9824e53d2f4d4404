"""The build's own guards must be able to fail. The build itself is tried by `dev.py bundle`."""

import sys
import tarfile
from pathlib import Path

import lark
import PySide6
import pytest

import bundle
import notices
import try_installs
from environment import CONSTRAINTS, ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="symlinks and POSIX paths")


def test_a_version_that_is_not_pinned_is_noticed():
    (qt,) = (line for line in CONSTRAINTS.read_text().splitlines() if line.startswith("PySide6"))
    installed = [qt.replace("-", "_").upper(), "numpy==1.0", "stranger==2"]
    assert bundle.unpinned(installed) == ["numpy==1.0", "stranger==2"]


@posix
def test_the_size_limit_counts_a_linked_file_once(tmp_path):
    (tmp_path / "library").write_bytes(bytes(900_000))
    (tmp_path / "link").symlink_to("library")
    bundle.require_size(tmp_path, 1)
    with pytest.raises(SystemExit, match="too large"):
        bundle.require_size(tmp_path / "library", 0.8)
    with pytest.raises(SystemExit, match="too large"):
        bundle.require_size(tmp_path, 0.8)


@posix
def test_the_archive_keeps_symlinks_and_permissions(tmp_path):
    folder = tmp_path / "dicetray"
    folder.mkdir()
    (folder / "program").touch(mode=0o700)
    (folder / "link").symlink_to("program")
    with tarfile.open(bundle.pack(folder, "dicetray-1.0.0")) as archive:
        assert archive.getmember("dicetray/link").linkname == "program"
        assert archive.getmember("dicetray/program").mode == 0o700


@posix
def test_files_borrowed_from_outside_the_bundle_are_noticed():
    fine = ["/away/Dés à jouer/libpython3.so", "/usr/lib/libc.so.6", "[heap]"]
    borrowed = ["/usr/lib/libpython3.so", "/usr/lib/libxcb-cursor.so.0", f"{ROOT}/dist/libz.so"]
    maps = "\n".join(f"7f00-7f10 r--p 00000000 08:01 42   {file}" for file in fine + borrowed)
    assert try_installs.borrowed(maps, Path("/away/Dés à jouer")) == sorted(borrowed)


def test_notices_follow_the_files_that_are_bundled():
    text = notices.compose(notices.gather([Path(lark.__file__), Path(PySide6.__file__)]))
    for words in ("Erez Shinan", "GNU LESSER GENERAL PUBLIC LICENSE", "Python Software Foundation"):
        assert words in text
    for compiled_into_qt in ("The FreeType Project", "Behdad Esfahbod", "Glenn Randers-Pehrson"):
        assert compiled_into_qt in text
    assert "pyqtgraph" not in text


def test_a_file_with_no_known_owner_has_no_notice():
    assert notices.gather([Path("/nowhere/libstranger.so")])["libstranger.so"] == []
