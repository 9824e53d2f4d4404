"""A tree as notation, which reads back as the same tree: tidy for titles, or as it is typed."""

import re
from collections.abc import Callable

from dicetray.mechanics.notation.outline import has_dice
from dicetray.mechanics.notation.tree import (
    Call,
    Expression,
    Group,
    Line,
    Negative,
    Node,
    Number,
    Operation,
    Part,
    Pool,
)

DIGIT_DICE = ("d44", "d66", "d88", "d444", "d666", "d888")

_KEYS = {"−": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "<>"}
_BARE_LABEL = re.compile(r"(?!x?df)[^\W\d]{2,}( (?!x?df)[^\W\d]{2,})*", re.I)


def _sign(sign: str, tidy: bool) -> str:
    return f" {sign.replace('/', '÷')} " if tidy else _KEYS.get(sign, sign)


def title(line: Line) -> str:
    return "; ".join(notation_with_label(part, part is line[-1], tidy=True) for part in line)


def notation_with_label(part: Part, last: bool, tidy: bool = False) -> str:
    """A part's notation and label. Only the `last` can have a # label, which runs to the end."""
    expression = part.expression
    text, label = notation(part, tags=True, tidy=tidy), expression.label
    if not label:
        return text
    if "[" not in text and _BARE_LABEL.fullmatch(label):
        return f"{text} {label}"
    like_a_repeat = text.isdecimal() and has_dice(label)
    needs_a_comment = last or "]" in label or "[" in label
    return f"{text} # {label}" if needs_a_comment and not like_a_repeat else f"{text} [{label}]"


def notation(part: Part | Expression, tags: bool = False, tidy: bool = True) -> str:
    """A part's notation. `tags` keeps its terms' labels, and `tidy` uses spaced, printed signs."""
    if isinstance(part, Part):
        return f"{part.repeats}#" * bool(part.repeats) + notation(part.expression, tags, tidy)
    text = write_arithmetic(part.root, _pool_notation, tags, tidy)
    if comparison := part.comparison:
        number = str(comparison.number).replace("-", "−" if tidy else "-")
        apart = text.endswith("!") and comparison.sign == "="  # or it would look like !=
        text += _sign(comparison.sign, tidy or apart) + number
    if failures := part.failures:
        text += f"f{'<=' * (failures.sign == '≤')}{failures.number}"
    return text


def write_arithmetic(
    node: Node, write_pool: Callable[[Pool], str], tags: bool = False, tidy: bool = True
) -> str:
    """The arithmetic, with each dice term written as the caller likes, from left to right."""

    def write(inner: Node) -> str:
        return write_arithmetic(inner, write_pool, tags, tidy)

    match node:
        case Operation(sign, left, right):
            return write(left) + _sign(sign, tidy) + write(right)
        case Negative(inner):
            return ("−" if tidy else "-") + write(inner)
        case Group(inner):
            text = f"({write(inner)})"
        case Call(_, arguments):
            opening, closing = brackets_of(node)
            text = opening + ", ".join(map(write, arguments)) + closing
        case Number(value):
            text = str(value)
        case Pool():
            text = write_pool(node)
    return f"{text} [{node.label}]" if tags and node.label else text


def brackets_of(call: Call) -> tuple[str, str]:
    if call.kept == 1:
        return f"{call.name}(", ")"
    return "{", f"}}k{'h' if call.name == 'max' else 'l'}{call.kept}"


def dice_notation(pool: Pool) -> str:
    """Return the dice as `2d6`. One die with 66 sides is `d066`, since `d66` is two dice."""
    die = f"d0{pool.die[1:]}" if pool.die in DIGIT_DICE else pool.die
    return f"{pool.count if pool.count != 1 else ''}{die}"


def _pool_notation(pool: Pool) -> str:
    text = dice_notation(pool)
    if reroll := pool.reroll:
        sign = _sign(reroll.when.sign, tidy=False).lstrip("=")
        text += f"{'ro' if reroll.once else 'rr'}{sign}{reroll.when.number}"
    text += pool.explodes
    limits = (("min", pool.least), ("max", pool.most))
    text += "".join(f"{name}{limit}" for name, limit in limits if limit is not None)
    if selection := pool.selection:
        text += f"{'k' if selection.keeps else 'd'}{'h' if selection.highest else 'l'}"
        text += str(selection.count)
        if selection.other_end:
            text += f"d{'l' if selection.highest else 'h'}{selection.other_end}"
    return text
