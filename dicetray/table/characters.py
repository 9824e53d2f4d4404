"""The players, and the rule for the names that people type."""

from dataclasses import dataclass

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import one_line

MAX_TEXT = 500
COLOURS = 10  # the window has this many to offer


@dataclass(frozen=True)
class Player:
    name: str
    colour: int
    here: bool = True


def tidy(text: str, what: str = "A name") -> str:
    line = one_line(text)
    if len(line) > MAX_TEXT:
        raise RuleError(f"{what} holds at most {MAX_TEXT} characters, not {len(line)}.")
    return line


def new_name(text: str, taken: list[str]) -> str:
    name = tidy(text)
    if not name:
        raise RuleError("Type a name first.")
    if name.casefold() in map(str.casefold, taken):
        raise RuleError("That name is taken.")
    return name


def free_colour(roster: tuple[Player, ...]) -> int:
    used = [player.colour for player in roster]
    return min(range(COLOURS), key=used.count)
