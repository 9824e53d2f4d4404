"""The edits that suggestions make to a tree, and the writing of it back into its line."""

from collections.abc import Callable
from dataclasses import replace

from dicetray.mechanics.notation.outline import PREFIX, unlabelled
from dicetray.mechanics.notation.tree import Call, Group, Negative, Node, Operation, Part, Pool
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.notation.writing import labelled

START = rf"^(?:{PREFIX})?\s*"


def bare_text(typed: Typed, span: Span) -> str:
    """The part's plain text, in its place, without its repeat, its tags or its comment."""
    return unlabelled(typed.only(span).plain)


def rewritten(typed: Typed, span: Span, part: Part) -> str:
    """The line, with this part in place of the one that was there."""
    text = labelled(part, last=span[1] == len(typed.plain))
    return typed.edited(span, " " * bool(span[0]) + text)


def bracketed(node: Node) -> Node:
    return Group(node) if isinstance(node, Operation) else node


def with_pools(node: Node, change: Callable[[Pool], Node]) -> Node:
    """The tree with each dice term changed, from left to right."""
    match node:
        case Pool():
            return change(node)
        case Group(inner) | Negative(inner):
            return replace(node, inner=with_pools(inner, change))
        case Operation(sign, left, right):
            return Operation(sign, with_pools(left, change), with_pools(right, change))
        case Call(_, arguments):
            return replace(node, arguments=tuple(with_pools(one, change) for one in arguments))
        case _:
            return node
