"""Short ways for tests to play a game."""

from pathlib import Path

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.games import find_game
from dicetray.mechanics.games import Attempt, Person, check_for, expand, read_game

SAMPLES = Path(__file__).with_name("samples")
PARTIES = Path(__file__).parents[2] / "parties"
NOBODY = Person("Player")


def shipped(key):
    return find_game((), key)


def people(text):
    return {one.name: Person(one.name, one.numbers) for one in read_characters(text)}


def party(*files):
    texts = [(PARTIES / file).read_text(encoding="utf-8") for file in files]
    return {name: person for text in texts for name, person in people(text).items()}


def check(game, roll, roller=NOBODY, target=None, assume=False, **choices):
    """The check for one person or a list of them. `target__ac` is the choice `target.ac`."""
    choices = {key.replace("__", "."): value for key, value in choices.items()}
    roll, rollers = game.roll(roll), roller if isinstance(roller, list) else [roller]
    attempts = [
        each for one in rollers for each in expand(game, roll, Attempt(one, target, choices))
    ]
    return check_for(game, roll, attempts, assume)


def one_roll(*lines):
    """A game whose only roll, Try, has these lines."""
    return read_game("\n".join(('name = "Trial"', "[rolls.Try]", *lines)))


def chance(check):
    return check.odds().chance(check.wins)


def icepool_odds(die):
    return {outcome: p for outcome, p in zip(die.outcomes(), die.probabilities(), strict=True) if p}
