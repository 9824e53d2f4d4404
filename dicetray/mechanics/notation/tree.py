"""The tree that holds an expression's meaning. It drives the roll, the odds and the words.

Labels take no part in equality, so odds that are cached by tree outlast the typing of a label.
"""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

MAX_EXPLOSIONS = 9

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True)
class Number:
    """A plain number, such as the 3 of `2d6+3`."""

    value: int
    label: str = field(default="", compare=False)


@dataclass(frozen=True)
class Selection:
    """A term's rule to keep, or drop, this many of its highest or lowest dice."""

    keeps: bool
    highest: bool
    count: int


@dataclass(frozen=True)
class Pool:
    """One dice term, such as `4d6kh3`."""

    count: int
    die: str  # d6, dF, d% or d100
    explodes: bool = False
    selection: Selection | None = None
    label: str = field(default="", compare=False)

    @property
    def faces(self) -> range:
        if self.die == "dF":
            return range(-1, 2)
        return range(1, 101 if self.die == "d%" else int(self.die[1:]) + 1)

    @property
    def reach(self) -> range:
        """From the least to the most that one die can be worth."""
        throws = 1 + MAX_EXPLOSIONS * self.explodes
        return range(self.faces[0], self.faces[-1] * throws + 1)

    @property
    def thrown_as(self) -> tuple[str, ...]:
        """The real dice that stand for one die of the term."""
        return ("d10-tens", "d10-units") if len(self.faces) == 100 else (self.die,)

    @property
    def kept(self) -> int:
        if not self.selection:
            return self.count
        return self.selection.count if self.selection.keeps else self.count - self.selection.count

    @property
    def keeps_highest(self) -> bool:
        return not self.selection or self.selection.keeps == self.selection.highest


@dataclass(frozen=True)
class Group:
    """A part of an expression in brackets."""

    inner: "Node"
    label: str = field(default="", compare=False)


@dataclass(frozen=True)
class Negative:
    """A part of an expression with a minus sign before it."""

    inner: "Node"


@dataclass(frozen=True)
class Operation:
    """Two parts of an expression, added, subtracted, multiplied or divided."""

    sign: str  # a key of ARITHMETIC
    left: "Node"
    right: "Node"


Node = Number | Pool | Group | Negative | Operation


@dataclass(frozen=True)
class Comparison:
    """The sign and number that a die or a total must meet, such as the `>=15` of `d20>=15`."""

    sign: str
    number: int

    def met_by(self, value: int) -> bool:
        return _COMPARISONS[self.sign](value, self.number)


@dataclass(frozen=True)
class Expression:
    """The meaning of a whole line of notation.

    A total; or, with a comparison, a count of the dice that meet it or a test of the total.
    """

    root: Node
    comparison: Comparison | None = None
    label: str = field(default="", compare=False)

    @property
    def counts(self) -> Comparison | None:
        """What each die must meet. To count a lone die is to test it, which reads better."""
        root, comparison = self.root, self.comparison
        if comparison and isinstance(root, Pool) and root.kept != 1:
            return comparison if comparison.number in root.reach else None
        return None

    @property
    def tests(self) -> Comparison | None:
        """What the total must meet."""
        return None if self.counts else self.comparison


def pools(node: Node) -> Iterator[Pool]:
    """The dice terms, from left to right."""
    match node:
        case Pool():
            yield node
        case Group(inner) | Negative(inner):
            yield from pools(inner)
        case Operation(_, left, right):
            yield from pools(left)
            yield from pools(right)


def bounds(node: Node) -> tuple[int, int]:
    """Two numbers that no total lies outside."""
    match node:
        case Number(value):
            return value, value
        case Pool():
            return node.kept * node.reach[0], node.kept * node.reach[-1]
        case Group(inner):
            return bounds(inner)
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Operation(sign, left, right):
            low, high = bounds(right)
            ends = [low, high]
            if sign == "÷":  # quotients are greatest where the divisor is nearest to zero
                ends = [end for end in (low, -1, 1, high) if end and low <= end <= high]
            corners = [ARITHMETIC[sign](one, other) for one in bounds(left) for other in ends]
            return min(corners), max(corners)
