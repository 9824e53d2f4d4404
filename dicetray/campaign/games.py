"""The games that a campaign can play: those that are shipped, and the GM's own."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from dicetray.files import resource
from dicetray.mechanics.games import Game, GameError, read_game

_FIRST = ("donjon", "old-school", "fifth-edition")


class OwnGame(Struct, frozen=True):
    """A game that the GM added, as the text of its file. Its key outlasts a change of name."""

    key: str
    text: str


@cache
def shipped_keys() -> tuple[str, ...]:
    """The keys of the shipped games, with the fullest first."""
    keys = {file.stem for file in resource("games").glob("*.toml")}
    return (*(key for key in _FIRST if key in keys), *sorted(keys - set(_FIRST)))


@cache
def shipped_text(key: str) -> str:
    return resource("games", f"{key}.toml").read_text(encoding="utf-8")


def game_text(own: tuple[OwnGame, ...], key: str) -> str | None:
    """The file of the game that has this key."""
    text = next((one.text for one in own if one.key == key), None)
    return shipped_text(key) if text is None and key in shipped_keys() else text


def find_game(own: tuple[OwnGame, ...], key: str) -> Game | None:
    """The game that has this key, or None if there is none or its text cannot be read."""
    text = game_text(own, key)
    return None if text is None else _read(text, trusted=all(one.key != key for one in own))


@lru_cache(maxsize=128)
def _read(text: str, trusted: bool) -> Game | None:
    try:
        return read_game(text, trusted)
    except GameError:
        return None


def key_for(name: str) -> str:
    """A game's name as a key, which can be typed in a command: `Old school` is `old-school`."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:60] or "game"
