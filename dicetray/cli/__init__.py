"""The `dicetray` command. Only the window, `snapshot` and `self-test` import Qt."""

import io
import multiprocessing
import os
import sys
from argparse import Namespace

from dicetray.cli.grammar import parse
from dicetray.mechanics import RuleError
from dicetray.windows_runtime import runtime_advice


def _run(given: Namespace) -> None:
    """Run the command. Only its own module is imported, by statements the bundler can follow."""
    if given.command in ("odds", "roll", "compare"):
        from dicetray.cli import checks

        checks.COMMANDS[given.command](given)
    elif given.command in ("log", "backup", "restore"):
        from dicetray.cli import data

        data.COMMANDS[given.command](given)
    elif given.command == "characters":
        from dicetray.cli import characters

        characters.run(given)
    elif given.command == "games":
        from dicetray.cli import games

        games.run(given)
    elif given.command == "recap":
        from dicetray.cli import recap

        recap.run(given)
    else:
        from dicetray.cli import window

        window.COMMANDS[given.command](given)


def _use_utf8(stream: object, errors: str) -> None:
    """Make a file or a pipe take UTF-8, since Windows' code pages lack `−` and most scripts."""
    if isinstance(stream, io.TextIOWrapper):
        chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding=None if chosen else "utf-8", errors=errors)


def _refuse(error: Exception | str) -> int:
    """Print the error as one line, and return the exit code for a refusal."""
    print("dicetray:", " ".join(str(error).splitlines()), file=sys.stderr)
    return 2


def _flush_or_drop_output() -> None:
    """Write what can be written, and keep Python's last flush from complaining of the rest."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    multiprocessing.freeze_support()
    _use_utf8(sys.stdout, errors="replace")
    _use_utf8(sys.stderr, errors="backslashreplace")
    try:
        _run(parse(sys.argv[1:] if argv is None else argv))
        print(end="", flush=True)  # so that a failure to write is met here
    except RuleError as error:
        return _refuse(error)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _flush_or_drop_output()
    except OSError as error:
        _flush_or_drop_output()
        return _refuse(error)
    except ImportError as error:
        if not (advice := runtime_advice()):
            raise
        return _refuse(f"A library will not load ({error}). {advice}")
    except KeyboardInterrupt:
        return 130
    return 0
