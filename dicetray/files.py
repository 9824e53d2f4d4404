"""Finding the fonts, icon and manual, and reading the text files that a user names."""

from pathlib import Path

from dicetray.mechanics import RuleError

_PACKAGE = Path(__file__).resolve().parent
MAX_INPUT = 2_500_000  # characters in a file that a command reads; each reader limits it further


def resource(*parts: str) -> Path:
    """Inside the package when installed or bundled; beside it in a checkout."""
    inside = _PACKAGE / "resources"
    return (inside if inside.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def read_text(path: Path, limit: int) -> str:
    """Read a UTF-8 file of at most `limit` characters. A longer one is refused, mostly unread.

    Raises RuleError, naming the file and the cause.
    """
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise RuleError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise RuleError(f"{path} is not UTF-8 text: save it as UTF-8.") from error
    if len(text) > limit:
        raise RuleError(f"{path} is too long: the most is {limit:,} characters.")
    return text
