"""The commands that work on a check and store nothing: `odds`, `roll` and `compare`."""

import json
from argparse import Namespace
from random import Random, SystemRandom

from dicetray.campaign.log.record import faces_in_words, record
from dicetray.cli.grammar import check_from
from dicetray.mechanics import Check, Choice, Contest, Roll, RuleError
from dicetray.mechanics.by_hand import Faces, play
from dicetray.mechanics.contest.compare import COLUMNS, compare
from dicetray.mechanics.forecast import in_words
from dicetray.mechanics.tables import TableRoll


def print_odds(given: Namespace) -> None:
    check = check_from(given)
    if given.json:
        outcomes = {str(outcome): str(chance) for outcome, chance in check.odds().items()}
        others = {name: str(chance) for name, chance in check.other_odds().items()}
        fields: dict[str, object] = {"outcomes": outcomes, **others}
        if isinstance(check, TableRoll):
            fields["rows"] = [row.text for row in check.table.rows]
        print(json.dumps(fields))
    else:
        print(check.title(), *in_words(check.forecast(), bar_width=30), sep="\n")


def _played(check: Check, faces: Faces | None, source: Random) -> Roll:
    """A whole roll, taking the bold option of each choice. Any `faces` must be all of its dice."""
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
    check = check_from(given)
    source = None if given.seed is None else Random(given.seed)
    for _ in range(given.times):
        roll = _played(check, given.faces, source or SystemRandom())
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
