"""The exact odds of formulas over groups of dice, with no list of every throw.

Each group is reduced to the readings that the formulas use, and the groups are then combined.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from dicetray.mechanics.games.evaluate import evaluate
from dicetray.mechanics.games.formula import Formula, Reading, parts_of
from dicetray.mechanics.games.groups import plain_pool
from dicetray.mechanics.games.pool_readings import Columns, read_pool
from dicetray.mechanics.notation.budget import REFUSAL, Budget
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.odds import exact_odds, quick_odds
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
    pools,
)
from dicetray.mechanics.steps import Die

Faces = Sequence[int | None]  # a face for each real die that is kept, and None for each thrown


def real_dice(group: Expression) -> list[Pool]:
    """The term that each real die of a group's first throw belongs to. A d100 is two dice."""
    return [pool for pool in pools(group.root) for _ in range(pool.count * len(pool.thrown_as))]


def ways_of(
    formula: Formula,
    groups: Sequence[Expression],
    kept: Mapping[int, int],
    budget: Budget,
    quick: bool,
) -> dict[int, int]:
    """The ways to reach each value of a simplified formula. `kept` gives faces by their places."""
    readings = list(dict.fromkeys(one for one in parts_of(formula) if isinstance(one, Reading)))
    columns: Columns = {}
    weights, start = [1], 0
    for place, group in enumerate(groups):
        faces = [kept.get(start + n) for n in range(len(real_dice(group)))]
        start += len(faces)
        if not (wanted := [one for one in readings if one.group == place]):
            continue
        own, ways = _read_group(group, wanted, faces, budget, quick)
        bits = max(weights).bit_length() + max(ways).bit_length()
        budget.spend(len(weights) * len(ways) * (len(columns) + 2) // 4, bits)
        budget.store(len(weights) * len(ways) // 4, bits)
        columns = {key: [value for value in old for _ in ways] for key, old in columns.items()}
        columns |= {key: values * len(weights) for key, values in own.items()}
        weights = [before * more for before in weights for more in ways]
    budget.spend(len(weights) * (sum(1 for _ in parts_of(formula)) + 4) // 4)
    totals: dict[int, int] = {}
    for value, weight in zip(evaluate(formula, columns, range(len(weights))), weights, strict=True):
        totals[value] = totals.get(value, 0) + weight
    return {int(value): weight for value, weight in totals.items()}


def _read_group(
    group: Expression, wanted: list[Reading], faces: Faces, budget: Budget, quick: bool
) -> tuple[Columns, list[int]]:
    pool = plain_pool(group)
    if pool and any(one.kind != "total" for one in wanted):
        budget.spend(2 * pool.count * len(pool.faces))
        return read_pool(list(_ways_of_each_die(pool, iter(faces))), wanted, budget)
    if any(face is not None for face in faces):
        totals = _totals_with_kept(group, faces, budget)
    elif odds := quick_odds(group, 1) if quick else exact_odds(group):
        totals = odds.weights
    else:
        raise TooCostly(REFUSAL)
    return {wanted[0]: list(totals)}, list(totals.values())


def _ways_of_each_die(pool: Pool, faces: Iterator[int | None]) -> Iterator[Mapping[int, int]]:
    """For each die of a term, the ways to reach each value that it can count for."""
    for _ in range(pool.count):
        own = [next(faces) for _ in pool.thrown_as]
        if all(face is None for face in own):
            yield exact_odds(Expression(replace(pool, count=1, selection=None))).weights
            continue
        pairs = zip(pool.thrown_as, own, strict=True)
        shown = map(sum, product(*(Die(name).faces if f is None else (f,) for name, f in pairs)))
        yield Counter(pool.worth(face or 100 if len(own) > 1 else face) for face in shown)


def _totals_with_kept(group: Expression, faces: Faces, budget: Budget) -> dict[int, int]:
    """The ways to reach each result of any notation, when some of its dice are kept."""
    remaining = iter(faces)

    def of_term(pool: Pool) -> Mapping[Value, int]:
        score = group.counts.met_by if group.counts else int
        hands: Counter[tuple[int, ...]] = Counter({(): 1})
        for die in _ways_of_each_die(pool, remaining):
            budget.spend(8 * len(hands) * len(die))
            before, hands = hands, Counter()
            for (hand, ways), (face, more) in product(before.items(), die.items()):
                if pool.selection:
                    best = sorted((*hand, face), reverse=pool.keeps_highest)[: pool.kept]
                    hands[tuple(best)] += ways * more
                else:
                    hands[(sum(hand) + score(face),)] += ways * more
        totals: Counter[Value] = Counter()
        for hand, ways in hands.items():
            totals[sum(map(score, hand) if pool.selection else hand)] += ways
        return totals

    def of_node(node: Node) -> Mapping[Value, int]:
        match node:
            case Number(value):
                return {value: 1}
            case Pool():
                return of_term(node)
            case Group(inner):
                return of_node(inner)
            case Negative(inner):
                return {-value: ways for value, ways in of_node(inner).items()}
            case Operation(sign, left, right):
                apply, parts = ARITHMETIC[sign], [of_node(left), of_node(right)]
            case Call(name, arguments):
                apply, parts = FUNCTIONS[name], list(map(of_node, arguments))
        budget.spend(10 * prod(map(len, parts)))
        totals: Counter[Value] = Counter()
        for pairs in product(*(part.items() for part in parts)):
            totals[apply(*(value for value, _ in pairs))] += prod(ways for _, ways in pairs)
        return totals

    results: Counter[int] = Counter()
    for total, ways in of_node(group.root).items():
        results[int(group.tests.met_by(int(total)) if group.tests else total)] += ways
    return results
