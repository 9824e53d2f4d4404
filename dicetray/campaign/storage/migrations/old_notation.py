"""Notation that earlier releases stored, respelt so that it keeps its meaning.

Release 1.1.0 took all text exactly as the grammar has it: `2-8` was a subtraction, and "best of"
was a label. Release 1.0 also took a function, a repeat, and any word before a bracket for labels.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from dicetray.mechanics import NotationError
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.notation.outline import mask_tags, repeat_sign
from dicetray.mechanics.notation.parse import parse_or_none
from dicetray.mechanics.notation.tree import (
    Comparison,
    Group,
    Line,
    Negative,
    Node,
    Number,
    Operation,
    Part,
    Pool,
    map_nodes,
)
from dicetray.mechanics.notation.typed import Typed
from dicetray.mechanics.notation.writing import notation_with_label
from dicetray.mechanics.notation.writing import title as title_of

# In a row, a bare d66 or d666 was never thrown.
_DIGIT_DIE_IN_ROW = re.compile(r"((?<![^\W\d])|(?<=\dx))d(?=(444?|888?)(?!\d)|666?[^\W\d])", re.I)
_IDLE_KEEP_IN_ROW = re.compile(r"(\+ ?1?d\d+)k[hl]1(?!\d)", re.I)


def respell(text: str) -> str:
    """Return today's spelling of what release 1.1.0 understood by the text.

    >>> respell("d66"), respell("2d6>=6"), respell("d20+5 stealth adv"), respell("4d6 kh3")
    ('d066', '2d6>=6 hits', 'd20+5 # "stealth adv"', '4d6 kh3')
    """
    line = parse_or_none(text)
    if not line or _read_or_none(text) == line:
        return text
    # The labels are kept as they are if they can be, and are left out only as a last resort.
    for relabel in (str, _quote, lambda _: ""):
        for guard in (False, True):
            parts = [_respell_part(part, relabel, guard) for part in line]
            spelling = "; ".join(notation_with_label(part, part is parts[-1]) for part in parts)
            if _read_or_none(spelling) == tuple(parts):
                return spelling
    return text


def respell_rolled(text: str, title: str) -> str:
    """Respell a stored roll's text. Its title tells which release made the roll.

    >>> respell_rolled("ceil(d6/2)", "ceil(d6 ÷ 2)"), respell_rolled("ceil(d6/2)", "(d6 ÷ 2) ceil")
    ('ceil(d6/2)', '(d6/2) # "ceil"')
    """
    line = parse_or_none(text)
    # Today's title has d066 where those releases wrote d66.
    if line and title_of(line).replace("d0", "d") == title.replace("d0", "d"):
        return respell(text)
    return respell(_as_first_release_read(text))


def respell_row(text: str) -> str:
    """Respell the dice in the text of a random table's row.

    >>> respell_row("d44 coins, then roll d66")
    'd044 coins, then roll d66'
    """
    return _DIGIT_DIE_IN_ROW.sub(r"\g<0>0", _IDLE_KEEP_IN_ROW.sub(r"\1", text))


def _as_first_release_read(text: str) -> str:
    try:
        typed = Typed(text)
    except NotationError:
        return text
    if sign := repeat_sign(typed.plain):
        return typed.replace_span((sign[1] - 1, sign[1]), "[]#")
    if word := re.match(r"[^\d(]*([^\W\d])\s*\(", mask_tags(typed.plain)):
        return typed.replace_span(word.span(1), typed.part(word.span(1)) + ":")
    return text


def _read_or_none(text: str) -> Line | None:
    try:
        return read(text)
    except NotationError:
        return None


def _quote(label: str) -> str:
    words = re.sub('["“”]', "", label)
    return f'"{words}"' if words else ""


def _respell_part(part: Part, relabel: Callable[[str], str], guard: bool) -> Part:
    def respell_node(node: Node) -> Node:
        if isinstance(node, Operation):
            return _guard_operation(node) if guard else node
        if isinstance(node, Negative):
            return node
        if isinstance(node, Pool) and node.reroll and node.reroll.when == Comparison("<", 2):
            node = replace(node, reroll=replace(node.reroll, when=Comparison("≤", 1)))
        if isinstance(node, Pool) and node.explodes == "!" and part.expression.counts:
            node = replace(node, explodes="!!")
        if isinstance(node, Pool) and node.count == node.kept == 1:
            node = replace(node, selection=None)
        return replace(node, label=relabel(node.label))

    expression = part.expression
    root = map_nodes(expression.root, respell_node)
    expression = replace(expression, root=root, label=relabel(expression.label))
    return replace(part, expression=expression.as_count())


def _guard_operation(node: Operation) -> Operation:
    """Return the same arithmetic, written so that it looks like no range and no list."""
    if node.sign in "÷/" and not isinstance(node.right, Group):
        return replace(node, right=Group(node.right))
    if node.sign == "−" and isinstance(node.left, Number):
        return replace(node, left=Group(node.left))
    return node
