"""Commands that pick a game, and that keep the GM's own."""

from dataclasses import replace
from itertools import count

from dicetray.campaign.campaign import Campaign, Command, Result
from dicetray.campaign.commands.setting_up import PickGame
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.games import OwnGame, find_game, key_for, shipped_keys
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import read_game
from dicetray.mechanics.words import short_name

MAX_GAMES = 50


class PlayGame(Command):
    """Pick a game from the list. Before the first roll, it takes the starting tabs' place."""

    key: str

    def run(self, campaign: Campaign) -> Result:
        state, result = campaign.state, PickGame(self.key).run(campaign)
        if campaign.store.ids or state.tabs != State.tabs or self.key in state.tabs:
            return result
        return replace(result, state=replace(result.state, tabs=(self.key,)))


class KeepGame(Deletion):
    """Read a game and keep it. It replaces only the own game whose key is `editing`."""

    text: str
    editing: str = ""

    def key(self, own: tuple[OwnGame, ...]) -> str:
        """The key that the game will have. A name that is taken gets a number."""
        taken = {one.key for one in own}
        if self.editing in taken:
            return self.editing
        if same := next((one for one in own if one.text == self.text), None):
            return same.key
        stem = key_for(read_game(self.text).name)
        keys = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(key for key in keys if key not in taken and key not in shipped_keys())

    def describe_loss(self, state: State) -> str:
        replaces = any(one.key == self.editing for one in state.games)
        return f"Changed the game {_name_of(state, self.editing)}." if replaces else ""

    def apply(self, state: State) -> State:
        read_game(self.text)
        key = self.key(state.games)
        games = {one.key: one for one in state.games} | {key: OwnGame(key, self.text)}
        if len(games) > MAX_GAMES:
            raise RuleError(f"At most {MAX_GAMES} games of your own can be kept.")
        return replace(state, games=tuple(games.values()))


class ForgetGame(Deletion):
    """Remove one of the GM's own games. Its rolls stay in the log."""

    key: str

    def describe_loss(self, state: State) -> str:
        return f"Removed the game {_name_of(state, self.key)}."

    def apply(self, state: State) -> State:
        if all(one.key != self.key for one in state.games):
            raise RuleError("Only a game of your own can be removed.")
        return replace(state, games=tuple(one for one in state.games if one.key != self.key))


def _name_of(state: State, key: str) -> str:
    game = find_game(state.games, key)
    return short_name(game.name if game else key)
