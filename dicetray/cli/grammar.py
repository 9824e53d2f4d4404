"""The command line's grammar."""

import argparse
import os
import re
from collections.abc import Callable, Collection
from datetime import date, datetime
from pathlib import Path
from typing import NoReturn

from dicetray import __version__
from dicetray.mechanics import RuleError
from dicetray.mechanics.contest.contest import MARKERS, MAX_DP, METHODS, TIES
from dicetray.mechanics.dungeon.d6_pool import MAX_POOL
from dicetray.mechanics.initiative.draw import DRAWS
from dicetray.mechanics.initiative.draw import TIES as INITIATIVE_TIES
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.tables import MAX_MODIFIER
from dicetray.mechanics.words import plain_signs, read_number

_DEFAULTS = {
    "painter": None,
    "json": False,
    "csv": False,
    "seed": None,
    "times": 1,
    "out": None,
    "size": (1280, 720),
    "data_dir": None,
    "faces": None,
    "before": False,
    "audience": "gm",
    "veiled": False,
}
# These may be typed in any case.
_COMMANDS_AND_CHECKS = (
    *("odds", "roll", "snapshot", "log", "compare", "self-test", "backup", "restore"),
    *("characters", "games", "recap"),
    *("contest", "skill", "door", "initiative", "dice", "table", "game"),
)


