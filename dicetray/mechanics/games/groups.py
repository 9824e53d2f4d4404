"""A roll's groups of dice: notation with names in it, and what each group may be."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.notation.tree import Expression, Pool
from dicetray.mechanics.notation.writing import notation, write_arithmetic

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)?"
_NAMED = re.compile(rf"\(\s*@({_NAME})\s*\)|@({_NAME})")


def names_in(text: str) -> list[str]:
    """The names that a group's notation uses."""
    return [name_key(found[1] or found[2]) for found in _NAMED.finditer(text)]


def fill_notation(text: str, value_of: Callable[[str], int | str]) -> str:
    """The notation, with a number or dice in place of each `@name`."""

    def write(found: re.Match[str]) -> str:
        name = name_key(found[1] or found[2])
        value = value_of(name)
        if isinstance(value, str):
            is_size = text[: found.start()].lower().endswith("d") and re.fullmatch(r"1?d\d+", value)
            if is_size:
                return value.partition("d")[2]
            return value if found[0] == text.strip() else f"({value})"
        if value < 0 and re.match(r"\s*d[\d(%f]", text[found.end() :], re.IGNORECASE):
            raise RuleError(f"`{name}` is {value}, and a number of dice cannot be below 0.")
        return f"({value})" if value < 0 else str(value)

    # A pool whose size varies counts its dice at every size, though `2d6>=6` alone is in doubt.
    count = re.fullmatch(r"\(\s*@[\w.]+\s*\)d(\d+)\s*[<>=]=?\s*(\d+)", text.strip())
    filled = _NAMED.sub(write, text)
    return f"{filled} hits" if count and int(count[2]) <= int(count[1]) else filled


@lru_cache(maxsize=256)
def parse_group(text: str) -> Expression:
    """The meaning of one group's notation, or a `RuleError`."""
    first, *others = read(text)
    if others or first.repeats:
        raise RuleError(f"`{text}` is several rolls: give each group of dice its own name.")
    return first.expression


def plain_pool(group: Expression) -> Pool | None:
    """The group's dice, if it is nothing but fair dice of one size, such as `5d10`."""
    root = group.root
    return root if isinstance(root, Pool) and root.plain and not group.comparison else None


def double_dice(text: str) -> str:
    """The notation with each dice term thrown twice, and its plain numbers as they are."""

    def twice(pool: Pool) -> str:
        if pool.selection:
            return "({0} + {0})".format(notation(Expression(pool)))
        return notation(Expression(replace(pool, count=2 * pool.count)))

    group = parse_group(text)
    test = f"{group.comparison.sign}{group.comparison.number}" if group.comparison else ""
    return write_arithmetic(group.root, twice) + test + (" hits" if group.counts else "")
