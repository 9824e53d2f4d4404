"""The pools method, which is Donjon as published: a d20 per DP, compared from the highest down.

The odds have a closed form. Let m be the loser's highest die that is not set aside. The
successes are then exactly the winner's s dice above m, and the loser's t dice above m equal the
top t of those. The ways for that to happen do not depend on the pools' sizes, so one table,
`_matched`, serves every contest.
"""

from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise, repeat, starmap
from math import comb
from operator import add, mul

from dicetray.mechanics.contest.method import Hands, Method, Pair, Ruling
from dicetray.mechanics.proof import Piece, highest_first
from dicetray.mechanics.words import count

FACES = 20
_ROOM_STEP = 64  # slots come in few sizes, so that a packed row serves many others
_QUICK_DP = 31  # the table up to here fills in about a frame

# The caches below are bounded by the limit of 100 DP.


@cache
def _choose(n: int) -> list[int]:
    return [comb(n, k) for k in range(n + 1)]


@cache
def _powers(n: int) -> list[int]:
    return [faces**n for faces in range(FACES + 1)]


@cache
def _at_least(s: int) -> list[list[int]]:
    """[t][k]: the ways for t or more of s dice with k + 1 faces to show the top face."""
    rows = [[0] * (FACES + 1)]
    for t in range(s, -1, -1):
        exactly = map(mul, repeat(_choose(s)[t]), _powers(s - t))
        rows.append([more + ways for more, ways in zip(rows[-1], exactly, strict=True)])
    return rows[::-1]


@cache
def _slots(dice: int) -> tuple[list[int], list[slice]]:
    """[k]: the size and place of bytes that can count these dice's throws, with k + 1 faces."""
    sizes = [ways.bit_length() // 8 + 1 for ways in _powers(dice)[1:]]
    return sizes, list(starmap(slice, pairwise([0, *accumulate(sizes)])))


@cache
def _packed(s: int, t: int, room: int) -> int:
    """`_matched` as one number with a slot for each k: one multiplication scales them all."""
    return int.from_bytes(b"".join(map(int.to_bytes, _matched(s, t), _slots(room)[0])))


@cache
def _matched(s: int, t: int) -> list[int]:
    """[k]: the ways for t dice to equal the top t of s other dice, all with k faces."""
    if t == 0:
        return _powers(s)
    # Either all t dice show the top face, or j < t of each do and the rest match below it.
    room = s + t + -(s + t) % _ROOM_STEP
    sizes, places = _slots(room)
    picks = map(mul, _choose(s)[1:t], _choose(t)[1:t])
    smaller = map(_packed, range(s - 1, 0, -1), range(t - 1, 0, -1), repeat(room))
    raw = sum(map(mul, picks, smaller)).to_bytes(sum(sizes))
    below = map(int.from_bytes, map(raw.__getitem__, places))
    return [0, *accumulate(map(add, _at_least(s)[t], below))]


@cache
def _highest_is(n: int) -> list[int]:
    """[k]: the ways for the highest of n dice to leave exactly k faces above it."""
    return [_powers(n)[m] - _powers(n)[m - 1] for m in range(FACES, 0, -1)]


@cache
def _beaten(loser: int) -> list[tuple[int, ...]]:
    """[k][t]: the ways to set t dice aside and for the rest to leave k faces above them."""
    rows = (map(mul, repeat(_choose(loser)[t]), _highest_is(loser - t)) for t in range(loser))
    return list(zip(*rows, strict=True))


@cache
def _loser_ways(s: int, loser: int) -> list[int]:
    """[k]: the ways for the winner's s scoring dice and all the loser's, with k faces above m."""
    columns = zip(*map(_matched, repeat(s), range(min(s, loser))), strict=True)
    return [sum(map(mul, *pair)) for pair in zip(_beaten(loser), columns, strict=False)]


def _wins(winner: int, loser: int) -> dict[int, int]:
    ways = {
        s: _choose(winner)[s] * sum(map(mul, _loser_ways(s, loser), reversed(_powers(winner - s))))
        for s in range(1, winner + 1)
    }
    if winner > loser:  # the loser may run out of dice
        ways[winner] += _matched(winner, loser)[FACES]
    return ways


def _marked(hand: list[Piece], tied: int, scoring: int) -> list[Piece]:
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
        won = _marked(ordered[a < b], tied, successes)
        lost = _marked(ordered[a >= b], tied, 0)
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
