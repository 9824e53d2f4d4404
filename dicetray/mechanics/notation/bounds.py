"""The limits of a tree's totals, found without working out its odds."""

from fractions import Fraction
from math import ceil, prod
from typing import NamedTuple

from dicetray.mechanics.notation.tree import (
    ARITHMETIC,
    ROUNDINGS,
    Call,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Value,
)


class _Reach(NamedTuple):
    """Two numbers that no total lies outside, and one that no total's denominator exceeds."""

    low: Value
    high: Value
    denominator: int = 1


def bounds(node: Node) -> tuple[Value, Value]:
    """Two numbers that no total lies outside."""
    return _reach(node)[:2]


def _reach(node: Node) -> _Reach:
    match node:
        case Number(value):
            return _Reach(value, value)
        case Pool():
            return _Reach(node.kept * node.reach[0], node.kept * node.reach[-1])
        case Group(inner):
            return _reach(inner)
        case Negative(inner):
            low, high, denominator = _reach(inner)
            return _Reach(-high, -low, denominator)
        case Operation(sign, left, right):
            return _reach_of_operation(sign, _reach(left), _reach(right))
        case Call(name, arguments):
            lows, highs, denominators = zip(*map(_reach, arguments), strict=True)
            low, high = sorted((node.apply(*lows), node.apply(*highs)))
            if name == "abs" and lows[0] < 0 < highs[0]:
                low = 0
            return _Reach(low, high, 1 if name in ROUNDINGS else prod(denominators))


def _reach_of_operation(sign: str, left: _Reach, right: _Reach) -> _Reach:
    low, high, _ = right
    ends, denominator = [low, high], left.denominator * right.denominator
    if sign in "÷/":  # quotients are greatest where the divisor is nearest to zero
        least = Fraction(1, right.denominator)
        ends = [end for end in (low, -least, least, high) if end and low <= end <= high]
    if sign == "/":
        denominator *= ceil(max(-low, high))
    corners = [ARITHMETIC[sign](one, other) for one in left[:2] for other in ends]
    return _Reach(min(corners), max(corners), denominator)
