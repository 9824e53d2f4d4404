"""The tray repaints what has changed, all of it, and nothing else."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from dicetray.mechanics import Contest, Dice, Initiative, Party, Pool, Skill
from dicetray.ui.app.launch import application
from dicetray.ui.style.lettering import CENTRE, LEFT, RIGHT, font, paint_text
from dicetray.ui.tray.showing import Showing
from dicetray.ui.tray.view import Tray
from tests.ui.seat import pixels

CAST = {"a": "#efe6cf", "b": "#a3202f", "1": "#3b82e0", "2": "#ee8420"}
CHECKS = [
    Contest(11, 4),
    Contest(12, 4, names=("Ångström", "Qjy")),
    Contest(4, 4, method="pools"),
    Skill(Pool.of(5)),
    Dice("4d6kh3+d4-2"),
    Initiative((Party("Elves", 2), Party("Orcs", 1)), draw="bowl-100"),
]


def showing_of(check, seed=None):
    answers = () if seed is None else check.roll(Random(seed)).answers
    return Showing(check.proof(answers), CAST, hint="Roll", stamp=f"Roll {seed}")


@pytest.fixture
def tray(qapp, qtbot, monkeypatch):
    """In view, with a list of the regions that it paints."""
    application()
    tray = Tray(lambda: 0.0, None)
    qtbot.addWidget(tray)
    tray.resize(900, 600)
    tray.display(showing_of(CHECKS[0], 1))
    with qtbot.waitExposed(tray):
        tray.show()
    QApplication.processEvents()
    tray.regions, paint = [], tray.painter.paint

    def watched(device, scene, region):
        tray.regions.append(list(region))
        paint(device, scene, region)

    monkeypatch.setattr(tray.painter, "paint", watched)
    return tray


def painted(tray):
    """The rectangles that the next frame paints."""
    tray.regions.clear()
    QApplication.sendPostedEvents()
    return [rect for region in tray.regions for rect in region]


def test_an_equal_showing_is_neither_laid_out_nor_painted_again(tray):
    laid = tray.resting
    tray.display(showing_of(CHECKS[0], 1))
    assert painted(tray) == [] and tray.resting is laid


def test_a_small_change_is_a_small_repaint_in_the_same_frame(tray):
    tray.display(replace(tray.showing, stamp="Roll 2"))
    area = sum(rect.width() * rect.height() for rect in painted(tray))
    assert 0 < area < tray.width() * tray.height() / 8


def test_a_new_margin_moves_the_verdict_clear_of_it(tray):
    before = pixels(tray)
    tray.margin = 380
    assert painted(tray) and (pixels(tray) != before).any()


def test_every_pixel_that_changes_is_repainted(tray):
    showings = [showing_of(check, seed) for check in CHECKS for seed in (None, 1, 2, 3)]
    showings.append(replace(showings[-1], struck=True))
    tray.display(showings[0])
    for after in showings[1:]:
        before = pixels(tray)
        painted(tray)
        tray.display(after)
        rects = painted(tray)
        stale = (pixels(tray) != before).any(axis=2)
        assert stale.any()
        for rect in rects:
            stale[rect.top() : rect.bottom() + 1, rect.left() : rect.right() + 1] = False
        assert not stale.any(), after


@pytest.mark.parametrize("align", [LEFT, CENTRE, RIGHT])
@pytest.mark.parametrize("text", ["12%", "<b>Settings</b>", "Ann & Bo "])
def test_kept_lettering_is_plain_and_falls_where_qt_would_put_it(qapp, text, align):
    box, pictures = QRectF(3.3, 2.7, 251.9, 41.2), []
    for kept in (True, False):
        pictures.append(QImage(260, 50, QImage.Format.Format_RGB32))
        pictures[-1].fill("white")
        with QPainter(pictures[-1]) as painter:
            if kept:
                paint_text(painter, box, text, 22.7, "black", "bold", align)
            else:
                painter.setFont(font(22.7, "bold"))
                painter.drawText(box, int(align) | Qt.TextFlag.TextSingleLine, text)
    assert pictures[0] == pictures[1]
