import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from dicetray.ui.app.placement import Placement, fit_window
from dicetray.ui.system.monitors import find_monitor
from dicetray.ui.widgets.notice import Notice

_SECOND_MONITOR_COMES_LATE = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication, QWidget
from dicetray.ui.app.placement import Placement
from dicetray.ui.widgets.notice import Notice
app = QApplication([])
both, window = app.screens(), QWidget()
from PySide6.QtGui import QGuiApplication
QGuiApplication.screens = lambda: both[:1]
Placement(window, Path("window.ini"), notice := Notice(window)).open(1, True)
print(notice.text().splitlines()[0])
print(window.screen().name())
QGuiApplication.screens = lambda: both
app.screenAdded.emit(both[1])
app.processEvents()
print(window.screen().name(), window.isFullScreen(), window.geometry() == both[1].geometry())
assert notice.isHidden()
"""


@pytest.mark.parametrize("free", [QRect(0, 0, 960, 500), QRect(-600, 40, 600, 980)])
@pytest.mark.parametrize("last", [None, QRect(5000, 0, 700, 600), QRect(-50, -50, 3000, 2000)])
def test_the_window_and_its_title_fit_the_free_area(seat, free, last):
    place = fit_window(free, last)
    assert free.contains(place.adjusted(0, -30, 0, 0))
    assert place.size().expandedTo(seat.window.minimumSize()) == place.size()


@pytest.mark.parametrize("found", [b"", b"\xff\x00[[", b"[General]\nplace=@Rect(a)\nmaximised=7"])
def test_the_place_is_remembered(qtbot, tmp_path, found):
    def opened():
        qtbot.addWidget(window := QWidget())
        Placement(window, tmp_path / "window.ini", Notice(window)).open(None, False)
        return window

    (tmp_path / "window.ini").write_bytes(found)
    window = opened()
    window.setGeometry(40, 90, 640, 520)
    window.close()
    assert opened().geometry() == QRect(40, 90, 640, 520)


def test_a_monitor_is_found_by_number_or_name(qapp, monkeypatch):
    screen = QGuiApplication.primaryScreen()
    monkeypatch.setattr(type(screen), "name", lambda _: "HDMI-1")
    assert [find_monitor(one) for one in (0, "hdmi-1", 1, -1, "VGA")] == [screen] * 2 + [None] * 3


def test_the_window_waits_on_the_screen_that_there_is(tmp_path):
    screens = [
        {"name": name, "x": x, "y": 0, "width": 1280, "height": 720}
        for name, x in (("laptop", 0), ("tv", 1280))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    said = subprocess.check_output(
        [sys.executable, "-c", _SECOND_MONITOR_COMES_LATE],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        cwd=tmp_path,
        text=True,
    ).splitlines()
    assert said[0].startswith("There is no screen 1") and said[1:] == ["laptop", "tv True True"]
