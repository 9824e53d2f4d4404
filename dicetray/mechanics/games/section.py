"""One table of a game file, which knows where it is, so that a fault can name its place."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.game import GameError
from dicetray.mechanics.words import clip, one_line

T = TypeVar("T")
Path = tuple[str | int, ...]  # the keys from the top of the file; a number is a place in a list

MAX_WORDS = 200  # characters in a name or a phrase
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", dict: "a table"}


def fault(text: str, path: Path, cause: str) -> GameError:
    """The error for a fault at this path in the file's text. It names the roll and the key."""
    keys = [clip(key, 40) if isinstance(key, str) else str(key + 1) for key in path]
    roll = f"Roll {keys[1]}" if len(keys) > 1 and keys[0] == "rolls" else ""
    keys = keys[2:] if roll else keys
    place = ", ".join(filter(None, (roll, f"`{'.'.join(keys)}`" if keys else "")))
    return GameError(f"{place}: {cause}" if place else cause, _line_of(text, path))


def _line_of(text: str, path: Path) -> int | None:
    """The line of the deepest key of the path that can be found, each one after the last."""
    text = re.sub(r"(?m)^\s*#.*", lambda comment: "\n" * comment[0].count("\n"), text)
    at, found_any = 0, False
    for key in path:
        if isinstance(key, int):  # the items of a list are tables, of which only these have names
            starts = list(re.finditer(r"\bname\s*=", text[at:]))
            if path[2:3] == ("outcomes",) and key < len(starts):
                at += starts[key].start()
            continue
        spelled = "[ _]+".join(map(re.escape, key.replace("_", " ").split()))
        pattern = rf"""(?:^|(?<=[\[{{,.]))[ \t]*["']?{spelled}["']?[ \t]*[=.\]]"""
        exact, loose = (re.compile(pattern, re.MULTILINE | case) for case in (0, re.IGNORECASE))
        if found := exact.search(text, at) or loose.search(text, at):
            at, found_any = found.start(), True
    return text.count("\n", 0, at) + 1 if found_any else None


def did_you_mean(name: str, known: Collection[str]) -> str:
    """A sentence that offers the most alike of the known names, if any is alike."""
    from difflib import get_close_matches  # only a fault needs it

    close = get_close_matches(name[:MAX_WORDS], list(known), 1, 0.5)
    return f" Did you mean `{close[0].replace(' ', '_')}`?" if close else ""


class Section:
    """A table of the file. Each method reads one key, and refuses a value of the wrong kind."""

    def __init__(self, source: str, path: Path, table: object) -> None:
        self._source, self._path = source, path
        if not isinstance(table, dict):
            raise fault(source, path, "This must be a table, as in `{ name = 1 }`.")
        self._table: dict[str, Any] = table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def __getitem__(self, key: str) -> Any:
        return self._table[key]

    def fault(self, key: str | None, cause: str) -> GameError:
        return fault(self._source, self._path if key is None else (*self._path, key), cause)

    def allow(self, *keys: str) -> None:
        """Refuse any key of the table that is not one of these."""
        for key in self._table:
            if key not in keys:
                hint = did_you_mean(key.lower(), keys) or f" The keys are {', '.join(keys)}."
                raise self.fault(key, f"There is no such key here.{hint}")

    def get(self, key: str, default: T) -> T:
        """The key's value, which must be of the same type as the default."""
        value: T = self._table.get(key, default)
        if type(value) is not type(default):
            raise self.fault(key, f"This must be {_KINDS[type(default)]}.")
        return value

    def words(self, key: str, default: str = "") -> str:
        """The key's text on one line, as a name or a phrase for the screen."""
        text = self.get(key, default)
        if len(text) > MAX_WORDS:
            raise self.fault(key, f"This holds at most {MAX_WORDS} characters, not {len(text)}.")
        return text if text.isascii() and text.isprintable() else one_line(text)

    def required_words(self, key: str) -> str:
        if not (text := self.words(key).strip()):
            raise self.fault(None, f"A `{key}` is needed.")
        return text

    def one_of(self, key: str, allowed: Sequence[str]) -> str:
        """The key's word, which must be one of those allowed. The first is the default."""
        if (value := self.get(key, allowed[0]).lower()) not in allowed:
            raise self.fault(key, f"This must be one of {', '.join(allowed)}.")
        return value

    def formula(self, key: str) -> str:
        """The key's formula, as text. In the file, a number, true or false needs no quotes."""
        value = self._table.get(key, "")
        if isinstance(value, int):
            return str(int(value))
        if not isinstance(value, str) or (key in self and not value.strip()):
            raise self.fault(key, "This must be a whole number, or a formula in quotes.")
        return value

    def names(self, key: str) -> tuple[str, ...]:
        """The key's names. The file may give a list of them, or just one."""
        value = self._table.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and 0 < len(item.strip()) <= MAX_WORDS for item in items):
            raise self.fault(key, 'This must be a list of names, as in ["one", "two"].')
        return tuple(items)

    def section(self, key: str) -> "Section":
        """The key's table, whose own keys are names. No two may differ only in case."""
        inner = Section(self._source, (*self._path, key), self._table.get(key, {}))
        seen = set()
        for name in inner:
            if name_key(name) in seen or not 0 < len(name_key(name)) <= MAX_WORDS:
                raise inner.fault(name, "This name is empty, too long or used twice.")
            seen.add(name_key(name))
        return inner

    def sections(self, key: str, text_key: str) -> list["Section"]:
        """The key's tables: a list, or just one. Plain text stands for `{ text_key = text }`."""
        value = self._table.get(key, [])
        many = isinstance(value, list)
        return [
            Section(
                self._source,
                (*self._path, key, *[place] * many),
                {text_key: item} if isinstance(item, str) else item,
            )
            for place, item in enumerate(value if many else [value])
        ]
