"""The exact odds of one dice term: exploding, keeping and counting."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import comb

from dicetray.mechanics.notation.budget import Budget
from dicetray.mechanics.notation.tree import MAX_EXPLOSIONS, Comparison, Expression, Pool

Weights = dict[int, int]


def bits_of(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def pool_total(pool: Pool, budget: Budget) -> Weights:
    """The total of the kept dice."""
    if not pool.kept:
        return {0: 1}
    die = _one_die(pool, budget)
    if pool.count == 1:
        return die
    if pool.kept == pool.count:
        return sum_of(die, pool.count, budget)
    if pool.kept_ranks.start:
        return _by_rank(pool, lambda value: value, budget)
    if pool.keeps_highest:
        return _highest(die, pool.count, pool.kept, budget)
    return _mirror(_highest(_mirror(die), pool.count, pool.kept, budget))


def pool_count(pool: Pool, expression: Expression, budget: Budget) -> Weights:
    """Return the count of the kept dice that hit, less any that are failures."""
    assert expression.counts
    if expression.failures or pool.kept_ranks.start:
        return _by_rank(pool, expression.score, budget)
    return _hits(pool, expression.counts, budget)


def _by_rank(pool: Pool, score: Callable[[int], int], budget: Budget) -> Weights:
    """Return the sum of the kept dice's scores, by dealing out the dice one value at a time."""
    die, kept = _one_die(pool, budget), pool.kept_ranks
    bits = _bits_of_all(die, pool.count)
    dealt = Counter({(0, 0): 1})  # by the number of dice dealt, and their score
    for value in sorted(die, reverse=pool.keeps_highest):
        budget.spend(12 * len(dealt) * (pool.count + 1), bits // 2, bits // 2)
        before, dealt = dealt, Counter()
        for (dice, total), ways in before.items():
            for more in range(pool.count - dice + 1):
                counted = max(min(dice + more, kept.stop) - max(dice, kept.start), 0)
                choices = comb(pool.count - dice, more) * die[value] ** more
                dealt[dice + more, total + counted * score(value)] += ways * choices
    return {total: ways for (dice, total), ways in dealt.items() if dice == pool.count}


def _hits(pool: Pool, comparison: Comparison, budget: Budget) -> Weights:
    """How many of the kept dice meet the comparison."""
    if pool.explodes == "!each":
        return sum_of(_hits_of_one_die(pool, comparison, budget), pool.count, budget)
    if comparison.sign == "≠":  # what follows needs the hits to be one run of values
        equal = _hits(pool, replace(comparison, sign="="), budget)
        return {pool.kept - hits: ways for hits, ways in equal.items()}
    die = _one_die(pool, budget)
    dice, bits = pool.count, _bits_of_all(die, pool.count)
    # A miss matters only if it is kept ahead of a hit, and so can crowd one out.
    ahead = hit = behind = 0
    for value in sorted(die, reverse=pool.keeps_highest):
        if comparison.met_by(value):
            hit += die[value]
        elif hit or pool.kept == dice:
            behind += die[value]
        else:
            ahead += die[value]
    budget.store(pool.kept + 1, bits)
    weights = dict.fromkeys(range(pool.kept + 1), 0)
    for crowding in range(dice + 1 if ahead else 1):
        rest, room = dice - crowding, max(pool.kept - crowding, 0)
        budget.spend(8 * (rest + 1), bits // 3, bits // 3)
        ways = comb(dice, crowding) * ahead**crowding
        for hits in range(rest + 1):
            weights[min(hits, room)] += (
                ways * comb(rest, hits) * hit**hits * behind ** (rest - hits)
            )
    return weights


def _bits_of_all(die: Weights, dice: int) -> int:
    """The size of the number of ways in which that many dice can fall."""
    ways: int = sum(die.values()) ** dice
    return ways.bit_length()


def _die_endings(pool: Pool, budget: Budget) -> Iterator[tuple[int, int, int]]:
    """Each way for one die to end: how often it exploded, its last face, and the weight."""
    faces, reroll = pool.faces, pool.reroll
    budget.store(len(pool.reach), 0)
    first = dict.fromkeys(faces, 1)
    if reroll:
        again = sum(map(reroll.when.met_by, faces))
        stands, lands = (len(faces), again) if reroll.once else (1, 0)
        first = {face: lands + stands * (not reroll.when.met_by(face)) for face in faces}
    most = MAX_EXPLOSIONS if pool.explodes else 0
    for explosions in range(most + 1):
        ways = len(faces) ** (most - explosions)
        for face in faces if explosions == most else faces[:-1]:
            if opening := first[faces[-1] if explosions else face]:
                yield explosions, face, opening * ways


def _one_die(pool: Pool, budget: Budget) -> Weights:
    weights: Weights = {}
    top = pool.faces[-1]
    for explosions, face, ways in _die_endings(pool, budget):
        value = pool.worth(explosions * top + face)
        weights[value] = weights.get(value, 0) + ways
    return weights


def _hits_of_one_die(pool: Pool, comparison: Comparison, budget: Budget) -> Weights:
    weights: Weights = {}
    top_hits = comparison.met_by(pool.faces[-1])
    for explosions, face, ways in _die_endings(pool, budget):
        hits = explosions * top_hits + comparison.met_by(face)
        weights[hits] = weights.get(hits, 0) + ways
    return weights


def _mirror(weights: Weights) -> Weights:
    return {-value: ways for value, ways in weights.items()}


def sum_of(die: Weights, dice: int, budget: Budget) -> Weights:
    """Raise the die's polynomial to a power by J. C. P. Miller's recurrence: one pass in all."""
    low = min(die)
    steps = [(value - low, ways) for value, ways in die.items() if value > low]
    size, bits = dice * (max(die) - low) + 1, _bits_of_all(die, dice)
    budget.store(size, bits)
    budget.spend(2 * size * len(die), bits, bits_of(die))
    totals = [die[low] ** dice]
    for index in range(1, size):
        mixed = sum(
            ((dice + 1) * step - index) * ways * totals[index - step]
            for step, ways in steps
            if step <= index
        )
        totals.append(mixed // (index * die[low]))
    return {total: ways for total, ways in enumerate(totals, dice * low) if ways}


def _highest(die: Weights, dice: int, kept: int, budget: Budget) -> Weights:
    """The total of the highest dice, taking each value in turn as the lowest that is kept.

    Fewer than `kept` dice lie above that value, and their excess over it is a power of one
    polynomial. Polynomials are packed into whole numbers, a slot for each coefficient, so that
    Python's own multiplication does the convolving.
    """
    low, high, dropped = min(die), max(die), dice - kept
    size, slot_bytes = kept * (high - low) + 1, _bits_of_all(die, dice) // 8 + 1
    slot = 8 * slot_bytes
    budget.store(size, slot)
    for value in die:
        width = (high - value) * slot if kept > 1 else 0
        budget.spend((kept - 1) * (kept - 2) // 2, width, width)
        budget.spend(kept, width, slot)
        budget.spend(6 * kept, slot // 2, slot // 2)
        budget.spend(1, size * slot)
    packed = from_here = 0
    below, previous = sum(die.values()), high
    for value in sorted(die, reverse=True):
        here, below = die[value], below - die[value]
        excess = from_here << (previous - value) * slot
        # `rest` counts the throws of the dice not above `value` in which few enough lie below it.
        rest, crowded, totals = (here + below) ** dropped, below ** (dropped + 1), 0
        for others in range(dropped, dice):
            rest = (here + below) * rest - comb(others, dropped) * crowded
            crowded *= here
            totals = totals * excess + comb(dice, others + 1) * rest
        packed += totals << kept * (value - low) * slot
        from_here, previous = excess + here, value
    raw = packed.to_bytes(size * slot_bytes, "little")
    slots = (raw[start : start + slot_bytes] for start in range(0, len(raw), slot_bytes))
    weights = enumerate((int.from_bytes(part, "little") for part in slots), kept * low)
    return {total: ways for total, ways in weights if ways}
