"""The kinds of fault, kept apart: only damage may ever lead to a file being set aside."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dicetray.mechanics import RuleError


class Damaged(Exception):
    """The file does not hold what it should."""


class Refused(Exception):
    """The file is sound, but is not ours to write."""


class TooNew(Refused):
    """The file's format is later than ours."""

    def __init__(self, path: Path, found: int, ours: int) -> None:
        super().__init__(
            f"{path} is from a newer Dice Tray (format {found}; this one reads {ours}), "
            "and is left untouched"
        )


class Diverged(Refused):
    """The file holds play that writing ours would overwrite."""

    def __init__(self) -> None:
        super().__init__("the data holds changes that this window lacks; start it again")


class Taken(Exception):
    """Another copy of the program has the folder's lock."""

    def __init__(self) -> None:
        super().__init__("another Dice Tray is using this data")


# SQLite's message about a damaged schema quotes it, and Python may then fail to decode that.
SQL_FAULTS = (sqlite3.Error, UnicodeDecodeError)
FAULTS = (OSError, *SQL_FAULTS, Damaged, Refused, Taken)

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUGS = (
    None,  # Python's own complaints, such as too few values for a statement
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_MISUSE,
    sqlite3.SQLITE_RANGE,
)


def code_of(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, rather than the disk, a lock or our own SQL."""
    return isinstance(error, Damaged | UnicodeDecodeError) or code_of(error) in _DAMAGE


def is_bug(error: Exception) -> bool:
    return isinstance(error, sqlite3.Error) and code_of(error) in _BUGS


def cause(error: Exception) -> str:
    """What went wrong, as part of a sentence."""
    if is_bug(error):
        return f"a mistake in Dice Tray itself: {error}"
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def explain_faults(doing: str) -> Iterator[None]:
    """Turn any fault in the block into a RuleError that says "Cannot {doing}", and why."""
    try:
        yield
    except FAULTS as error:
        raise RuleError(f"Cannot {doing}: {cause(error)}.") from error
