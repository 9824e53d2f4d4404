"""`snapshot game` draws the real window for any game's roll."""

import pytest
from PySide6.QtGui import QImage

from dicetray.cli import main
from tests.ui.games.ships import SHIPS


@pytest.fixture
def picture(qapp, tmp_path):
    (game := tmp_path / "ships.toml").write_text(SHIPS, encoding="utf-8")

    def take(*flags, hull=4):
        out = tmp_path / "out.png"
        words = ["snapshot", "game", game, "Broadside", "--with", "guns=3", "--seed", 1]
        words += ["--with", f"target.hull={hull}", "--size", "1280x720", "--out", out, *flags]
        assert main(list(map(str, words))) == 0
        return QImage(str(out))

    return take


def test_an_unshipped_game_is_drawn_before_and_after_the_throw(picture):
    after, before = picture(), picture("--before")
    assert (after.width(), after.height()) == (1280, 720)
    assert after != before


def test_the_players_picture_depends_on_a_foes_number_unless_it_is_veiled(picture):
    players = ("--audience", "players", "--before")
    assert picture(*players, hull=3) != picture(*players, hull=5)
    assert picture(*players, "--veiled", hull=3) == picture(*players, "--veiled", hull=5)
