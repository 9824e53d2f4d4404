"""The roll of a line: which dice to throw next, and what the answers so far come to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from dicetray.mechanics.notation.tree import (
    ARITHMETIC,
    MAX_EXPLOSIONS,
    Call,
    Expression,
    Group,
    Line,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Value,
    pools,
)
from dicetray.mechanics.proof import Piece
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values


@dataclass
class RolledDie:
    """One die of a term, with its rerolls and the extra dice that it has set off."""

    pool: Pool
    throws: list[tuple[Piece, ...]] = field(default_factory=list)  # a percentile is a pair
    rerolled: list[int] = field(default_factory=list)  # what its first throws read, in vain
    faces: list[int] = field(default_factory=list)  # what the other throws read
    dropped: bool = False

    def land(self, pieces: tuple[Piece, ...]) -> None:
        self.throws.append(pieces)
        face, reroll = sum(piece.value or 0 for piece in pieces), self.pool.reroll
        face = face or 100 if len(pieces) > 1 else face
        spent = self.faces or (reroll and reroll.once and self.rerolled)
        again = reroll and not spent and reroll.when.met_by(face)
        (self.rerolled if again else self.faces).append(face)

    @property
    def value(self) -> int:
        return self.pool.worth(sum(self.faces))

    @property
    def scores(self) -> list[int]:
        """What a count looks at."""
        return self.faces if self.pool.explodes == "!each" else [self.value]

    @property
    def explodes(self) -> bool:
        again = bool(self.pool.explodes) and 0 < len(self.faces) <= MAX_EXPLOSIONS
        return again and self.faces[-1] == self.pool.faces[-1]


class Rolled:
    """One expression's dice, once. It is `settled` when no die of the whole line is waiting."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.terms = [
            [RolledDie(pool) for _ in range(pool.count)] for pool in pools(expression.root)
        ]
        self.dice = [die for term in self.terms for die in term]
        self.settled = False

    def settle(self) -> None:
        self.settled = True
        for term in filter(None, self.terms):
            pool = term[0].pool
            ranked = sorted(term, key=lambda die: die.value, reverse=pool.keeps_highest)
            for rank, die in enumerate(ranked):
                die.dropped = rank not in pool.kept_ranks

    @property
    def scores(self) -> list[int]:
        return [score for die in self.dice if not die.dropped for score in die.scores]

    @property
    def total(self) -> int:
        return int(_total(self.expression.root, iter(self.terms)))

    @property
    def outcome(self) -> int:
        if self.expression.counts:
            return sum(map(self.expression.score, self.scores))
        if tests := self.expression.tests:
            return int(tests.met_by(self.total))
        return self.total


class RolledLine:
    """A line's dice after some answers. A part has a `Rolled` for each time that it is rolled."""

    def __init__(self, line: Line, answers: Answers) -> None:
        self.line = line
        self.parts = [[Rolled(part.expression) for _ in range(part.times)] for part in line]
        everything = [rolled for part in self.parts for rolled in part]
        self.waiting = [die for rolled in everything for die in rolled.dice]
        for stage, answer in enumerate(answers):
            thrown = enumerate(values(answer))
            for die in self.waiting:
                pairs = zip(die.pool.thrown_as, thrown, strict=False)
                die.land(tuple(Piece(name, "a", value, (stage, n)) for name, (n, value) in pairs))
            self.waiting = [die for die in self.waiting if die.explodes or not die.faces]
        if not self.waiting:
            for rolled in everything:
                rolled.settle()

    @property
    def outcomes(self) -> list[int]:
        """The outcome of each part. The first is the outcome of the line."""
        return [sum(rolled.outcome for rolled in part) for part in self.parts]

    @property
    def step(self) -> Step:
        if self.waiting:
            return Throw(tuple(Die(name) for die in self.waiting for name in die.pool.thrown_as))
        return Done(self.outcomes[0])


def _total(node: Node, terms: Iterator[list[RolledDie]]) -> Value:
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
        case Call(_, arguments):
            return node.apply(*(_total(argument, terms) for argument in arguments))