class _Parser(argparse.ArgumentParser):
    """A parser that raises RuleError, where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise RuleError(re.sub(r"^argument \S+: (?=[A-Z])", "", message))


def _number_reader(what: str, low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_number(what, text, low, high)
        except RuleError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _read_size(text: str) -> tuple[int, int]:
    sides = re.split("[xX×]", text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"The size is written like 1280x720, not {text!r}.")
    width = _number_reader("The width", 600, 7680)(sides[0])
    return width, _number_reader("The height", 600, 4320)(sides[1])


def _read_faces(text: str) -> list[int]:
    face = _number_reader("A face", -1, 1_000_000)
    return [face(word) for word in re.split(r"[,;\s]+", plain_signs(text)) if word]


def _read_kept_faces(text: str) -> list[int | None]:
    words = re.split(r"[,;\s]+", plain_signs(text))
    return [None if word == "_" else _read_faces(word)[0] for word in words if word]


def _read_players_screen(text: str) -> int | str:
    read_screen = _number_reader("The players' screen", 0, 99)
    return "window" if _read_word(text) == "window" else read_screen(text)


def _read_date(text: str) -> date:
    try:
        return datetime.strptime(re.sub(r"[./]", "-", plain_signs(text).strip()), "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"A date is written like 2026-11-06, not {text!r}."
        ) from None


def _read_path(text: str) -> Path:
    """Read a path. An empty one, as from an unset variable, is refused: it would mean `.`."""
    if not text.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for an unknown user)


def _read_word(text: str) -> str:
    """A typed word in the spelling of the choices: lower case, with hyphens between its parts."""
    return re.sub(r"[\s_/-]+", "-", plain_signs(text).strip().lower())


def _add_setting(parser: argparse.ArgumentParser, flag: str, choices: Collection[str]) -> None:
    """Add a flag that takes one of the choices. The first is its default."""
    first = next(iter(choices))
    parser.add_argument(
        flag, type=_read_word, choices=choices, default=first, help=f"default: {first}"
    )


def _flags(*names: str) -> list[_Parser]:
    """The parent parsers for these groups of flags.

    The flags have no default of their own, so that they may stand before or after the check.
    """
    parser = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    if "form" in names or "json" in names:
        forms = parser.add_mutually_exclusive_group()
        forms.add_argument("--json", action="store_true", help="print JSON, one object a line")
        if "form" in names:
            forms.add_argument("--csv", action="store_true", help="print CSV")
    if "seed" in names:
        seed = _number_reader("The seed", -(10**18), 10**18)
        parser.add_argument("--seed", type=seed, metavar="N", help="repeatable rolls, for demos")
    if "times" in names:
        times = _number_reader("The number of times", 1, 1_000_000)
        parser.add_argument("--times", type=times, metavar="K", help="roll this many times")
        parser.add_argument(
            "--faces", type=_read_faces, metavar="17,2,6", help="dice that were thrown by hand"
        )
    if "kept" in names:
        about = "for a game's roll: keep these dice, and throw each _"
        parser.add_argument("--faces", type=_read_kept_faces, metavar="6,_,_", help=about)
    if "picture" in names:
        parser.add_argument("--out", type=_read_path, metavar="FILE.png", help="where to write it")
        parser.add_argument("--size", type=_read_size, metavar="WxH", help="default: 1280x720")
        parser.add_argument("--before", action="store_true", help="the moment before the throw")
        parser.add_argument(
            "--audience", type=_read_word, choices=("gm", "players"), help="whose screen"
        )
        parser.add_argument("--veiled", action="store_true", help="veil side B from the players")
    if "painter" in names:
        painters = ("auto", "shaded", "plain")
        parser.add_argument(
            "--painter", type=_read_word, choices=painters, help="how dice are drawn"
        )
    if "data" in names:
        parser.add_argument("--data-dir", type=_read_path, metavar="DIR", help="the data folder")
    return [parser]


def _add_contest_sides(parser: argparse.ArgumentParser) -> None:
    for side in "ab":
        parser.add_argument(
            side, metavar=side.upper(), type=_number_reader("DP", 1, MAX_DP), help="a DP"
        )
    _add_setting(parser, "--marker", MARKERS)
    _add_setting(parser, "--tie", TIES)


def _add_checks(command: _Parser, flags: list[_Parser]) -> None:
    checks = command.add_subparsers(dest="check", metavar="CHECK", required=True)
    contest = checks.add_parser("contest", parents=flags, help="one DP against another")
    _add_contest_sides(contest)
    _add_setting(contest, "--method", METHODS)
    skill = checks.add_parser("skill", parents=flags, help="a pool of d6s; any six succeeds")
    skill.add_argument("--classic", action="store_true", help="one d6, N or less")
    skill.add_argument("--printed", action="store_true", help="classic, with the 6-in-6 rule")
    door = checks.add_parser("door", parents=flags, help="a stuck door, always forced")
    door.add_argument("--retry", action="store_true", help="try again instead of forcing")
    for pooled in (skill, door):
        pooled.add_argument("pool", metavar="N", type=_number_reader("A pool", -2, MAX_POOL))
    initiative = checks.add_parser("initiative", parents=flags, help="who acts first")
    actions = _number_reader("A party's actions", 1, MAX_DICE)
    initiative.add_argument("actions", metavar="N", nargs="+", type=actions)
    _add_setting(initiative, "--draw", DRAWS)
    _add_setting(initiative, "--tie", INITIATIVE_TIES)
    dice = checks.add_parser("dice", parents=flags, help="any dice, such as 4d6kh3")
    dice.add_argument("expression", metavar="EXPRESSION", nargs="+")
    table = checks.add_parser("table", parents=flags, help="a random table, from a text file")
    table.add_argument("file", metavar="FILE", type=_read_path)
    column = _number_reader("The column", 1, 999)
    table.add_argument("--column", type=column, metavar="N", help="a column or a region, from 1")
    modifier = _number_reader("The modifier", -MAX_MODIFIER, MAX_MODIFIER)
    table.add_argument(
        "--modifier", type=modifier, default=0, metavar="N", help="added to the roll"
    )
    game = checks.add_parser("game", parents=flags + _flags("data"), help="one of a game's rolls")
    game.add_argument("game", metavar="GAME", help="a game's file, or a key that `games` lists")
    game.add_argument("game_roll", metavar="ROLL")
    about = "set an ask, one of the roller's numbers, or target.NAME"
    game.add_argument(
        "--with", dest="settings", action="append", default=[], metavar="NAME=VALUE", help=about
    )
    game.add_argument("--who", metavar="NAME", help="the stored character or foe who rolls")
    game.add_argument("--target", metavar="NAME", help="the one who is rolled against")


def _build_parser(words: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="dicetray",
        description="A dice tray with exact odds. With no command, opens the window.",
        parents=_flags("seed", "data", "painter"),
    )
    parser.add_argument("--version", action="version", version=f"dicetray {__version__}")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    screen = _number_reader("The screen", 0, 99)
    parser.add_argument("--screen", type=screen, metavar="N", help="which screen, counted from 0")
    about = "open the players' screen there"
    parser.add_argument(
        "--players-screen", type=_read_players_screen, metavar="N|window", help=about
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, flags, about in (
        ("odds", ("json", "kept"), "print a check's exact odds"),
        ("roll", ("json", "seed", "times"), "roll a check; stores nothing"),
        (
            "snapshot",
            ("seed", "picture", "painter"),
            "picture the window after a throw; stores nothing",
        ),
    ):
        command = commands.add_parser(name, parents=_flags(*flags), help=about)
        if name in words:  # the checks are slow to build, and the window needs none
            _add_checks(command, _flags(*flags))
    log = commands.add_parser("log", parents=_flags("form", "data"), help="print the stored rolls")
    log.add_argument(
        "--out", type=_read_path, metavar="FILE", help="write a file; .csv opens in Excel"
    )
    log.add_argument("--secrets", action="store_true", help="give secret rolls in full")
    for name, about in (
        ("backup", "copy the campaign to one file; safe while the window is open"),
        ("restore", "set the campaign aside, and put a backup in its place"),
    ):
        command = commands.add_parser(name, parents=_flags("data"), help=about, description=about)
        command.add_argument("file", metavar="FILE", type=_read_path)
    about = "list the characters and foes, or add some"
    characters = commands.add_parser("characters", parents=_flags("json", "data"), help=about)
    characters.add_argument(
        "--add", type=_read_path, metavar="FILE", help="lines, or a spreadsheet"
    )
    characters.add_argument("--foes", action="store_true", help="add them as foes")
    about = "list the games, or add one"
    games = commands.add_parser("games", parents=_flags("json", "data"), help=about)
    games.add_argument("--add", type=_read_path, metavar="FILE", help="a game's file")
    recap = commands.add_parser(
        "recap", parents=_flags("json", "data"), help="tell each night's story"
    )
    recap.add_argument(
        "--night", type=_read_date, metavar="DATE", help="only the one that began then"
    )
    about = "all five contest methods"
    _add_contest_sides(commands.add_parser("compare", parents=_flags("json"), help=about))
    about = "check that this copy works; needs a display"
    commands.add_parser("self-test", parents=_flags("data"), help=about, description=about)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    """Read the command and its settings. Raises RuleError if they are not understood."""
    # A leading space keeps an expression such as -1d4 from being taken for a flag.
    words = [f" {word}" if re.match(r"-[\ddD(]", word) else word for word in words]
    for place, word in enumerate(words):
        is_path = place and words[place - 1].startswith(("--d", "--o", "--a"))
        if word.lower() in _COMMANDS_AND_CHECKS and not is_path:
            words[place] = word.lower()
            if word.lower() in ("dice", "table", "game", "backup", "restore"):  # free text follows
                break
    return argparse.Namespace(**(_DEFAULTS | vars(_build_parser(words).parse_args(words))))
