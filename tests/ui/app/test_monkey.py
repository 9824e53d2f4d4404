"""Random taps, keys, resizes and waits. DICETRAY_LONG=1 makes it 20,000 steps."""

import os
from random import Random

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QLineEdit

from dicetray.table.commands.hand_over import EndHandOver
from dicetray.table.storage.store import Store
from dicetray.ui.sheets.keys import KEYS

STEPS = 20_000 if os.environ.get("DICETRAY_LONG") else 400
PRESSES = [key for keys in KEYS for key in keys.split() if key not in ("…", "Ctrl+Q")]
PRESSES += ["Space"] * 12 + list("234567") * 2 + ["Esc"] * 4
TEXTS = ["", "7", "0", "100", "x", "2d6!", "d%+d7", "4d6kh3>9", "200d6", "(", "<b>", "שלום", "🎲"]


def step(seat, luck):
    def anywhere(widget):
        return QPoint(luck.randrange(widget.width()), luck.randrange(widget.height()))

    match luck.choices("bpkfwrth", (40, 10, 25, 3, 12, 2, 6, 8))[0]:
        case "b":
            in_view = [
                one for one in seat.buttons() if seat.window.rect().contains(seat.point(one))
            ]
            seat.touch(luck.choice(in_view))
        case "p":
            seat.touch(seat.window, anywhere(seat.window))
        case "k":
            seat.key(luck.choice(PRESSES))
        case "f":
            seat.flick(anywhere(seat.face.tray), anywhere(seat.face.tray))
        case "w":
            seat.wait(luck.choice((0.1, 0.5, 3)))
        case "r":
            seat.window.showNormal()
            seat.settle()
            seat.window.resize(luck.randint(600, 1700), luck.randint(460, 1100))
            seat.settle()
        case "t":
            layer = seat.window.sheet or seat.face
            if fields := [one for one in layer.findChildren(QLineEdit) if one.isVisible()]:
                field = luck.choice(fields)
                field.setFocus()
                field.selectAll()
                field.insert(luck.choice(TEXTS))
        case "h":
            seat.send(EndHandOver())


def test_rough_handling_breaks_nothing_and_loses_nothing(sit, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr("dicetray.ui.system.wake_lock._hold", lambda release: None)
    seat, luck = sit(tmp_path, seed=1), Random(int(os.environ.get("DICETRAY_SEED", "1")))
    for _ in range(STEPS):
        before = seat.rolls
        spent = seat.state.hand_over and seat.state.hand_over.roll
        step(seat, luck)
        assert seat.rolls - before in ((0,) if spent else (0, 1))
        assert seat.controller.in_air == (seat.face.tray.act is not None)
    seat.window.close()
    state, entries = seat.state, seat.rolls
    stored = Store(tmp_path)
    assert (stored.state, len(list(stored.entries()))) == (state, entries)
    assert entries > STEPS / 100 and not stored.notice
    stored.close()
