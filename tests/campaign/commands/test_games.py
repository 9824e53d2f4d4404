"""Keeping and removing the GM's own games."""

import pytest

from dicetray.campaign.commands.games import ForgetGame, KeepGame
from dicetray.campaign.games import find_game, shipped_text
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError

DONJON = shipped_text("donjon")


def test_a_game_replaces_only_the_one_that_is_being_edited():
    state = KeepGame(DONJON + "\n# another").apply(KeepGame(DONJON).apply(State()))
    assert [one.key for one in state.games] == ["donjon-2", "donjon-3"]
    state = KeepGame(DONJON.replace('"Donjon"', '"Ours"'), editing="donjon-2").apply(state)
    names = [find_game(state.games, key).name for key in ("donjon", "donjon-2", "donjon-3")]
    assert names == ["Donjon", "Ours", "Donjon"]
    assert find_game(ForgetGame("donjon-2").apply(state).games, "donjon-2") is None


def test_a_bad_edit_and_the_removal_of_a_shipped_game_are_refused():
    state = KeepGame(DONJON).apply(State())
    with pytest.raises(RuleError, match="not TOML"):
        KeepGame("name =", editing="donjon-2").apply(state)
    with pytest.raises(RuleError, match="of your own"):
        ForgetGame("donjon").apply(state)
