"""The roll of a tree: which dice to throw next, and what the answers so far come to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from dicetray.mechanics.notation.tree import (
    ARITHMETIC,
    MAX_EXPLOSIONS,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    pools,
)
from dicetray.mechanics.proof import Piece
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values


@dataclass
class RolledDie:
    """One die of a term, with the extra dice that it has set off."""

    pool: Pool
    throws: list[tuple[Piece, ...]] = field(default_factory=list)  # a percentile is a pair
    dropped: bool = False

    @property
    def faces(self) -> list[int]:
        """What each throw reads."""
        sums = [sum(piece.value or 0 for piece in throw) for throw in self.throws]
        return [total or 100 for total in sums] if len(self.pool.thrown_as) > 1 else sums

    @property
    def value(self) -> int:
        return sum(self.faces)

    @property
    def explodes(self) -> bool:
        again = self.pool.explodes and len(self.throws) <= MAX_EXPLOSIONS
        return again and self.faces[-1] == self.pool.faces[-1]


class Rolled:
    """An expression's dice after some answers."""

    def __init__(self, expression: Expression, answers: Answers) -> None:
        self.expression = expression
        self.terms = [
            [RolledDie(pool) for _ in range(pool.count)] for pool in pools(expression.root)
        ]
        self.dice = [die for term in self.terms for die in term]
        self.waiting = self.dice
        for stage, answer in enumerate(answers):
            thrown = enumerate(values(answer))
            for die in self.waiting:
                pairs = zip(die.pool.thrown_as, thrown, strict=False)
                pieces = (Piece(name, "a", value, (stage, index)) for name, (index, value) in pairs)
                die.throws.append(tuple(pieces))
            self.waiting = [die for die in self.waiting if die.explodes]
        if not self.waiting:
            for term in filter(None, self.terms):
                pool = term[0].pool
                ranked = sorted(term, key=lambda die: die.value, reverse=pool.keeps_highest)
                for die in ranked[pool.kept :]:
                    die.dropped = True

    @property
    def step(self) -> Step:
        if self.waiting:
            return Throw(tuple(Die(name) for die in self.waiting for name in die.pool.thrown_as))
        return Done(self.outcome)

    @property
    def total(self) -> int:
        return _total(self.expression.root, iter(self.terms))

    @property
    def outcome(self) -> int:
        if counts := self.expression.counts:
            return sum(counts.met_by(die.value) for die in self.dice if not die.dropped)
        if tests := self.expression.tests:
            return int(tests.met_by(self.total))
        return self.total


def _total(node: Node, terms: Iterator[list[RolledDie]]) -> int:
    match node:
        case Number(value):
            return value
        case Pool():
            return sum(die.value for die in next(terms) if not die.dropped)
        case Group(inner):
            return _total(inner, terms)
        case Negative(inner):
            return -_total(inner, terms)
        case Operation(sign, left, right):
            return ARITHMETIC[sign](_total(left, terms), _total(right, terms))
