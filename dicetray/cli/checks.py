"""The commands that work on a check and store nothing: `odds`, `roll` and `compare`."""

import json
from argparse import Namespace
from random import Random, SystemRandom

from dicetray.campaign.log.record import faces_in_words, record
from dicetray.cli.games import game_request
from dicetray.files import MAX_INPUT, read_text
from dicetray.mechanics import (
    Check,
    Choice,
    Contest,
    Dice,
    Door,
    Initiative,
    Party,
    Pool,
    Roll,
    RuleError,
    Skill,
)
from dicetray.mechanics.by_hand import Faces, play
from dicetray.mechanics.contest.compare import COLUMNS, compare
from dicetray.mechanics.forecast import in_words
from dicetray.mechanics.tables import TableRoll, read_table


def check_of(given: Namespace) -> Check:
    """The check that the command line names."""
    match given.check:
        case "contest":
            return Contest(
                given.a, given.b, method=given.method, marker=given.marker, tie=given.tie
            )
        case "skill":
            classic = given.classic or given.printed
            return Skill(Pool.of(given.pool), classic=classic, printed=given.printed)
        case "door":
            return Door(Pool.of(given.pool), retry=given.retry)
        case "initiative":
            parties = (Party(f"Party {n}", actions) for n, actions in enumerate(given.actions, 1))
            return Initiative(tuple(parties), draw=given.draw, tie=given.tie)
        case "table":
            table = read_table(read_text(given.file, MAX_INPUT), given.column)
            return TableRoll(table, modifier=given.modifier)
        case "game":
            return game_request(given).check()
        case _:
            return Dice(" ".join(given.expression))


def print_odds(given: Namespace) -> None:
    if given.check == "game":
        check = game_request(given).check_for_odds(given.faces)
    elif given.faces is not None:
        raise RuleError("With `odds`, --faces is only for a game's roll.")
    else:
        check = check_of(given)
    if given.json:
        outcomes = {str(outcome): str(chance) for outcome, chance in check.odds().items()}
        others = {name: str(chance) for name, chance in check.other_odds().items()}
        fields: dict[str, object] = {"outcomes": outcomes, **others}
        if isinstance(check, TableRoll):
            fields["rows"] = [row.text for row in check.table.rows]
        print(json.dumps(fields))
    else:
        print(check.title(), *in_words(check.forecast(), bar_width=30), sep="\n")


def _play_out(check: Check, faces: Faces | None, source: Random) -> Roll:
    """Play a roll to its end, taking the bold option of each choice.

    If `faces` is given, it must hold a face for every die of the roll, and no more.
    """
    roll, left = Roll(check), faces or ()
    while True:
        roll, _, left = play(roll, left, source, strict=faces is not None)
        if not isinstance(step := roll.step, Choice):
            break
        roll = Roll(check, (*roll.answers, step.options[-1].key))
    if faces and left:
        raise RuleError(
            f"Too many faces: this roll has {len(faces) - len(left)}, not {len(faces)}."
        )
    return roll


def print_rolls(given: Namespace) -> None:
    if given.faces is not None and given.times > 1:
        raise RuleError("--faces gives one roll, so it cannot go with --times.")
    check = check_of(given)
    source = None if given.seed is None else Random(given.seed)
    for _ in range(given.times):
        roll = _play_out(check, given.faces, source or SystemRandom())
        marks = {"entered": given.faces is not None, "seeded": source is not None}
        marked = [mark for mark, holds in marks.items() if holds]
        if given.json:
            fields = {"outcome": str(roll.outcome), **record(roll), **dict.fromkeys(marked, True)}
            print(json.dumps(fields))
        else:
            proof, faces = check.proof(roll.answers), faces_in_words(record(roll))
            print(f"{proof.verdict} ({proof.reason}) [{faces}]", *(f"[{mark}]" for mark in marked))


def print_comparison(given: Namespace) -> None:
    rows = compare(Contest(given.a, given.b, marker=given.marker, tie=given.tie))
    if not given.json:
        print(f"{given.a} v {given.b}".ljust(11), *(name.rjust(10) for name in COLUMNS))
    for row in rows:
        if given.json:
            exact = {
                "win": row.win,
                "tie": row.tie,
                "per_win": row.per_win,
                "distance": row.distance,
            }
            print(
                json.dumps({"method": row.contest.method, "dice": row.dice, **exact}, default=str)
            )
        else:
            print(row.contest.method.ljust(11), *(cell.rjust(10) for cell in row.cells()))


COMMANDS = {"odds": print_odds, "roll": print_rolls, "compare": print_comparison}
