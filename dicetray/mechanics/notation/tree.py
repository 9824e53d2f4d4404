"""The tree that holds an expression's meaning. It drives the roll, the odds and the words.

Labels take no part in equality, so odds that are cached by tree outlast the typing of a label.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

MAX_EXPLOSIONS = 9

Value = int | Fraction  # a fraction only inside a rounding function

ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "/": Fraction,  # division inside a rounding function
}
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "ceil": math.ceil,
    "floor": math.floor,
    "round": lambda value: (2 * value + 1) // 2,  # halves go up
    "abs": abs,
    "min": min,
    "max": max,
}
ROUNDINGS = ("ceil", "floor", "round")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "≠": operator.ne,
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
    other_end: int = 0  # how many more are dropped from the other end, as in `3d8dh1dl1`


@dataclass(frozen=True)
class Comparison:
    """The sign and number that a die or a total must meet, such as the `>=15` of `d20>=15`."""

    sign: str
    number: int

    def met_by(self, value: int) -> bool:
        return _COMPARISONS[self.sign](value, self.number)


@dataclass(frozen=True)
class Reroll:
    """A term's rule to throw a die again, once or until it is clear. Explosions come after it."""

    when: Comparison
    once: bool


@dataclass(frozen=True)
class Pool:
    """One dice term, such as `4d6kh3`."""

    count: int
    die: str  # d6, dF, d% or d100
    explodes: str = ""  # ! or !!, which add to the die; or !each, whose new dice count singly
    selection: Selection | None = None
    reroll: Reroll | None = None
    least: int | None = None  # that one die is worth
    most: int | None = None
    label: str = field(default="", compare=False)

    @property
    def faces(self) -> range:
        if self.die == "dF":
            return range(-1, 2)
        return range(1, 101 if self.die == "d%" else int(self.die[1:]) + 1)

    @property
    def reach(self) -> range:
        """From the least to the most that one die's faces can add up to."""
        throws = 1 + MAX_EXPLOSIONS * bool(self.explodes)
        return range(self.faces[0], self.faces[-1] * throws + 1)

    @property
    def limited(self) -> bool:
        return (self.least, self.most) != (None, None)

    @property
    def plain(self) -> bool:
        """Whether it is just fair dice, added up."""
        return not (self.explodes or self.reroll or self.limited or self.kept < self.count)

    def worth(self, thrown: int) -> int:
        """What a die counts for, when its faces add up to this."""
        thrown = thrown if self.least is None else max(thrown, self.least)
        return thrown if self.most is None else min(thrown, self.most)

    @property
    def thrown_as(self) -> tuple[str, ...]:
        """The real dice that stand for one die of the term."""
        return ("d10-tens", "d10-units") if len(self.faces) == 100 else (self.die,)

    @property
    def kept(self) -> int:
        if not self.selection:
            return self.count
        if self.selection.keeps:
            return self.selection.count
        return self.count - self.selection.count - self.selection.other_end

    @property
    def kept_ranks(self) -> range:
        """The places of the kept dice, in order from the highest if it `keeps_highest`."""
        first = self.selection.other_end if self.selection else 0
        return range(first, first + self.kept)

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


@dataclass(frozen=True)
class Call:
    """A function, and what is in its brackets."""

    name: str  # a key of FUNCTIONS
    arguments: tuple["Node", ...]
    kept: int = 1  # how many of its arguments a min or max adds up, as in `{d4, d8, d10}kh2`
    label: str = field(default="", compare=False)

    def apply(self, *values: Value) -> Value:
        if self.kept == 1:
            return FUNCTIONS[self.name](*values)
        return sum(sorted(values, reverse=self.name == "max")[: self.kept])


Node = Number | Pool | Group | Negative | Operation | Call


@dataclass(frozen=True)
class Expression:
    """Some arithmetic on dice, and what is read from it.

    A total; or, with a comparison, a count of the dice that meet it or a test of the total.
    """

    root: Node
    comparison: Comparison | None = None
    failures: Comparison | None = None  # each die that meets this takes one from a count
    label: str = field(default="", compare=False)

    @property
    def counts(self) -> Comparison | None:
        """What each die must meet. To count a lone die is to test it, which reads better."""
        root, comparison = self.root, self.comparison
        if not (comparison and isinstance(root, Pool)):
            return None
        if root.explodes == "!each":
            return comparison if comparison.number in root.faces else None
        return comparison if root.kept != 1 and comparison.number in root.reach else None

    @property
    def tests(self) -> Comparison | None:
        """What the total must meet."""
        return None if self.counts else self.comparison

    def as_test(self) -> "Expression":
        """This expression, with its comparison made of the total and not of each die."""
        return replace(self, root=Group(self.root)) if self.counts else self

    @property
    def says_hits(self) -> bool:
        """Whether a label makes it plain that dice are counted."""
        labels = f"{self.label} {self.root.label if isinstance(self.root, Pool) else ''}"
        return bool(re.search(r"\b(hits|successes)\b", labels, re.I))

    def as_count(self) -> "Expression":
        """This expression, labelled so that a count cannot be taken for a test of the total."""
        if not self.counts or self.says_hits:
            return self
        return replace(self, label=f"{self.label} hits".lstrip())

    def score(self, value: int) -> int:
        """Return what a die of this value adds to the count."""
        hit, failed = (bool(rule and rule.met_by(value)) for rule in (self.counts, self.failures))
        return hit - failed


@dataclass(frozen=True)
class Part:
    """One expression of a list, and the N of `N#` if it is repeated."""

    expression: Expression
    repeats: int | None = None
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # in the plain text

    @property
    def times(self) -> int:
        return self.repeats or 1


Line = tuple[Part, ...]


def nodes(node: Node) -> Iterator[Node]:
    """Yield the node and all that is inside it, from left to right."""
    yield node
    match node:
        case Group(inner) | Negative(inner):
            yield from nodes(inner)
        case Operation(_, left, right):
            yield from nodes(left)
            yield from nodes(right)
        case Call(_, arguments):
            for argument in arguments:
                yield from nodes(argument)


def map_nodes(node: Node, change: Callable[[Node], Node]) -> Node:
    """Return the tree with each node changed, from the outside in."""
    changed = change(node)
    match changed:
        case Group(inner) | Negative(inner):
            return replace(changed, inner=map_nodes(inner, change))
        case Operation(sign, left, right):
            return Operation(sign, map_nodes(left, change), map_nodes(right, change))
        case Call(_, arguments):
            return replace(changed, arguments=tuple(map_nodes(one, change) for one in arguments))
    return changed


def pools(node: Node) -> Iterator[Pool]:
    """The dice terms, from left to right."""
    return (one for one in nodes(node) if isinstance(one, Pool))
