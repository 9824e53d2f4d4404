"""The pools method, which is Donjon as published: a d20 per DP, compared from the highest down.

Let m be the loser's highest die that is not set aside. The successes are then exactly the winner's
s dice above m, and the loser's t < s dice above m equal the top t of those. The ways for that to
happen do not depend on the pools' sizes, so one table, `_matched`, serves every contest.

The table grows by one face at a time, a new lowest one. Either the two hands first differ on that
face (`_differ_on_lowest`), or they differed higher up, and any of the winner's dice may show it
(`_with_spare_face`). The first takes one step for each entry, and the second only additions.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate, pairwise, repeat, starmap
from math import ceil, comb
from operator import add, mul
from typing import Literal

from dicetray.mechanics.contest.method import Hands, Method, Pair, Ruling
from dicetray.mechanics.proof import Piece, highest_first
from dicetray.mechanics.words import count

FACES = 20
_ORDER: Literal["little"] = "little"  # so that rows of any length line up
_SIZE_STEP = 10  # tables come in few sizes, so that one serves many contests
_QUICK_DP = 31  # the table below this fills in about a frame

_Triangle = list[list[int]]  # [s][t], for t < s

# The caches below are bounded by the limit of 100 DP.


@cache
def _choose(n: int) -> list[int]:
    return [comb(n, k) for k in range(n + 1)]


@cache
def _powers(n: int) -> list[int]:
    return [faces**n for faces in range(FACES + 1)]


@cache
def _identical(size: int) -> list[list[int]]:
    """[k - 1][n]: the ways for two hands of n dice to be the same, with k faces."""
    picks = [[ways**2 for ways in _choose(n)] for n in range(size)]
    same = [[1] * size]
    while len(same) < FACES - 1:
        same.append([sum(map(mul, row, same[-1])) for row in picks])
    return same


def _differ_on_lowest(identical: list[int]) -> _Triangle:
    """The ways for hands of s and t dice to be the same but for the lowest face.

    That is the sum over j of C(s, j) C(t, j) times the ways for j dice each to be the same on the
    higher faces. Each term obeys (s - t) f(s, t) = s f(s - 1, t) - t f(s, t - 1), so the sum does.
    """
    rows: _Triangle = [[]]
    for s, same in enumerate(identical, 1):
        ways = 0
        above = enumerate([*rows[-1], same])
        rows.append([ways := (s * fewer - t * ways) // (s - t) for t, fewer in above])
    return rows


def _with_spare_face(rows: _Triangle, faces: int) -> Iterator[Iterator[int]]:
    """Row s becomes the sum over j of C(s, j) times row j, by adding as in Pascal's triangle.

    A row is packed into one number, with a slot for each t, so that one addition serves them all.
    """
    size = len(rows) - 1
    widths = [(faces ** (size + t)).bit_length() // 8 + 1 for t in range(size)]
    ends = [0, *accumulate(widths)]
    slots = list(starmap(slice, pairwise(ends)))
    edge: list[int] = []
    for s, row in enumerate(rows):
        packed = b"".join(map(int.to_bytes, row, widths, repeat(_ORDER)))
        edge = list(accumulate(edge, initial=int.from_bytes(packed, _ORDER)))
        sums = edge[-1].to_bytes(ends[s], _ORDER)
        yield map(int.from_bytes, map(sums.__getitem__, slots[:s]), repeat(_ORDER))


@cache
def _matched(size: int) -> list[_Triangle]:
    """[k - 1][s][t]: the ways for t dice to equal the top t of s other dice, all with k faces.

    It stops one face short, since `_run_out` needs only one entry of the last and dearest table.
    """
    tables: list[_Triangle] = []
    for faces, identical in enumerate(_identical(size), 1):
        rows = _differ_on_lowest(identical)
        if tables:
            higher = _with_spare_face(tables[-1], faces)
            rows = [list(map(add, *pair)) for pair in zip(rows, higher, strict=True)]
        tables.append(rows)
    return tables


@cache
def _loser_ways(loser: int, most: int, size: int) -> list[tuple[int, ...]]:
    """[s][m - 1]: the ways for the winner's s scoring dice and all the loser's, for s to `most`."""
    columns = []
    for m in range(1, FACES):
        # Set t dice aside, and let the highest of the rest be m.
        beaten = [
            _choose(loser)[n] * (_powers(n)[m] - _powers(n)[m - 1]) for n in range(loser, 0, -1)
        ]
        rows = _matched(size)[FACES - m - 1][: most + 1]
        columns.append([sum(map(mul, beaten, row)) for row in rows])
    return list(zip(*columns, strict=True))


def _run_out(winner: int, loser: int, size: int) -> int:
    """The ways for all the loser's dice to be set aside."""
    picks, higher = _choose(winner), _matched(size)[-1]
    on_lowest = sum(map(mul, map(mul, picks, _choose(loser)), _identical(size)[-1]))
    return on_lowest + sum(picks[s] * higher[s][loser] for s in range(loser + 1, winner + 1))


