"""Two monitors that mirror each other, and desktops that move windows late or not at all."""

import pytest
from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtGui import QGuiApplication, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QWidget

from dicetray.ui.app.moving import move_window
from dicetray.ui.app.players_placement import PlayersPlacement
from dicetray.ui.system.monitors import spare_monitors

LAPTOP, BESIDE = QRect(0, 0, 1280, 720), QRect(1280, 0, 1920, 1080)


class Monitor(QObject):
    geometryChanged = Signal(QRect)

    def __init__(self, name, place):
        super().__init__()
        self.name, self.place = lambda: name, place
        self.geometry = self.availableGeometry = lambda: self.place

    def move(self, place):
        self.place = place
        self.geometryChanged.emit(place)


class Window(QWidget):
    """A window on whichever monitor it was last sent to."""

    monitor = None

    def screen(self):
        return self.monitor

    def setScreen(self, monitor):
        self.monitor = monitor


@pytest.fixture
def room(qtbot, monkeypatch):
    gm, players = Window(), Window()
    gm.monitor, tv = monitors = [Monitor("Laptop", LAPTOP), Monitor("TV", BESIDE)]
    monkeypatch.setattr(QGuiApplication, "screens", lambda *_: monitors)
    for window in (gm, players):
        qtbot.addWidget(window)
    gm.show()
    room = PlayersPlacement(gm, lambda: players)
    room.gm, room.players, room.tv, room.heard = gm, players, tv, []
    room.said.connect(room.heard.append)
    room.changed.connect(lambda: room.heard.append(room.is_open))
    room.swapped.connect(room.want)
    room.start()
    return room


@pytest.mark.parametrize("place", [LAPTOP, QRect(0, 0, 1920, 1080), QRect(1279, 0, 800, 600)])
def test_a_monitor_that_overlaps_the_gms_is_not_the_players(room, place):
    room.tv.move(place)
    room.want("TV")
    assert not room.is_open and not spare_monitors(room.gm)
    assert room.heard == ["The players' screen is waiting: screen TV shows the GM's window."]


def test_mirroring_can_begin_and_end_in_play(room):
    room.want("TV")
    for place in (LAPTOP, BESIDE, BESIDE.translated(0, 50)):
        room.tv.move(place)
    assert room.heard == [True, False, True, True] and room.players.isFullScreen()


def test_on_wayland_a_swap_fills_the_other_monitor(room, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    room.want("TV")
    room.swap()
    assert room.gm.isFullScreen() and room.gm.monitor is room.tv
    assert room.is_open and room.players.monitor.name() == "Laptop"


def test_a_swap_that_the_desktop_refuses_gives_the_players_their_screen_back(room, qtbot):
    room.want("TV")
    room.gm.setScreen = lambda monitor: None
    room._swapping.setInterval(1)
    room.swap()
    qtbot.waitUntil(lambda: room.is_open)
    assert room.players.monitor is room.tv and "would not move" in room.heard[-1]


@pytest.mark.parametrize("platform", ["cocoa", "wayland"])
def test_a_window_is_not_moved_until_it_has_left_full_screen(room, qtbot, monkeypatch, platform):
    gm = room.gm
    gm.showFullScreen()
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: platform)
    monkeypatch.setattr("dicetray.ui.app.moving._LONGEST_EXIT_MS", 600_000)
    move_window(gm, room.tv, BESIDE)
    assert gm.monitor is not room.tv
    QApplication.sendEvent(gm.windowHandle(), QWindowStateChangeEvent(gm.windowState()))
    qtbot.waitUntil(lambda: gm.monitor is room.tv and gm.isFullScreen())


def test_blank_survives_a_restart(sit, tmp_path):
    seat = sit(tmp_path)
    seat.settings(players_screen="window")
    seat.gm.picture.blank.click()
    seat.close()
    players = sit(tmp_path).window.second.screen
    assert players.blank and players.isVisible() and not players.tray.isVisible()
