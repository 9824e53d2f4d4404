"""A tree as tidy notation, and in words."""

import re
from collections.abc import Callable

from dicetray.mechanics.notation.tree import (
    Comparison,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
)
from dicetray.mechanics.words import count

_SIGNS = {"+": "plus", "−": "minus", "×": "times", "÷": "divided by"}
_COMPARISONS = {
    "≥": "{} or more",
    "≤": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
}
_PLURALS = (
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
)


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def hits(number: int) -> str:
    return count(number, "hit")


def title(expression: Expression) -> str:
    """Tidy notation, which reads back as the same expression."""
    text, label = notation(expression, tags=True), expression.label
    if not label:
        return text
    bare = "[" not in text and re.fullmatch(
        r"(?!x?df)[^\W\d]{2,}( (?!x?df)[^\W\d]{2,})*", label, re.I
    )
    return f"{text} {label}" if bare else f"{text} # {label}"


def notation(expression: Expression, tags: bool = False) -> str:
    text = written(expression.root, _pool_notation, tags)
    if comparison := expression.comparison:
        text += f" {comparison.sign} {comparison.number}".replace("-", "−")
    return text


def written(node: Node, write_pool: Callable[[Pool], str], tags: bool = False) -> str:
    """The arithmetic, with each dice term written as the caller likes, from left to right."""
    match node:
        case Operation(sign, left, right):
            return f"{written(left, write_pool, tags)} {sign} {written(right, write_pool, tags)}"
        case Negative(inner):
            return f"−{written(inner, write_pool, tags)}"
        case Group(inner):
            text = f"({written(inner, write_pool, tags)})"
        case Number(value):
            text = str(value)
        case Pool():
            text = write_pool(node)
    return f"{text} [{node.label}]" if tags and node.label else text


def reading(expression: Expression) -> str:
    root = expression.root
    if isinstance(root, Pool):
        parts = [_handful(root), *_rules(root)]
        if root.label:
            parts.append(f"for “{root.label}”")
    else:
        parts = [_spoken(root)]
    if expression.counts and isinstance(root, Pool):
        parts.append(f"counting {_counted(expression.counts, root)}")
    elif expression.tests:
        parts.append(f"succeeding on a total of {needed(expression.tests)}")
    elif isinstance(root, Pool) and len(parts) == 1 and root.count:
        sides = f"with {count(len(root.faces), 'side')}"
        parts = [f"{root.count} dice {sides}, added up" if root.count > 1 else f"One die {sides}"]
    if expression.label:
        parts.append(f"for “{expression.label}”")
    return ", ".join(parts)


def needed(comparison: Comparison) -> str:
    return _COMPARISONS[comparison.sign].format(figure(comparison.number))


def _counted(comparison: Comparison, pool: Pool) -> str:
    number = comparison.number
    only = {"=": number, "≥": pool.reach[-1], "≤": pool.reach[0]}.get(comparison.sign) == number
    if only and 1 <= number <= len(_PLURALS):
        return _PLURALS[number - 1]
    return f"dice that show {needed(comparison)}"


def _handful(pool: Pool) -> str:
    return f"{pool.count if pool.count != 1 else ''}{pool.die}"


def _pool_notation(pool: Pool) -> str:
    text = _handful(pool) + "!" * pool.explodes
    if selection := pool.selection:
        text += f"{'k' if selection.keeps else 'd'}{'h' if selection.highest else 'l'}"
        text += str(selection.count)
    return text


def _rules(pool: Pool) -> list[str]:
    rules = []
    if pool.die == "dF":
        rules.append("Fudge dice" if pool.count != 1 else "a Fudge die")
    if len(pool.thrown_as) > 1:
        rules.append("as tens and units")
    if pool.explodes:
        rules.append(f"exploding on {pool.faces[-1]}")
    if selection := pool.selection:
        verb = "keeping" if selection.keeps else "dropping"
        end = "highest" if selection.highest else "lowest"
        rules.append(f"{verb} the {end}" + (f" {selection.count}" if selection.count != 1 else ""))
    return rules


def _spoken(node: Node, in_sum: bool = False) -> str:
    match node:
        case Operation(sign, left, right):
            adds = sign in "+−"
            text = f"{_spoken(left, adds)} {_SIGNS[sign]} {_spoken(right, adds)}"
            text += " rounded down" if sign == "÷" else ""
            # Words have no order of operations, so brackets show it.
            return f"({text})" if in_sum and not adds else text
        case Negative(inner):
            return f"negative {_spoken(inner)}"
        case Group(inner):
            text = f"({_spoken(inner)})"
        case Number(value):
            text = figure(value)
        case Pool():
            rules = ", ".join(_rules(node))
            text = f"{_handful(node)} ({rules})" if rules else _handful(node)
    return f"{text} for “{node.label}”" if node.label else text