def _round_up(dice: int) -> int:
    return _SIZE_STEP * ceil(dice / _SIZE_STEP)


@lru_cache(maxsize=256)  # a forecast's notes and a chain ask for the same contests again
def _wins(winner: int, loser: int) -> dict[int, int]:
    """The ways for the pool of `winner` dice to win, by each number of successes."""
    size = _round_up(max(winner, loser))
    scoring = _loser_ways(loser, _round_up(winner), size)
    ways = {
        s: _choose(winner)[s] * sum(map(mul, scoring[s], _powers(winner - s)[1:]))
        for s in range(1, winner + 1)
    }
    if winner > loser:
        ways[winner] += _run_out(winner, loser, size)
    return ways


def _mark_dice(hand: list[Piece], tied: int, scoring: int) -> list[Piece]:
    """The hand with its first dice marked as tied, the next as scoring, and the rest as dim."""
    return [
        replace(piece, mark="tied" if place < tied else "lit" if place < scoring else "dim")
        for place, piece in enumerate(hand)
    ]


class Pools(Method):
    """The contest method that throws a d20 per DP, and compares them from the highest down."""

    label = "Pools"
    summary = "A d20 per DP, compared from the highest down, as published"

    def dice(self, dp: int, marker: str) -> list[str]:
        return ["d20"] * dp

    def rule(self, dps: Pair, hands: Hands) -> Ruling:
        ordered = [highest_first(hand) for hand in hands]
        a, b = ([piece.value or 0 for piece in hand] for hand in ordered)
        high, low = max(a, b), min(a, b)
        tied = next((n for n, value in enumerate(low) if value != high[n]), len(low))
        pairs = count(tied, "tied pair")
        if a == b:
            successes, reason = 0, "the pools are identical"
        elif tied == len(low):
            successes, reason = len(high), f"{pairs}, and the other side is out of dice"
        else:
            successes = sum(value > low[tied] for value in high)
            reason = f"{count(successes - tied, 'die', 'dice')} above the {low[tied]}"
            reason = f"{pairs}, then {reason}" if tied else reason
        won = _mark_dice(ordered[a < b], tied, successes)
        lost = _mark_dice(ordered[a >= b], tied, 0)
        if tied < len(lost):  # the die to beat is part of the proof
            lost[tied] = replace(lost[tied], mark="plain")
        if a < b:
            return Ruling(-successes, reason, (lost, won))
        return Ruling(successes, reason, (won, lost))

    def ways(self, dps: Pair, marker: str) -> dict[int, int]:
        a, b = dps
        ways = _wins(a, b) | {-s: count for s, count in _wins(b, a).items()}
        return ways | {0: FACES ** (a + b) - sum(ways.values())}

    def slow(self, dps: Pair) -> bool:
        return max(dps) >= _QUICK_DP
