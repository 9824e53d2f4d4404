"""The `games` command, and the game's roll that `game GAME ROLL` names."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from dicetray.campaign.commands.games import KeepGame
from dicetray.campaign.games import OwnGame, find_game, game_text, key_for, shipped_keys
from dicetray.campaign.state import State
from dicetray.cli.data import apply_to_stored, campaign_file, stored_state
from dicetray.files import MAX_INPUT, read_text
from dicetray.mechanics import Check, RuleError
from dicetray.mechanics.games import (
    Attempt,
    FormulaCheck,
    Game,
    GameError,
    GameRoll,
    Person,
    Sum,
    Value,
    check_for,
    expand,
    read_game,
    with_chain,
)
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.game_contest import SUM_KEYS
from dicetray.mechanics.games.inputs import known_keys
from dicetray.mechanics.games.section import did_you_mean
from dicetray.mechanics.words import count, plain_signs, tidy

_SWITCHES = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


class GameRequest(Struct, frozen=True):
    """A game's roll as the command line gives it. The key is empty for a game from a file."""

    key: str
    text: str
    game: Game
    roll: GameRoll
    attempt: Attempt

    def check(self) -> Check:
        return check_for(self.game, self.roll, expand(self.game, self.roll, self.attempt))

    def check_for_odds(self, faces: Sequence[int | None] | None) -> Check:
        """The check whose odds are printed.

        With `faces`, it keeps each die that is given there. Without, it also knows the chance of
        winning the roll that follows.
        """
        if faces is None:
            return with_chain(self.game, self.roll, self.attempt, {}, assume=False)
        if not isinstance(check := self.check(), FormulaCheck):
            raise RuleError("--faces keeps dice only in a single roll that lists its own `dice`.")
        if len(faces) != len(check.first_dice()):
            dice = count(len(check.first_dice()), "die", "dice")
            raise RuleError(f"This roll has {dice}, and --faces gives {len(faces)}.")
        return check.with_kept((n, face) for n, face in enumerate(faces) if face is not None)


def run(given: Namespace) -> None:
    own = _add_game(given) if given.add else stored_state(campaign_file(given)).games
    for key in (*shipped_keys(), *(one.key for one in own)):
        if (game := find_game(own, key)) is None:
            print(f"dicetray: the game {key} cannot be read.", file=sys.stderr)
            continue
        rolls = [roll.name for roll in game.rolls]
        if given.json:
            print(json.dumps({"key": key, "name": game.name, "rolls": rolls}))
        else:
            print(f"{key}: {game.name} ({', '.join(rolls)})")


def _add_game(given: Namespace) -> tuple[OwnGame, ...]:
    text, game = _read_file(given.add)  # before the folder is made
    own = apply_to_stored(given, KeepGame(text)).games
    if (key := KeepGame(text).key(own)) != key_for(game.name):
        print(f"Another game has that name, so this one's key is {key}.", file=sys.stderr)
    return own


def _read_file(file: Path) -> tuple[str, Game]:
    text = read_text(file, MAX_INPUT)
    try:
        return text, read_game(text)
    except GameError as error:
        line = f", line {error.line}" if error.line else ""
        raise RuleError(f"{file}{line}: {error}") from None


def game_request(given: Namespace) -> GameRequest:
    """The game, the roll, the people and the choices that the command line names."""
    key, file = given.game.strip().lower(), Path(given.game)
    is_file = file.is_file() or bool(file.suffix) or len(file.parts) > 1
    needs_campaign = given.who or given.target or not (is_file or key in shipped_keys())
    state = stored_state(campaign_file(given)) if needs_campaign else State()
    if is_file:
        key, (text, game) = "", _read_file(file)
    else:
        key, text, game = _stored_game(state, key_for(key))
    if (roll := game.roll(given.game_roll)) is None:
        rolls = ", ".join(one.name for one in game.rolls)
        raise RuleError(f"{game.name} has no roll called {tidy(given.game_roll)}. It has {rolls}.")
    roller = Person("Player") if given.who is None else _stored_person(state, given.who)
    target = None if given.target is None else _stored_person(state, given.target)
    foes = [one.name for one in state.characters.foes()]
    foe = roller.name in foes if given.who else bool(target and target.name not in foes)
    attempt = Attempt(roller, target, foe=foe or roll.by == "foes")
    attempt = _with_settings(game, roll, attempt, given.settings)
    return GameRequest(key, text, game, roll, attempt)


def _stored_game(state: State, key: str) -> tuple[str, str, Game]:
    if (text := game_text(state.games, key)) is None:
        keys = ", ".join((*shipped_keys(), *(one.key for one in state.games)))
        raise RuleError(f"There is no game or file called {key}. The games are {keys}.")
    return key, text, find_game(state.games, key) or read_game(text)


def _stored_person(state: State, name: str) -> Person:
    found = state.characters.find(tidy(name))
    if not (found and found.listed):
        raise RuleError(f"There is no character or foe called {tidy(name)}.")
    return found.person


def _with_settings(game: Game, roll: GameRoll, attempt: Attempt, settings: list[str]) -> Attempt:
    """The attempt with each NAME=VALUE chosen. A name that the game never reads is refused."""
    kinds = {name: ask.kind for name, ask in game.asks_of(roll).items()}
    choices: dict[str, Value] = {}
    for setting in settings:
        name, _, text = (part.strip() for part in tidy(setting, "A setting").partition("="))
        if not (name and text):
            raise RuleError(f"--with takes NAME=VALUE, as in bonus=2, not `{setting}`.")
        key = name_key(name)
        is_sum = roll.rule == "contest" and key in SUM_KEYS
        kind = "sum" if is_sum else kinds.get(key, "number")
        choices[key] = _read_setting(plain_signs(text), kind)
    # A weapon that is given here joins the roller's sheet, where it can be picked.
    weapons = {
        key: value
        for key, value in choices.items()
        if key not in kinds and isinstance(value, str) and re.match(r"\d*d[\d%]", value.lower())
    }
    numbers = tuple((dict(attempt.roller.numbers) | weapons).items())
    attempt = replace(attempt, roller=replace(attempt.roller, numbers=numbers), choices=choices)
    known = known_keys(game, roll, attempt)
    if unknown := [key for key in choices if key not in known]:
        raise RuleError(
            f"{game.name} reads nothing called {unknown[0]}.{did_you_mean(unknown[0], known)}"
        )
    return attempt


def _read_setting(text: str, kind: str) -> Value:
    """Read the VALUE of a NAME=VALUE, for an input of this kind."""
    if kind == "choice":
        return text
    if kind == "dice":  # a comma inside brackets belongs to the notation
        return tuple(re.split(r"\s*,\s*(?![^()]*\))", text))
    if kind == "switch" and text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    if re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return int(text)
    if kind != "sum":
        return text
    parts = [part.strip() for part in text.split("+")]
    plain = [part for part in parts if re.fullmatch("[0-9]{1,9}", part)]
    return Sum(tuple(name_key(part) for part in parts if part not in plain), sum(map(int, plain)))
