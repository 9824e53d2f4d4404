"""The joint odds of a plain group's total, highest die, lowest die and counts.

The ways for all the dice to fall within a range of faces are easy to count. Those in which the
highest and the lowest are exactly that range's ends follow by taking away the narrower ranges.

To be quick, a throw's counts are packed into one number. So are the ways to reach each total,
in a slot for each, which makes adding dice a multiplication.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from itertools import accumulate, product
from math import comb, prod
from operator import mul

from dicetray.mechanics.games.evaluate import COMPARISONS
from dicetray.mechanics.games.formula import Reading
from dicetray.mechanics.notation.budget import Budget

Columns = dict[Reading, list[int]]  # each reading's value, in each distinct result
_Ways = dict[int, int]  # the packed ways, by packed counts
_COUNT_BITS = 8  # enough for a count of all the dice that the tray holds


def read_pool(
    dice: Sequence[Mapping[int, int]], wanted: Sequence[Reading], budget: Budget
) -> tuple[Columns, list[int]]:
    """The readings of each distinct result of a pool, and the number of ways to reach it.

    Each of `dice` maps a face to the number of ways to throw it.
    """
    if not dice:
        return {one: [0] for one in wanted}, [1]
    return _PoolReader(dice, wanted, budget).read()


class _PoolReader:
    """Counts the ways for one group's dice to give each result, within a budget."""

    def __init__(
        self, dice: Sequence[Mapping[int, int]], wanted: Sequence[Reading], budget: Budget
    ) -> None:
        self._wanted, self._budget, self._size = wanted, budget, len(dice)
        self._alike = Counter(tuple(die.items()) for die in dice)
        self._faces = range(min(map(min, dice)), max(map(max, dice)) + 1)
        self._kinds = {one.kind for one in wanted}
        self._slot = prod(sum(die.values()) for die in dice).bit_length() // 8 + 1  # in bytes
        counts = [one for one in wanted if one.kind == "count"]
        self._counts_of = {
            face: sum(
                COMPARISONS[one.sign](face, one.number) << _COUNT_BITS * place
                for place, one in enumerate(counts)
            )
            for face in self._faces
        }
        self._within = cache(self._count_within)
        self._powers = cache(self._list_powers)

    def read(self) -> tuple[Columns, list[int]]:
        by_high, by_low = "highest" in self._kinds, "lowest" in self._kinds
        columns: Columns = {one: [] for one in self._wanted}
        weights: list[int] = []
        for high in self._faces if by_high else self._faces[-1:]:
            for low in range(self._faces[0], high + 1) if by_low else self._faces[:1]:
                ways = dict(self._within(low, high))
                narrower = ((0, 1, -by_high), (1, 0, -by_low), (1, 1, by_high and by_low))
                for up, down, sign in narrower:
                    if sign:
                        for counts, packed in self._within(low + up, high - down).items():
                            ways[counts] += sign * packed
                for counts, packed in ways.items():
                    if packed:
                        weights += self._unpack(columns, low, high, counts, packed)
        return columns, weights

    def _count_within(self, low: int, high: int) -> _Ways:
        """The ways for every die to show a face from `low` to `high`."""
        shift = 8 * self._slot * ("total" in self._kinds)
        each = []
        for die, many in self._alike.items():
            self._budget.spend(30 + len(die))
            classes: _Ways = defaultdict(int)  # faces that count alike are one class
            for face, ways in die:
                if low <= face <= high:
                    classes[self._counts_of[face]] += ways << shift * (face - self._faces[0])
            each.append(self._share_dice(classes, many))
        return reduce(self._combine, each)

    def _share_dice(self, classes: _Ways, dice: int) -> _Ways:
        """The ways for this many alike dice to fall among the classes of face."""
        states = {(dice, 0): 1}  # by the dice that are left, and the counts so far
        for place, (own_counts, own) in enumerate(classes.items(), 1):
            powers, empty = self._powers(own, dice), _empty_bits(own)
            is_last = place == len(classes)
            before, states = states, defaultdict(int)
            steps = len(before) if is_last else sum(left + 1 for left, _ in before)
            self._pay(steps, before.values(), powers)
            for (left, counts), packed in before.items():
                skipped = _empty_bits(packed)
                for taken in (left,) if is_last else range(left + 1):
                    ways = (packed >> skipped) * comb(left, taken) * powers[taken]
                    key = left - taken, counts + taken * own_counts
                    states[key] += ways << skipped + taken * empty
        return {counts: packed for (left, counts), packed in states.items() if not left}

    def _list_powers(self, packed: int, dice: int) -> list[int]:
        """The ways for none, one and more dice to fall in a class, with no empty slots below."""
        packed >>= _empty_bits(packed)
        self._budget.spend(dice, packed.bit_length(), packed.bit_length() * dice // 2)
        return list(accumulate([packed] * dice, mul, initial=1))

    def _combine(self, one: _Ways, other: _Ways) -> _Ways:
        self._pay(len(one) * len(other), one.values(), other.values())
        ways: _Ways = defaultdict(int)
        for (counts, packed), (more, times) in product(one.items(), other.items()):
            ways[counts + more] += packed * times
        return ways

    def _pay(self, steps: int, numbers: Iterable[int], by: Iterable[int]) -> None:
        """Pay for multiplying numbers like these, which are about half as long as the longest."""
        bits = [max(each, default=0).bit_length() // 2 for each in (numbers, by)]
        self._budget.spend(steps, *bits)
        self._budget.spend(4 * steps)

    def _unpack(self, columns: Columns, low: int, high: int, counts: int, packed: int) -> list[int]:
        """Add a result to the columns for each total that is possible, and give their ways."""
        slot, skipped = self._slot, _empty_bits(packed) // (8 * self._slot)
        size = packed.bit_length() // (8 * slot) + 1
        self._budget.spend(10 + size - skipped)
        self._budget.store((size - skipped) // 4, 8 * slot)
        data = packed.to_bytes(size * slot, "little")
        starts = range(skipped * slot, size * slot, slot)
        ways = [int.from_bytes(data[start : start + slot], "little") for start in starts]
        least = self._faces[0] * self._size + skipped
        totals = [total for total, way in enumerate(ways, least) if way]
        for reading, column in columns.items():
            if reading.kind == "total":
                column += totals
            elif reading.kind == "count":
                counts, own = divmod(counts, 1 << _COUNT_BITS)
                column += [own] * len(totals)
            else:
                column += [high if reading.kind == "highest" else low] * len(totals)
        return list(filter(None, ways))


def _empty_bits(packed: int) -> int:
    """The number of zero bits below the lowest that is set."""
    return (packed & -packed).bit_length() - 1
