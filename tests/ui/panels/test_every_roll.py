"""Every roll of every shipped game plays in the window, with no characters."""

import pytest

from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.setting_up import PickGame
from dicetray.files import resource
from tests.ui.layout import assert_fits

GAMES = sorted(path.stem for path in resource("games").glob("*.toml"))


def set_up_each_roll(seat, game):
    """Set up each of a game's rolls in turn, and yield its name."""
    seat.settings(instant=True)
    seat.send(PickGame(game), SetDungeons(("Mine", "Crypt")))
    for roll in seat.state.game().rolls:
        seat.tap("More rolls", roll.name)
        yield roll.name
        assert seat.last.typed_facts.request.roll == roll.name and seat.proof.verdict, roll.name
        seat.key("L")  # a door may have stuck


@pytest.mark.parametrize("game", GAMES)
def test_with_the_trays_dice(seat, game):
    for _ in set_up_each_roll(seat, game):
        assert_fits(seat)
        seat.tap("Roll")


@pytest.mark.parametrize("game", GAMES)
def test_with_real_dice(seat, game):
    for name in set_up_each_roll(seat, game):
        seat.key("Shift+R")
        while seat.gm.pad.isVisible():
            faces = seat.gm.pad.faces
            if faces[-1].text() == "OK":
                seat.tap("7", "OK")
            else:
                seat.touch(faces[seat.taps % len(faces)])
        assert seat.last.entered, name
