"""The exact odds of a tree, within a budget."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import gcd, prod
from typing import Any

from dicetray.mechanics.notation.bounds import bounds
from dicetray.mechanics.notation.budget import PATIENT, QUICK, REFUSAL, Budget
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.pool_odds import bits_of, pool_count, pool_total, sum_of
from dicetray.mechanics.notation.tree import (
    ARITHMETIC,
    FUNCTIONS,
    Call,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Value,
)
from dicetray.mechanics.odds import Odds, sum_of_dice

Weights = dict[Any, int]  # by whole numbers, or by fractions inside a rounding function

_FRACTIONS_SHOWN = 100  # a forecast reduces about this many
_FRACTION_STEPS = 20  # arithmetic on fractions is about this much slower
_SPARSE = 8  # totals are sparse if under one in this many of those in their range can happen


def exact_odds(expression: Expression, times: int = 1, share: int = 1) -> Odds[int]:
    """The odds of the sum of that many outcomes, on a budget that is split `share` ways."""
    odds = quick_odds(expression, times) or _patient_odds(expression, times, share)
    if odds is None:
        raise TooCostly(REFUSAL)
    return odds


@lru_cache(maxsize=32)
def quick_odds(expression: Expression, times: int) -> Odds[int] | None:
    """The odds, if they and their forecast fit well within a frame."""
    return _odds_within(expression, times, Budget(QUICK))


@lru_cache(maxsize=2)  # few, because each may take megabytes
def _patient_odds(expression: Expression, times: int, share: int) -> Odds[int] | None:
    return _odds_within(expression, times, Budget(PATIENT // share))


def may_be_zero(node: Node) -> bool:
    """Whether the node's total can be zero. True if that would be slow to find out."""
    low, high = bounds(node)
    if not low <= 0 <= high:
        return False
    odds = quick_odds(Expression(node), 1)
    return odds is None or 0 in odds


def _odds_within(expression: Expression, times: int, budget: Budget) -> Odds[int] | None:
    root, test = expression.root, expression.tests
    try:
        if expression.counts and isinstance(root, Pool):
            weights = _sum_of_repeats(pool_count(root, expression, budget), times, budget)
        else:
            weights = _total(root, budget, 1 if test else times)
        bits = bits_of(weights)
        budget.spend(6 * len(weights), bits)
        budget.spend(2 * min(_FRACTIONS_SHOWN, 4 * len(weights)), bits, bits)
        if not test:
            return Odds(weights)
        passes = Odds(weights).map(lambda total: int(test.met_by(total)))
        return Odds(_sum_of_repeats(passes.weights, times, budget))
    except TooCostly:
        return None


def _total(node: Node, budget: Budget, times: int = 1) -> Weights:
    """The weights of a node's totals. Plain dice and numbers are summed in a much faster way."""
    sizes: list[int] = []
    plus = 0
    others = []
    for sign, term in _terms(node, 1):
        budget.spend(100)
        if isinstance(term, Number):
            plus += sign * term.value
        elif isinstance(term, Pool) and term.plain:
            # Taking away a fair die is adding one that is numbered differently.
            lowest = term.faces[0] if sign > 0 else -term.faces[-1]
            sizes += [len(term.faces)] * term.count
            plus += (lowest - 1) * term.count
        else:
            others.append((sign, _sum_of_repeats(_other_term(term, budget), times, budget)))
    if not sizes and not plus and others and others[0][0] > 0:
        total = others.pop(0)[1]
    else:
        total = _plain_sum(sorted(sizes * times), plus * times, budget)
    for sign, weights in others:
        total = _combine(ARITHMETIC["+" if sign > 0 else "−"], total, weights, budget)
    return total


def _other_term(term: Pool | Operation | Call, budget: Budget) -> Weights:
    if isinstance(term, Pool):
        return pool_total(term, budget)
    if isinstance(term, Operation):
        left, right = _total(term.left, budget), _total(term.right, budget)
        return _combine(ARITHMETIC[term.sign], left, right, budget)
    function = FUNCTIONS[term.name]
    weights, *others = (_total(argument, budget) for argument in term.arguments)
    if not others:
        return _combine(lambda _, value: function(value), {0: 1}, weights, budget)
    if term.kept > 1:
        return _best_few(term, [weights, *others], budget)
    for other in others:
        weights = _extreme(weights, other, term.name == "max", budget)
    return weights


