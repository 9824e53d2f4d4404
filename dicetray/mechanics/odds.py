"""Exact odds: whole-number weights over outcomes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from numbers import Rational
from operator import sub
from typing import Generic, TypeVar

from dicetray.mechanics.errors import wrong_type

Outcome = int | str
T = TypeVar("T", bound=Outcome)
U = TypeVar("U", bound=Outcome)


class Odds(Mapping[T, Fraction], Generic[T]):
    """A read-only mapping from each possible outcome, in order, to its exact chance.

    >>> odds = Odds({1: 1, 2: 3})
    >>> odds[2], odds.chance(lambda outcome: outcome > 2)
    (Fraction(3, 4), Fraction(0, 1))
    """

    def __init__(self, weights: Mapping[T, int]) -> None:
        try:
            self._weights = {outcome: ways for outcome, ways in sorted(weights.items()) if ways}
            self._total = sum(self._weights.values())
            exact = isinstance(self._total, Rational)
        except (AttributeError, TypeError):
            exact = False
        if not exact:
            wanted = "a mapping from outcomes of one type to whole numbers"
            raise wrong_type("The weights", wanted, weights, "Odds({1: 1, 2: 3})")

    def __hash__(self) -> int:
        # By the chances, as equality is: weights in the same proportion are the same odds.
        return hash(frozenset(self.items()))

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self._weights[outcome], self._total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"Odds({self._weights})"

    @property
    def weights(self) -> dict[T, int]:
        """Whole numbers in proportion to the chances."""
        return dict(self._weights)

    def chance(self, test: Callable[[T], bool]) -> Fraction:
        """The chance of an outcome that passes the test."""
        ways = sum(ways for outcome, ways in self._weights.items() if test(outcome))
        return Fraction(ways, self._total)

    def map(self, meaning: Callable[[T], U]) -> "Odds[U]":
        """The odds of what `meaning` makes of each outcome, with equal results merged."""
        weights: dict[U, int] = {}
        for outcome, ways in self._weights.items():
            meant = meaning(outcome)
            weights[meant] = weights.get(meant, 0) + ways
        return Odds(weights)

    def mean(self: "Odds[int]") -> Fraction:
        """The exact mean of outcomes that are numbers."""
        return Fraction(sum(value * ways for value, ways in self._weights.items()), self._total)


def odds_of_wins(chances: Iterable[Fraction]) -> Odds[int]:
    """The odds of each number of successes, among independent events with these chances."""
    ways = [1]
    for yes, total in (chance.as_integer_ratio() for chance in chances):
        ways = [a * (total - yes) + b * yes for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    return Odds(dict(enumerate(ways)))


def sum_of_dice(sizes: Iterable[int], plus: int = 0) -> Odds[int]:
    """The odds of each total of fair dice that are numbered from 1, plus a number.

    Adding a die is a sliding sum: linear in the range, where a general convolution is not.
    """
    ways, lowest = [1], plus
    for size in sizes:
        running = list(accumulate(ways + [0] * (size - 1)))
        ways = running[:size] + list(map(sub, running[size:], running))
        lowest += 1
    return Odds(dict(enumerate(ways, lowest)))
