"""A mode is one record and one panel: this file adds one, and edits no other."""

from dataclasses import dataclass

import pytest
from dicetray.campaign.modes import MODES
from dicetray.campaign.modes.mode import Mode
from dicetray.ui.modes import PANELS
from dicetray.ui.modes.panel import Panel

from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.state import Setup
from dicetray.mechanics import Dice
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row


@dataclass(frozen=True)
class Coins(Setup):
    key = "coins"

    coins: int = 1

    def check(self, state):
        return Dice(f"{self.coins}d2")


class CoinsPanel(Panel):
    def __init__(self, link):
        super().__init__(link)
        self.more = Button("", self.add, name="One more coin")
        row(self.more, into=self)

    def add(self):
        self.link.send(SetUp(Coins(self.link.state().setup(Coins).coins + 1)))

    def refresh(self):
        self.more.dress(f"{self.link.state().setup(Coins).coins} coins")


@pytest.fixture(autouse=True)
def coins(monkeypatch):
    mode = Mode("coins", "Coins", Coins, (Dice,), secret=True, hand_over=False)
    monkeypatch.setitem(MODES, "coins", mode)
    monkeypatch.setitem(PANELS, "coins", CoinsPanel)


def test_it_is_set_up_rolled_hidden_saved_and_stored(sit, tmp_path):
    seat = sit(tmp_path)
    seat.tap("Coins", "One more coin")
    assert [bar.label for bar in seat.gm.odds.forecast.bars] == ["2", "3", "4"]
    assert "Hand over" not in [button.text() for button in seat.buttons()]
    seat.roll(1, 2)
    assert seat.proof.verdict == "3"
    seat.tap("Save", "Save this set-up", "One more coin", "Secret")
    seat.roll(button="Roll in secret")
    assert seat.proof.verdict == "Hidden"
    seat.close()
    again = sit(tmp_path)
    assert again.button("One more coin").text() == "3 coins"
    again.tap("Contest", "2d2")
    assert (again.state.mode, again.check) == ("coins", Dice("2d2"))
