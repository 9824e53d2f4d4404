"""The self-test passes on a whole copy, and names what a broken one lacks."""

import os
import subprocess
import sys

import pytest

from dicetray.campaign.storage.database import FILE_NAME
from dicetray.physics.world import engine


def self_test(*arguments, damage="pass"):
    script = f"import sys; {damage}; from dicetray.cli import main; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", script, "self-test", *arguments],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_whole_copy_passes():
    done = self_test()
    assert done.returncode == 0, done.stderr
    assert "ok: the manual" in done.stdout
    assert ("throw, by MuJoCo" in done.stdout) == bool(engine())


def test_a_copy_with_no_mujoco_passes_and_says_so():
    done = self_test(damage="sys.modules['mujoco'] = None")
    assert done.returncode == 0, done.stderr
    assert "throw, by the scripted roll" in done.stdout


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("import multiprocessing as m; m.set_executable('no-such-python')", "odds worker"),
        ("from dicetray.ui.sheets.help import PAGES; PAGES['lost'] = 'Lost'", "lost.md"),
    ],
)
def test_a_broken_copy_is_told_what_it_lacks(damage, complaint):
    done = self_test(damage=damage)
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_folder_with_a_table_in_it_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("a campaign")
    done = self_test("--data-dir", str(tmp_path))
    assert done.returncode == 2
    assert "new folder" in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a campaign"]
