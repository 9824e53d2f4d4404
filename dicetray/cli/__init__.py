"""The `dicetray` command. Only the window, `snapshot` and `self-test` import Qt."""

import io
import json
import multiprocessing
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from dicetray.cli.grammar import check_from, parse
from dicetray.mechanics import Choice, Contest, RuleError
from dicetray.mechanics.contest.compare import COLUMNS, compare
from dicetray.mechanics.forecast import in_words
from dicetray.mechanics.words import count
from dicetray.table.log.entry import Entry
from dicetray.table.log.export import export
from dicetray.table.log.record import faces_in_words, record
from dicetray.table.storage.database import FILE_NAME, Database, TooNew
from dicetray.table.storage.store import FAULTS, default_folder


def _odds(given: Namespace) -> None:
    check = check_from(given)
    if given.json:
        outcomes = {str(outcome): str(chance) for outcome, chance in check.odds().items()}
        others = {name: str(chance) for name, chance in check.other_odds().items()}
        print(json.dumps({"outcomes": outcomes, **others}))
    else:
        print(check.title(), *in_words(check.forecast(), bar_width=30), sep="\n")


def _roll(given: Namespace) -> None:
    check = check_from(given)
    source = None if given.seed is None else Random(given.seed)
    for _ in range(given.times):
        roll = check.roll(source)
        while isinstance(step := roll.step, Choice):
            roll = roll.choose(step.options[-1].key, source)
        if given.json:
            seeded = {"seeded": True} if source else {}
            print(json.dumps({"outcome": str(roll.outcome), **record(roll), **seeded}))
        else:
            proof, faces = check.proof(roll.answers), faces_in_words(record(roll))
            print(f"{proof.verdict} ({proof.reason}) [{faces}]{' [seeded]' if source else ''}")


def _compare(given: Namespace) -> None:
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


def _log(given: Namespace) -> None:
    path = (given.data_dir or default_folder()) / FILE_NAME
    form = "json" if given.json else "csv" if given.csv else "text"
    if isinstance(sys.stdout, io.TextIOWrapper) and given.csv:
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    if given.data_dir and not given.data_dir.is_dir():
        raise RuleError(f"There is no folder {given.data_dir}.")
    export(_stored(path), form, sys.stdout)


def _stored(path: Path) -> Iterator[Entry]:
    """Every roll that can be read; then a RuleError, if any cannot."""
    try:
        if not path.exists():
            return
        with closing(Database(path, writing=False)) as database:
            yield from database.entries(database.ids())
    except TooNew as error:
        raise RuleError(f"{error}.") from error
    except FAULTS as error:
        raise RuleError(f"Cannot read {path}: {error}.") from error
    if left_out := database.unreadable:
        rolls = count(len(left_out), "roll")
        raise RuleError(f"Cannot read {rolls} in {path}, starting with roll {min(left_out)}.")


def _snapshot(given: Namespace) -> None:
    check = check_from(given)
    if not given.out:
        raise RuleError("A snapshot needs --out FILE.png.")
    from dicetray.ui.app.snapshot import snapshot

    snapshot(check, given.out, given.size, given.seed)


def _self_test(given: Namespace) -> None:
    from dicetray.ui.app.self_test import self_test

    self_test(given.data_dir)


def _window(given: Namespace) -> None:
    from dicetray.ui.app.launch import launch

    launch(given.data_dir or default_folder(), given.seed, given.fullscreen, given.screen)


_COMMANDS: dict[str | None, Callable[[Namespace], None]] = {
    "odds": _odds,
    "roll": _roll,
    "compare": _compare,
    "log": _log,
    "snapshot": _snapshot,
    "self-test": _self_test,
    None: _window,
}


def _refuse(error: Exception) -> int:
    print("dicetray:", " ".join(str(error).splitlines()), file=sys.stderr)
    return 2


def _drop_output() -> None:
    """Write what can be written, and keep Python's last flush from complaining of the rest."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        given = parse(sys.argv[1:] if argv is None else argv)
        _COMMANDS[given.command](given)
        print(end="", flush=True)  # so that a failure to write is met here
    except RuleError as error:
        return _refuse(error)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _drop_output()
    except OSError as error:
        _drop_output()
        return _refuse(error)
    except KeyboardInterrupt:
        return 130
    return 0