def _best_few(call: Call, totals: list[Weights], budget: Budget) -> Weights:
    """Return the sum of the highest or lowest few totals, by keeping each set of leaders."""
    leaders: Counter[tuple[Value, ...]] = Counter({(): 1})
    bits = sum(map(bits_of, totals))
    for weights in totals:
        cost = (8 + call.kept) * (_FRACTION_STEPS if _fractional(*totals) else 1)
        budget.spend(cost * len(leaders) * len(weights), bits)
        before, leaders = leaders, Counter()
        for kept, ways in before.items():
            for value, value_ways in weights.items():
                best = sorted((*kept, value), reverse=call.name == "max")[: call.kept]
                leaders[tuple(best)] += ways * value_ways
    sums: Counter[Value] = Counter()
    for kept, ways in leaders.items():
        sums[sum(kept)] += ways
    return dict(sums)


def _extreme(left: Weights, right: Weights, highest: bool, budget: Budget) -> Weights:
    """The higher or lower of two totals, from the ways in which neither passes each value."""
    values, bits = left.keys() | right.keys(), (bits_of(left), bits_of(right))
    budget.spend(3 * len(values) * (_FRACTION_STEPS if _fractional(left, right) else 1), *bits)
    budget.store(len(values), sum(bits))
    weights: Weights = {}
    left_ways = right_ways = before = 0
    for value in sorted(values, reverse=not highest):
        left_ways, right_ways = left_ways + left.get(value, 0), right_ways + right.get(value, 0)
        if (within := left_ways * right_ways) > before:
            weights[value], before = within - before, within
    return weights


def _sum_of_repeats(weights: Weights, times: int, budget: Budget) -> Weights:
    """The sum of that many such totals."""
    if times == 1:
        return weights
    common = gcd(*weights.values())
    weights = {total: ways // common for total, ways in weights.items() if ways}
    low = min(weights)
    stride = gcd(*(total - low for total in weights)) or 1
    if max(weights) - low > _SPARSE * stride * len(weights):
        totals = weights
        for _ in range(times - 1):
            totals = _combine(ARITHMETIC["+"], totals, weights, budget)
        return totals
    steps = {(total - low) // stride: ways for total, ways in weights.items()}
    return {
        low * times + step * stride: ways for step, ways in sum_of(steps, times, budget).items()
    }


def _terms(node: Node, sign: int) -> Iterator[tuple[int, Number | Pool | Operation | Call]]:
    """What is added (1) and taken away (−1)."""
    match node:
        case Group(inner):
            yield from _terms(inner, sign)
        case Negative(inner):
            yield from _terms(inner, -sign)
        case Operation("+" | "−", left, right):
            yield from _terms(left, sign)
            yield from _terms(right, sign if node.sign == "+" else -sign)
        case _:
            yield sign, node


def _plain_sum(sizes: list[int], plus: int, budget: Budget) -> Weights:
    bits, outcomes, steps = prod(sizes).bit_length(), 1, 0
    for size in sizes:
        outcomes += size - 1
        steps += outcomes
    budget.store(outcomes, 3 * bits)  # a sliding sum holds three rows at once
    budget.spend(steps * 2 // 3, 2 * bits)
    return sum_of_dice(sizes, plus).weights


def _fractional(*totals: Weights) -> bool:
    return not all(isinstance(total, int) for weights in totals for total in weights)


def _combine(
    apply: Callable[[Value, Value], Value], left: Weights, right: Weights, budget: Budget
) -> Weights:
    left_bits, right_bits = bits_of(left), bits_of(right)
    budget.spend(len(left) * (len(right) + 8) * 3 // 2, left_bits, right_bits)
    if apply is ARITHMETIC["/"] or _fractional(left, right):
        budget.spend(len(left) * len(right) * _FRACTION_STEPS)
    weights: Weights = {}
    for one, one_ways in left.items():
        known = len(weights)
        for other, other_ways in right.items():
            value = apply(one, other)
            weights[value] = weights.get(value, 0) + one_ways * other_ways
        budget.store(len(weights) - known, left_bits + right_bits)
    return weights
