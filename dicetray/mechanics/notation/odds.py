"""The exact odds of a tree, within a budget."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

from dicetray.mechanics.notation.budget import PATIENT, QUICK, REFUSAL, Budget
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.pool_odds import Weights, bits_of, pool_hits, pool_total
from dicetray.mechanics.notation.tree import (
    ARITHMETIC,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    bounds,
)
from dicetray.mechanics.odds import Odds, sum_of_dice

_FRACTIONS_SHOWN = 100  # a forecast reduces about this many


def exact_odds(expression: Expression) -> Odds[int]:
    odds = quick_odds(expression) or _patient_odds(expression)
    if odds is None:
        raise TooCostly(REFUSAL)
    return odds


@lru_cache(maxsize=32)
def quick_odds(expression: Expression) -> Odds[int] | None:
    """The odds, if they and their forecast fit well within a frame."""
    return _within(expression, Budget(QUICK))


@lru_cache(maxsize=2)  # few, because each may take megabytes
def _patient_odds(expression: Expression) -> Odds[int] | None:
    return _within(expression, Budget(PATIENT))


def may_be_zero(node: Node) -> bool:
    """False only if it surely cannot be."""
    low, high = bounds(node)
    if not low <= 0 <= high:
        return False
    odds = quick_odds(Expression(node))
    return odds is None or 0 in odds


def _within(expression: Expression, budget: Budget) -> Odds[int] | None:
    root = expression.root
    try:
        if expression.counts and isinstance(root, Pool):
            weights = pool_hits(root, expression.counts, budget)
        else:
            weights = _total(root, budget)
        bits = bits_of(weights)
        budget.spend(6 * len(weights), bits)
        budget.spend(2 * min(_FRACTIONS_SHOWN, 4 * len(weights)), bits, bits)
    except TooCostly:
        return None
    odds, test = Odds(weights), expression.tests
    return odds.map(lambda total: int(test.met_by(total))) if test else odds


def _total(node: Node, budget: Budget) -> Weights:
    """Plain dice and numbers are summed together, by a much faster way than the other terms."""
    sizes: list[int] = []
    plus = 0
    others = []
    for sign, term in _terms(node, 1):
        budget.spend(100)
        if isinstance(term, Number):
            plus += sign * term.value
        elif isinstance(term, Operation):
            left, right = _total(term.left, budget), _total(term.right, budget)
            others.append((sign, _combine(term.sign, left, right, budget)))
        elif term.explodes or term.kept < term.count:
            others.append((sign, pool_total(term, budget)))
        else:
            # Taking away a fair die is adding one that is numbered differently.
            lowest = term.faces[0] if sign > 0 else -term.faces[-1]
            sizes += [len(term.faces)] * term.count
            plus += (lowest - 1) * term.count
    if not sizes and not plus and others and others[0][0] > 0:
        total = others.pop(0)[1]
    else:
        total = _plain_sum(sorted(sizes), plus, budget)
    for sign, weights in others:
        total = _combine("+" if sign > 0 else "−", total, weights, budget)
    return total


def _terms(node: Node, sign: int) -> Iterator[tuple[int, Number | Pool | Operation]]:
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


def _combine(sign: str, left: Weights, right: Weights, budget: Budget) -> Weights:
    left_bits, right_bits = bits_of(left), bits_of(right)
    budget.spend(len(left) * (len(right) + 8) * 3 // 2, left_bits, right_bits)
    apply = ARITHMETIC[sign]
    weights: Weights = {}
    for one, one_ways in left.items():
        known = len(weights)
        for other, other_ways in right.items():
            value = apply(one, other)
            weights[value] = weights.get(value, 0) + one_ways * other_ways
        budget.store(len(weights) - known, left_bits + right_bits)
    return weights
